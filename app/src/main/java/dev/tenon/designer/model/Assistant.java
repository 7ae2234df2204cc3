package dev.tenon.designer.model;

import dev.tenon.component.Attribute;
import dev.tenon.data.Schema;
import dev.tenon.designer.chores.Chore;
import dev.tenon.designer.chores.NameFile;
import dev.tenon.designer.chores.NodeEdit;
import dev.tenon.designer.chores.SaveFields;
import dev.tenon.designer.chores.SuggestKey;
import dev.tenon.designer.chores.SuggestSettings;
import dev.tenon.designer.chores.WriteTransform;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.SavedFields;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.plan.Plan;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Finishes what an edit has begun, as part of the same undo step. It notes which {@link Chore}s each edit leaves, waits
 * for the check of that edit, and then has them done in the background.
 */
public final class Assistant {
    private record Due(String node, Chore chore) {}

    private final Document document;
    private final GraphChecker checker;
    private final SaveFields saveFields = new SaveFields();
    private final WriteTransform writeTransform = new WriteTransform();

    /** In the order in which their changes are applied: a transform depends on the key, for one. */
    private final List<Chore> chores =
            List.of(saveFields, new SuggestKey(), new SuggestSettings(), writeTransform, new NameFile());

    private final Set<Due> due = new LinkedHashSet<>();
    private Map<String, Long> signatures;
    private boolean busy;

    Assistant(Document document, GraphChecker checker) {
        this.document = document;
        this.checker = checker;
        this.signatures = document.signatures();
        document.onEdit(this::notice);
        checker.checked.listen(this::work);
    }

    /** Whether an edit is still to be finished. */
    public boolean isBusy() {
        return busy || (!due.isEmpty() && !checker.isCurrent());
    }

    /** Saves the fields that a server gave for a node: those of a join's lookup, or else those of its output. */
    public void saveFetched(String id, Schema schema) {
        document.graph().node(id).ifPresent(node -> {
            if (Nodes.attribute(node, Attribute.Trait.LOOKUP_METADATA).isPresent()) {
                document.edit(graph -> SavedFields.inferResult(graph, id, schema));
                due.add(new Due(id, writeTransform));
            } else {
                document.edit(graph -> saveFields.withFetched(graph, node, schema));
            }
        });
    }

    private void notice(Graph before, Graph after) {
        for (GraphNode node : after.nodes()) {
            String id = node.id();
            GraphNode old = before.node(id).orElse(null);
            if (old == null
                    || !Objects.equals(signatures.get(id), document.signatures().get(id))
                    || before.edgesOutOf(id).size() != after.edgesOutOf(id).size()) {
                notice(new NodeEdit(
                        old,
                        node,
                        after.edgesInto(id).size() > before.edgesInto(id).size()));
            }
        }
        signatures = document.signatures();
    }

    private void notice(NodeEdit edit) {
        for (Chore chore : chores) {
            Graph current = chore.dropOutdated(document.graph(), edit);
            if (!current.equals(document.graph())) {
                document.amend(any -> current);
            }
            if (chore.isDue(document.graph(), edit)) {
                due.add(new Due(edit.node().id(), chore));
            }
        }
    }

    private void work() {
        // After an undo, the edit that the chores were to finish is gone.
        if (document.canRedo()) {
            due.clear();
        }
        Plan plan = checker.plan().orElse(null);
        if (busy || due.isEmpty() || plan == null || !checker.isCurrent()) {
            return;
        }
        busy = true;
        List<Due> taken = due.stream()
                .sorted(Comparator.comparing(one -> chores.indexOf(one.chore())))
                .toList();
        Map<String, Long> planned = document.signatures();
        Background.run(() -> prepare(plan, taken), changes -> finish(changes, planned), message -> busy = false);
    }

    /** The changes of the chores that can be done now. */
    private static Map<Due, UnaryOperator<Graph>> prepare(Plan plan, List<Due> taken) throws InterruptedException {
        Map<Due, UnaryOperator<Graph>> changes = new LinkedHashMap<>();
        for (Due one : taken) {
            GraphNode node = plan.graph().node(one.node()).orElse(null);
            if (node == null) {
                changes.put(one, UnaryOperator.identity());
            } else {
                one.chore().prepare(plan, node).ifPresent(change -> changes.put(one, change));
            }
        }
        return changes;
    }

    /** If the user has edited in the meantime, the changes may no longer fit, and the work starts again. */
    private void finish(Map<Due, UnaryOperator<Graph>> changes, Map<String, Long> planned) {
        busy = false;
        if (!planned.equals(document.signatures()) || document.canRedo()) {
            work();
            return;
        }
        due.removeAll(changes.keySet());
        document.amend(graph -> {
            Graph result = graph;
            for (UnaryOperator<Graph> change : changes.values()) {
                result = change.apply(result);
            }
            return result;
        });
        signatures = document.signatures();
    }
}
