package dev.tenon.designer.edit;

import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.plan.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters that are written in the graph file itself. */
public final class GraphParameters {
    private static final String HOLDER = "GraphParameters";
    private static final Pattern UNKNOWN = Pattern.compile("unknown parameter \\$\\{(\\w+)}");

    private GraphParameters() {}

    public static Map<String, String> of(Graph graph) {
        Map<String, String> values = new LinkedHashMap<>();
        graph.globals().stream()
                .flatMap(global -> global.name().equals(HOLDER) ? global.children().stream() : Stream.of(global))
                .filter(GraphParameters::isParameter)
                .forEach(parameter -> values.putIfAbsent(parameter.setting("name"), parameter.setting("value")));
        return values;
    }

    /** The names that settings use and nothing defines. */
    public static List<String> undefined(List<Problem> problems) {
        return problems.stream()
                .flatMap(problem -> UNKNOWN.matcher(problem.message()).results())
                .map(found -> found.group(1))
                .distinct()
                .toList();
    }

    public static Graph with(Graph graph, String name, String value) {
        if (of(graph).containsKey(name)) {
            return changed(graph, name, parameter -> parameter.with("value", value));
        }
        Element holder = graph.globals(HOLDER).stream().findFirst().orElse(Element.named(HOLDER));
        return graph.withGlobal(
                holder.plus(Element.named("GraphParameter").with("name", name).with("value", value)));
    }

    /** The nodes' references to the parameter follow. */
    public static Graph renamed(Graph graph, String name, String wanted) {
        return changed(graph, name, parameter -> parameter.with("name", wanted)).mapNodes(node -> {
            GraphNode result = node;
            for (Map.Entry<String, String> setting : node.settings().entrySet()) {
                result = result.with(
                        setting.getKey(), setting.getValue().replace("${" + name + "}", "${" + wanted + "}"));
            }
            return result;
        });
    }

    public static Graph without(Graph graph, String name) {
        return changed(graph, name, parameter -> null);
    }

    private static Graph changed(Graph graph, String name, Function<Element, @Nullable Element> change) {
        Function<Element, @Nullable Element> one = element ->
                isParameter(element) && element.setting("name").equals(name) ? change.apply(element) : element;
        return graph.mapGlobals(global -> global.name().equals(HOLDER) ? global.mapChildren(one) : one.apply(global));
    }

    private static boolean isParameter(Element element) {
        return (element.name().equals("GraphParameter") || element.name().equals("Property"))
                && !element.setting("name").isEmpty();
    }
}
