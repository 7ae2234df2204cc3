package dev.tenon.designer.chores;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Component;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.plan.Plan;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Gives the empty settings of a newly connected node what its component {@linkplain Component#suggestions suggests}. */
public final class SuggestSettings implements Chore {
    @Override
    public boolean isDue(Graph graph, NodeEdit edit) {
        return edit.gainedInput();
    }

    @Override
    public Optional<UnaryOperator<Graph>> prepare(Plan plan, GraphNode node) {
        return Chore.inputsOf(plan, node)
                .map(inputs -> Catalog.installed()
                        .find(node.type())
                        .map(component -> component.suggestions(inputs))
                        .orElse(Map.of()))
                .map(suggestions -> graph -> filled(graph, node.id(), suggestions));
    }

    private static Graph filled(Graph graph, String id, Map<Attribute, String> suggestions) {
        GraphNode node = graph.node(id).orElseThrow();
        Graph result = graph;
        for (Attribute attribute : Nodes.attributes(node)) {
            String value = suggestions.get(attribute);
            if (value != null && node.setting(attribute.name()).isBlank()) {
                result = Nodes.set(result, id, attribute, value);
            }
        }
        return result;
    }
}
