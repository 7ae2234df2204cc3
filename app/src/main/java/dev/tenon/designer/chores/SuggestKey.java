package dev.tenon.designer.chores;

import dev.tenon.component.Attribute;
import dev.tenon.component.Declaration;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.KeyPairs;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Sample;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Gives a join a key for each lookup that has none yet. */
public final class SuggestKey implements Chore {
    @Override
    public boolean isDue(Graph graph, NodeEdit edit) {
        return edit.gainedInput();
    }

    @Override
    public Optional<UnaryOperator<Graph>> prepare(Plan plan, GraphNode node) throws InterruptedException {
        List<Schema> inputs = Chore.inputsOf(plan, node).orElse(null);
        if (inputs == null) {
            return Optional.empty();
        }
        Attribute attribute = KeyPairs.attributeOf(node).orElse(null);
        KeyPairs key = KeyPairs.of(node).orElse(null);
        if (attribute == null || key == null || key.lookups().size() >= inputs.size() - 1) {
            return Optional.of(UnaryOperator.identity());
        }
        Map<Integer, Sample> samples = InputSamples.of(plan, node.id());
        Sample master = samples.get(0);
        for (Map.Entry<Integer, Sample> lookup : samples.entrySet()) {
            int port = lookup.getKey();
            if (master != null && port > 0 && key.of(port).isEmpty()) {
                key = key.with(
                        port,
                        (Nodes.has(Declaration.Role.FUZZY, node)
                                        ? KeySuggestion.alike(master, lookup.getValue())
                                        : KeySuggestion.best(master, lookup.getValue(), List.of()))
                                .stream().toList());
            }
        }
        String text = key.text(attribute);
        return Optional.of(graph -> Nodes.set(graph, node.id(), attribute, text));
    }
}
