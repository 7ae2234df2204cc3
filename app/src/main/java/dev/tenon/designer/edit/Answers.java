package dev.tenon.designer.edit;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.Metadata;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes the answer to a question into the graph. It may read files, so call it off the UI thread. */
public final class Answers {
    private static final List<String> OF_THE_OLD_TYPE = Stream.concat(
                    Stream.of("format", "length", "scale"), Doubt.PROPERTIES.stream())
            .toList();

    private Answers() {}

    public static Graph apply(
            Plan plan, Function<Graph, Project> projects, Graph graph, String node, Question.Answer answer) {
        Question.Retype retype = answer.retype();
        if (retype == null) {
            Graph set = graph;
            for (Map.Entry<String, String> setting : new TreeMap<>(answer.settings()).entrySet()) {
                set = set.withSetting(node, setting.getKey(), setting.getValue());
            }
            return withDoubtsInferredAgain(SavedFields.forgetInferred(set, node), projects, new PortRef(node, 0));
        }
        return retype.input() == Question.Retype.OWN_FIELD
                ? retyped(plan, graph, new PortRef(node, 0), retype)
                : graph.edgeInto(new PortRef(node, retype.input()))
                        .map(edge -> retyped(plan, graph, edge.from(), retype))
                        .orElse(graph);
    }

    /** A field's element with another type. It loses the old format and size, and the marks of a doubtful type. */
    public static Element withType(Element field, FieldType type) {
        Element result = field.with("type", type.toString());
        for (String name : OF_THE_OLD_TYPE) {
            result = result.with(name, null);
        }
        return result;
    }

    /** Saved fields that the user has edited are kept, except those with a doubtful type, which are inferred again. */
    private static Graph withDoubtsInferredAgain(Graph graph, Function<Graph, Project> projects, PortRef output) {
        Schema saved = SavedFields.of(graph, output).isEmpty()
                ? null
                : schema(graph, projects, output).orElse(null);
        if (saved == null
                || saved.fields().stream().allMatch(field -> Doubt.of(field).isEmpty())) {
            return graph;
        }
        Schema fresh =
                schema(SavedFields.detach(graph, output), projects, output).orElse(null);
        Graph result = graph;
        for (Field field : saved.fields()) {
            int source = fresh == null || Doubt.of(field).isEmpty() ? -1 : fresh.sourceOf(field);
            if (source >= 0) {
                Element inferred =
                        Metadata.element(requireNonNull(fresh).field(source).withName(field.name()));
                result = SavedFields.editField(
                        result, output, saved, field.name(), old -> inferred.with("label", field.property("label")));
            }
        }
        return result;
    }

    private static Optional<Schema> schema(Graph graph, Function<Graph, Project> projects, PortRef output) {
        return Plan.of(graph, projects.apply(graph)).output(output);
    }

    /** Changes the field wherever it is saved between its reader and this output. */
    private static Graph retyped(Plan plan, Graph graph, PortRef output, Question.Retype retype) {
        Schema schema = plan.output(output)
                .filter(known -> known.indexOf(retype.field()) >= 0)
                .orElse(null);
        if (schema == null) {
            return graph;
        }
        List<GraphEdge> inputs = graph.edgesInto(output.node());
        Graph result = graph;
        for (GraphEdge input : inputs) {
            result = retyped(plan, result, input.from(), retype);
        }
        return !inputs.isEmpty() && SavedFields.of(result, output).isEmpty()
                ? result
                : SavedFields.editField(
                        result,
                        output,
                        schema,
                        retype.field(),
                        old -> withType(old, retype.type())
                                .with("scale", retype.type() == FieldType.DECIMAL ? "any" : null));
    }
}
