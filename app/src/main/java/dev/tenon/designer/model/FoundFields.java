package dev.tenon.designer.model;

import dev.tenon.component.Binding;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.NodeSignatures;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.Sample;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The fields of nodes that {@linkplain Binding#findsFields find them in their data}, such as a pivot. The forms of the
 * nodes that follow need them, so the check runs such a node if that touches only local files. Thread-safe.
 */
final class FoundFields {
    /** After this long the check goes on without the fields. */
    private static final int PATIENCE_SECONDS = 10;

    private static final int KEPT = 50;

    /** A node in one version of the graph. */
    private record Key(String node, long signature) {}

    private record Search(Key key, Preview preview) {}

    /** Empty where the node failed or took too long, so that it is not tried at every check. */
    private final Map<Key, Optional<Schema>> found = new LinkedHashMap<>();

    private volatile @Nullable Search search;

    /** What is known for these versions of the nodes, by their ids. */
    synchronized Map<String, Schema> known(Map<String, Long> signatures) {
        Map<String, Schema> known = new HashMap<>();
        found.forEach((key, schema) ->
                schema.filter(any -> isCurrent(key, signatures)).ifPresent(fields -> known.put(key.node, fields)));
        return known;
    }

    /** The plan with the fields that are known or can be found. Blocks. */
    Plan complete(Plan checked, Map<String, Long> signatures) throws InterruptedException {
        Plan plan = checked.assuming(known(signatures));
        for (PlannedNode listed : checked.nodes()) {
            PlannedNode node = plan.node(listed.id()).orElseThrow();
            Key key = new Key(node.id(), NodeSignatures.ofPlanned(signatures, node.id()));
            if (node.findsFields()
                    && node.awaitsFields()
                    && !node.outputs().isEmpty()
                    && !wasTried(key)
                    && Preview.reach(plan, new PortRef(node.id(), 0)) == Binding.Reach.LOCAL) {
                run(plan, key);
                plan = plan.assuming(known(signatures));
            }
        }
        return plan;
    }

    /** Ends the search for a node that an edit has changed. */
    void cancelOutdated(Map<String, Long> signatures) {
        Search running = search;
        if (running != null && !isCurrent(running.key, signatures)) {
            running.preview.run().cancel();
        }
    }

    synchronized void remember(String node, long signature, Optional<Schema> schema) {
        found.put(new Key(node, signature), schema);
        if (found.size() > KEPT) {
            found.remove(found.keySet().iterator().next());
        }
    }

    synchronized void forget(Predicate<String> nodes) {
        found.keySet().removeIf(key -> nodes.test(key.node));
    }

    private synchronized boolean wasTried(Key key) {
        return found.containsKey(key);
    }

    private void run(Plan plan, Key key) throws InterruptedException {
        Preview preview = Preview.exact(plan, new PortRef(key.node, 0), 1, new RunOptions());
        search = new Search(key, preview);
        try {
            Preview.Result result = preview.result().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (result.run().status() != RunResult.Status.CANCELLED) {
                remember(key.node, key.signature, result.sample().map(Sample::schema));
            }
        } catch (ExecutionException | TimeoutException tooSlow) {
            remember(key.node, key.signature, Optional.empty());
        } finally {
            search = null;
            preview.run().cancel();
        }
    }

    private static boolean isCurrent(Key key, Map<String, Long> signatures) {
        return NodeSignatures.ofPlanned(signatures, key.node) == key.signature;
    }
}
