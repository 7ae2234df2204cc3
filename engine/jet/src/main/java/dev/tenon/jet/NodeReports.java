package dev.tenon.jet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.component.ReportType;
import dev.tenon.data.TenonException;
import dev.tenon.runtime.MergedReport;
import java.util.List;
import java.util.Optional;

/** Carries node reports from the members, and makes one of those of a node's instances. */
final class NodeReports {
    private static final ObjectMapper JSON = new ObjectMapper();

    private NodeReports() {}

    static MemberStatus.Report pack(Object report) {
        return new MemberStatus.Report(
                report.getClass().getName(), JSON.valueToTree(report).toString());
    }

    /**
     * One instance's report as it was; of several, a {@link MergedReport}.
     *
     * @param declared the report types of the node's component. A report of any other type arrives as a map
     */
    static Object merge(List<MemberStatus.Report> instances, List<ReportType<?>> declared, Placement placement) {
        Optional<ReportType<?>> type = declared.stream()
                .filter(known -> instances.stream()
                        .allMatch(report -> report.type().equals(known.record().getName())))
                .findFirst();
        Class<?> record = type.isPresent() ? type.get().record() : Object.class;
        List<Object> reports =
                instances.stream().map(report -> unpack(report, record)).toList();
        return reports.size() == 1
                ? reports.get(0)
                : new MergedReport(
                        reports,
                        type.<Record>flatMap(known -> known.merge(reports, placement == Placement.KEYS))
                                .orElse(null));
    }

    private static Object unpack(MemberStatus.Report report, Class<?> type) {
        try {
            return JSON.readValue(report.json(), type);
        } catch (JsonProcessingException e) {
            throw new TenonException(
                    "a member's report cannot be read; members and client need the same version of Tenon", e);
        }
    }
}
