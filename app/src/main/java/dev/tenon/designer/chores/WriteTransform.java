package dev.tenon.designer.chores;

import dev.tenon.component.Attribute;
import dev.tenon.component.Declaration;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.KeyPairs;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.RowSettings;
import dev.tenon.designer.edit.SavedFields;
import dev.tenon.designer.edit.TransformText;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Writes a transform that passes on every field, and keeps it in step with the inputs until the user changes it. */
public final class WriteTransform implements Chore {
    /** The code that this chore has written. It is used on the UI thread only. */
    private final Set<String> written = new HashSet<>();

    @Override
    public boolean isDue(Graph graph, NodeEdit edit) {
        return Nodes.attribute(edit.node(), Attribute.Trait.PREFILLED)
                .filter(code ->
                        edit.gainedInput() || written.contains(edit.node().setting(code.name())))
                .isPresent();
    }

    @Override
    public Optional<UnaryOperator<Graph>> prepare(Plan plan, GraphNode node) {
        return Chore.inputsOf(plan, node)
                .map(inputs -> withServerLookup(plan, node, inputs))
                .map(inputs -> graph -> filled(graph, graph.node(node.id()).orElseThrow(), inputs));
    }

    /** The rows that a join gets from a server have no edge, but its code sees them as input 1. */
    private static List<Schema> withServerLookup(Plan plan, GraphNode node, List<Schema> inputs) {
        Project project = plan.project();
        return Nodes.attribute(node, Attribute.Trait.LOOKUP_METADATA)
                .map(attribute -> node.setting(attribute.name()))
                .filter(id -> inputs.size() == 1
                        && project.schemaIds().contains(id)
                        && project.faults().isEmpty())
                .map(id -> List.of(inputs.get(0), project.schema(id)))
                .orElse(inputs);
    }

    private Graph filled(Graph graph, GraphNode node, List<Schema> inputs) {
        Attribute attribute = Nodes.attribute(node, Attribute.Trait.PREFILLED).orElse(null);
        int inputsNeeded = Nodes.isIn(Declaration.Group.JOIN, node) ? 2 : 1;
        if (attribute == null || inputs.size() < inputsNeeded || isDecidedByUser(graph, node, attribute)) {
            return graph;
        }
        boolean fullOuter = Nodes.attribute(node, Attribute.Kind.JOIN_TYPE)
                .filter(type -> RowSettings.valueOf(node, type).contains("fullOuter"))
                .isPresent();
        String code = TransformText.passingOn(inputs, KeyPairs.of(node).orElse(new KeyPairs(List.of())), fullOuter);
        written.add(code);
        return graph.withSetting(node.id(), attribute.name(), code);
    }

    /** Whether the user has given code, in any of its forms, or fields for the output. */
    private boolean isDecidedByUser(Graph graph, GraphNode node, Attribute attribute) {
        String code = node.setting(attribute.name());
        return (!code.isBlank() && !written.contains(code))
                || Nodes.declaration(node)
                        .flatMap(known -> known.fileOf(attribute))
                        .filter(file -> !node.setting(file.name()).isBlank())
                        .isPresent()
                || Transforms.namesJavaClass(node, attribute)
                || SavedFields.of(graph, new PortRef(node.id(), 0)).isPresent();
    }
}
