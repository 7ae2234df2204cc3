package dev.tenon.rows;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.component.Binding;
import dev.tenon.component.Declaration;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.graph.PortRef;
import dev.tenon.language.CodeWatch;
import dev.tenon.language.Contract;
import dev.tenon.plan.CodeUnit;
import dev.tenon.plan.Link;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.RunWatcher;
import dev.tenon.runtime.WatchedRuns;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a node's code made one row. It is found by running the node again up to that row, which writes nothing.
 *
 * @param code as it ran, with its parameters expanded and secrets masked
 * @param output a batch of the row as it came out this time
 * @param reproduced whether that is the row that was asked about. If not, the code's result depends on more than its
 *     input, or the input has changed
 */
public record RowOrigin(
        String code, List<Schema> inputs, CodeWatch.Seen seen, Schema schema, Batch output, boolean reproduced) {
    /** The code that makes the rows of this output, or that chooses them; empty if there is none. */
    public static Optional<CodeUnit> codeOf(Plan plan, PortRef output) {
        PlannedNode node = plan.node(output.node()).orElse(null);
        if (node == null || node.component() == null) {
            return Optional.empty();
        }
        Declaration declaration = node.component().declaration();
        boolean join = node.code().values().stream()
                .anyMatch(unit -> unit.environment().inputs().size() > 1);
        boolean passedOn = declaration.inputByOutput().isEmpty()
                ? output.port() > 0
                : declaration.inputByOutput().containsKey(output.port());
        return node.code().values().stream()
                .filter(unit -> !unit.program().hasErrors() && !(join && passedOn))
                .filter(unit -> unit.environment().contract().kind() == Contract.Kind.CONDITION
                        ? !join
                        : unit.program().output(codeOutput(unit, output)).isPresent())
                .min(Comparator.comparing(unit -> unit.environment().contract().kind()));
    }

    /** For a row of a run that has ended. The node gets the inputs that the store has kept. */
    public static RowOrigin inRun(RowStore store, PortRef output, int row, Progress progress) {
        Plan plan = store.plan().orElseThrow();
        Map<String, Map<Integer, Rows>> sources = new HashMap<>();
        PlannedNode last = plan.node(output.node()).orElseThrow();
        List<Link> links = plan.nodes().stream()
                .filter(node -> node.id().equals(last.id()) || node.fillsTableFor(last))
                .flatMap(node -> node.inputs().stream())
                .toList();
        for (Link link : links) {
            RowStore.Kept input = store.of(link.from()).orElseThrow();
            // The first rows of a master give the first rows of the output. Any other input is needed whole.
            if (!input.isWhole() && !link.to().equals(new PortRef(last.id(), 0))) {
                throw new TenonException("Not all rows of "
                        + plan.node(link.from().node()).orElseThrow().node().label() + " were kept: "
                        + input.shortfall());
            }
            sources.computeIfAbsent(link.from().node(), first -> new HashMap<>())
                    .put(link.from().port(), input.rows());
        }
        Plan replay = plan.replacing(sources.entrySet().stream()
                .map(source -> plan.node(source.getKey())
                        .orElseThrow()
                        .doneBy(Binding.of(context -> new Replaying(context, source.getValue())), List.of()))
                .toList());
        return find(replay, output, store.of(output).orElseThrow().rows(), row, false, progress);
    }

    /** For a row of a sampled preview, which is run again. */
    public static RowOrigin inPreview(Plan plan, PortRef output, Rows previewed, int row, Progress progress) {
        return find(plan.withoutAssumptions(), output, previewed, row, true, progress);
    }

    /** A join's code calls its one output 0, whichever port that is. */
    private static int codeOutput(CodeUnit unit, PortRef output) {
        return unit.environment().contract().kind() == Contract.Kind.JOIN ? 0 : output.port();
    }

    private static RowOrigin find(Plan plan, PortRef output, Rows rows, int row, boolean sampled, Progress progress) {
        progress.expect(row + 1L);
        Watcher watcher = new Watcher(output, row, progress);
        Run run = WatchedRuns.preview(plan, output, row + 1, sampled, new RunOptions().threads(1), watcher);
        progress.onCancel(run::cancel);
        watcher.run.complete(run);
        RunResult result = run.await();
        progress.advance(0);
        CodeWatch watch = watcher.watch;
        CodeUnit code = watcher.code;
        Batch made = watcher.made;
        if (watch == null || code == null || made == null || !watch.seen().isDone()) {
            throw new TenonException(
                    result.isOk()
                            ? "The node does not give this row again. Run the graph, and try once more"
                            : result.message());
        }
        Batch asked = rows.row(row);
        Schema schema = requireNonNullElse(watcher.schema, rows.schema());
        boolean same = schema.fields().equals(rows.schema().fields())
                && IntStream.range(0, schema.size())
                        .allMatch(field -> Objects.deepEquals(
                                Values.get(schema.field(field), made.column(field), 0),
                                Values.get(schema.field(field), asked.column(field), 0)));
        return new RowOrigin(
                plan.secrets().mask(code.code()),
                code.environment().inputs(),
                watch.seen().join(),
                schema,
                made,
                same);
    }

    /** Follows the node's code, and takes the wanted row from its output. */
    private static final class Watcher implements RunWatcher {
        final CompletableFuture<Run> run = new CompletableFuture<>();
        volatile @Nullable CodeUnit code;
        volatile @Nullable CodeWatch watch;
        volatile @Nullable Schema schema;
        volatile @Nullable Batch made;
        private final PortRef output;
        private final int row;
        private final Progress progress;
        private long passed;

        Watcher(PortRef output, int row, Progress progress) {
            this.output = output;
            this.row = row;
            this.progress = progress;
        }

        /** A node that waits for fields has its code only once they are known. */
        @Override
        public void planned(Plan plan) {
            if (code == null) {
                codeOf(plan, output).ifPresent(unit -> {
                    code = unit;
                    schema = plan.output(output).orElse(null);
                    watch = new CodeWatch(unit.program(), codeOutput(unit, output), row);
                });
            }
        }

        @Override
        public @Nullable CodeWatch codeWatch() {
            return watch;
        }

        @Override
        public void sent(PortRef from, Batch rows) {
            if (from.equals(output) && made == null) {
                progress.advance(rows.size());
                if (passed + rows.size() > row) {
                    made = rows.slice((int) (row - passed), (int) (row - passed) + 1);
                    run.join().cancel();
                }
                passed += rows.size();
            }
        }
    }

    /** Stands in for a node upstream, and sends what it sent in the run. */
    private static final class Replaying implements Operator {
        private final OperatorContext context;
        private final Map<Integer, Rows> byPort;
        private int block;

        Replaying(OperatorContext context, Map<Integer, Rows> byPort) {
            this.context = context;
            this.byPort = byPort;
        }

        @Override
        public Step step() {
            boolean more = false;
            for (Map.Entry<Integer, Rows> output : byPort.entrySet()) {
                if (block < output.getValue().blocks()) {
                    context.emit(output.getKey(), output.getValue().batch(block));
                    more = true;
                }
            }
            block++;
            return more ? Step.AGAIN : Step.DONE;
        }
    }
}
