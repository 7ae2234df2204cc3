package dev.tenon.rows;

import dev.tenon.builtin.sort.Sorter;
import dev.tenon.component.Binding;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyPart;
import dev.tenon.graph.GraphNode;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Feeds kept rows to the engine, which sorts them within a budget of memory and writes them as a graph's writer would.
 *
 * @param batches gives each block of {@code rows} as a batch of this schema
 * @param order empty to leave the rows as they come
 */
record RowFeed(Rows rows, Schema schema, IntFunction<Batch> batches, List<KeyPart> order, Progress progress) {
    /** The rest of the heap is for the window, and for a run that may be going on. */
    private static final double HEAP_SHARE = 0.25;

    /** Gives the rows to a node, whose paths start at this folder. */
    void sendTo(GraphNode target, Path folder) {
        run(target, folder, (context, batch) -> context.emit(0, batch));
    }

    void forEach(Consumer<Batch> receiver) {
        run(GraphNode.of("END", "TRASH"), Path.of(""), (context, batch) -> receiver.accept(batch));
    }

    private void run(GraphNode target, Path folder, BiConsumer<OperatorContext, Batch> receiver) {
        progress.expect((order.isEmpty() ? 1L : 2L) * rows.size());
        Binding source = Binding.of(context -> new Feeding(context, receiver)).output(0, schema);
        RunOptions options =
                new RunOptions().memory((long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE));
        RunResult result = Engine.embedded()
                .start(Plan.fedBy(source, target, folder), options)
                .await();
        if (!result.isOk()) {
            // If the run ended because the user cancelled, this throws that.
            progress.advance(0);
            throw new TenonException(result.message().replaceFirst("^(line \\d+: )?" + result.failedNode() + ": ", ""));
        }
    }

    private final class Feeding implements Operator {
        private final OperatorContext context;
        private final BiConsumer<OperatorContext, Batch> receiver;
        private final @Nullable Sorter sorter;
        private int block;

        Feeding(OperatorContext context, BiConsumer<OperatorContext, Batch> receiver) {
            this.context = context;
            this.receiver = receiver;
            this.sorter = order.isEmpty() ? null : new Sorter(context, KeyCodec.sortEncoder(schema, order, Set.of()));
        }

        @Override
        public Step step() {
            if (block == rows.blocks()) {
                return sorter == null ? Step.DONE : sorter.drain(this::send);
            }
            Batch batch = batches.apply(block++);
            if (sorter == null) {
                send(batch);
            } else {
                progress.advance(batch.size());
                sorter.add(batch);
            }
            return Step.AGAIN;
        }

        private void send(Batch batch) {
            progress.advance(batch.size());
            receiver.accept(context, batch);
        }
    }
}
