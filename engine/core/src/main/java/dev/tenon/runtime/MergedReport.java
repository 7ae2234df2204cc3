package dev.tenon.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The report of a node that ran on several members: the figures of them all, and under {@code instances} each one's own. */
public final class MergedReport extends AbstractMap<String, Object> {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, Object> figures = new LinkedHashMap<>();
    private final @Nullable Record total;

    /** @param total the reports as their component merges them; null if it does not, and whole numbers are added up */
    public MergedReport(List<Object> instances, @Nullable Record total) {
        this.total = total;
        if (total == null) {
            instances.forEach(this::addWholeNumbers);
        } else {
            JsonNode first = JSON.valueToTree(instances.get(0));
            Map<?, ?> merged = JSON.convertValue(total, Map.class);
            merged.forEach((name, figure) -> {
                // A list that merging had to give up is left out, since an empty one would claim that there is nothing.
                boolean givenUp =
                        List.of().equals(figure) && !first.path(name.toString()).isEmpty();
                if (!givenUp) {
                    figures.put(name.toString(), figure);
                }
            });
        }
        figures.put("instances", instances);
    }

    /** The component's own record for a merged report that has one; any other report as it is. */
    public static Object recordOf(Object report) {
        return report instanceof MergedReport merged && merged.total != null ? merged.total : report;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
        return Collections.unmodifiableMap(figures).entrySet();
    }

    private void addWholeNumbers(Object report) {
        JSON.valueToTree(report).properties().stream()
                .filter(figure -> figure.getValue().isIntegralNumber())
                .forEach(figure ->
                        figures.merge(figure.getKey(), figure.getValue().longValue(), (a, b) -> (Long) a + (Long) b));
    }
}
