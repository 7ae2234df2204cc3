package dev.tenon.designer.chores;

import dev.tenon.component.Binding;
import dev.tenon.data.Schema;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Link;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.Sample;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The first rows on a node's inputs, for key suggestions and example values. Only local files are read. */
public final class InputSamples {
    private static final int ROWS = 2000;
    private static final int PATIENCE_SECONDS = 5;

    private InputSamples() {}

    /** Blocks. An input whose rows cannot be had quickly gives its fields and no rows. */
    public static Map<Integer, Sample> of(Plan plan, String node) throws InterruptedException {
        Map<Integer, Sample> samples = new TreeMap<>();
        for (Link link : plan.node(node).map(PlannedNode::inputs).orElse(List.of())) {
            Schema schema = plan.output(link.from()).orElse(null);
            if (schema != null) {
                samples.put(link.to().port(), rows(plan, link.from()).orElse(Sample.of(schema, List.of())));
            }
        }
        return samples;
    }

    private static Optional<Sample> rows(Plan plan, PortRef output) throws InterruptedException {
        if (Preview.reach(plan, output) != Binding.Reach.LOCAL) {
            return Optional.empty();
        }
        Preview preview = Preview.sampled(plan, output, ROWS, new RunOptions().threads(1));
        try {
            return preview.result().get(PATIENCE_SECONDS, TimeUnit.SECONDS).sample();
        } catch (ExecutionException | TimeoutException noRows) {
            return Optional.empty();
        } finally {
            preview.run().cancel();
        }
    }
}
