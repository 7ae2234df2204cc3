package dev.tenon.jet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.data.TenonException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Carries node reports from the members, and makes one of those of a node's instances. */
final class Reports {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Reports() {}

    static Status.Report pack(Object report) {
        return new Status.Report(
                report.getClass().getName(), JSON.valueToTree(report).toString());
    }

    /**
     * One instance's report as it was; of several, their numbers added up, beside each one's own.
     *
     * @param disjoint whether no two instances saw the same lookup row, so that a join's figures add up in full
     */
    static Object merge(List<Status.Report> instances, boolean disjoint) {
        List<Object> reports = instances.stream().map(Reports::unpack).toList();
        if (reports.size() == 1) {
            return reports.get(0);
        }
        if (disjoint && reports.get(0) instanceof JoinReport) {
            return reports.stream()
                    .map(JoinReport.class::cast)
                    .reduce(JoinReport::plus)
                    .orElseThrow();
        }
        Map<String, Object> merged = new LinkedHashMap<>();
        for (Object report : reports) {
            JSON.valueToTree(report).properties().stream()
                    .filter(figure -> figure.getValue().isIntegralNumber())
                    .forEach(figure -> merged.merge(
                            figure.getKey(), figure.getValue().longValue(), (a, b) -> (Long) a + (Long) b));
        }
        merged.put("instances", reports);
        return merged;
    }

    private static Object unpack(Status.Report report) {
        try {
            Class<?> type = report.type().startsWith("dev.tenon.builtin.") ? Class.forName(report.type()) : Map.class;
            return JSON.readValue(report.json(), JSON.constructType(type.isRecord() ? type : Object.class));
        } catch (ClassNotFoundException | JsonProcessingException e) {
            throw new TenonException(
                    "a member's report cannot be read; members and client need the same version of Tenon", e);
        }
    }
}
