package dev.tenon.builtin.join.ask;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.builtin.join.match.JoinFindings;
import dev.tenon.builtin.join.match.JoinFlow;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.builtin.join.match.Matches;
import dev.tenon.component.Attribute;
import dev.tenon.component.Finding;
import dev.tenon.component.Level;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.ReportType;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Values;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a source once per key that is not cached, over a few connections at once, and joins the answers in master order. */
public final class AskingJoin implements Operator {
    public static final Attribute MAX_CACHED = Attribute.of(
                    "maxCached",
                    "Cached keys",
                    Attribute.Kind.INTEGER,
                    "The most keys whose answers are kept. Without it, what the memory budget allows.")
            .advanced();

    private static final int SLICE_ROWS = 1024;
    private static final int PREVIEW_SLICE_ROWS = 32;
    private static final int SLICES_AHEAD = 4;

    /**
     * How to ask.
     *
     * @param keysPerCall the most keys in one call of a source
     * @param maxCached -1 for what the budget allows
     */
    public record Policy(int connections, int keysPerCall, long maxCached) {}

    /**
     * The node's part of the run report.
     *
     * @param queries the keys that were asked
     * @param cacheHits the masters that were looked up, less the queries
     * @param multipleMatches the masters that got more than one row
     */
    public record Report(long matched, long unmatched, long queries, long cacheHits, long multipleMatches) {
        public static final ReportType<Report> TYPE =
                ReportType.of(Report.class).mergedBy(Report::plus).explainedBy(Report::findings);

        private Report plus(Report other) {
            return new Report(
                    matched + other.matched,
                    unmatched + other.unmatched,
                    queries + other.queries,
                    cacheHits + other.cacheHits,
                    multipleMatches + other.multipleMatches);
        }

        private List<Finding> findings(Finding.Context node) {
            return List.of(
                    JoinFindings.masters(matched, unmatched, node),
                    new Finding.Count(queries, "keys were asked for", "", Finding.Action.NONE),
                    new Finding.Count(cacheHits, "were answered from the cache", "", Finding.Action.NONE),
                    new Finding.Count(multipleMatches, "got more than one row", "", Finding.Action.NONE));
        }
    }

    /** One key, and its rows once they are known. */
    private static final class Question {
        final @Nullable Object[] values;
        final List<@Nullable Object> key;
        volatile @Nullable List<@Nullable Object[]> rows;

        Question(@Nullable Object[] values) {
            this.values = values;
            this.key = new ArrayList<>(values.length);
            for (Object value : values) {
                key.add(value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value);
            }
        }
    }

    /**
     * Some master rows. {@code questions} has the key of each, and {@code asked} those that this slice had to send to
     * the source itself.
     */
    private record Slice(Batch master, Question[] questions, List<Question> asked, CompletableFuture<?> answered) {}

    private final JoinSpec spec;
    private final Policy policy;
    private final OperatorContext context;
    private final JoinFlow flow;
    private final AnswerCache cache;
    private final Map<List<@Nullable Object>, Question> open = new HashMap<>();
    private final Queue<Slice> slices = new ArrayDeque<>();
    private final SourcePool pool;
    private @Nullable Batch master;
    private int position;
    private long lookedUp;
    private long queries;
    private long multiple;

    /** @param source makes a connection; it should open only when first asked */
    public AskingJoin(JoinSpec spec, Policy policy, Supplier<KeySource> source, OperatorContext context) {
        this.spec = spec;
        this.policy = policy;
        this.context = context;
        this.flow = new JoinFlow(spec, context);
        this.cache = new AnswerCache(policy.maxCached, context);
        this.pool =
                new SourcePool(Stream.generate(source).limit(policy.connections).toList(), context.background());
    }

    @Override
    public Step step() throws IOException {
        if (flow.advance()) {
            return Step.AGAIN;
        }
        Slice first = slices.peek();
        if (first != null && first.answered.isDone()) {
            join(slices.remove());
            return Step.AGAIN;
        }
        if (slices.size() < SLICES_AHEAD && askNext()) {
            return Step.AGAIN;
        }
        if (first != null) {
            return Step.awaits(first.answered);
        }
        if (!context.input(0).ended()) {
            return Step.needs(0);
        }
        if (multiple > 0) {
            context.log(
                    Level.WARNING,
                    "read more than one record for " + multiple + (multiple == 1 ? " master" : " masters"));
        }
        return flow.finish();
    }

    private boolean askNext() {
        if (master == null || position == master.size()) {
            master = context.input(0).poll();
            position = 0;
        }
        if (master == null) {
            return false;
        }
        int end = Math.min(master.size(), position + (context.isPreview() ? PREVIEW_SLICE_ROWS : SLICE_ROWS));
        Batch rows = master.slice(position, end);
        position = end;
        int[] fields = spec.lookup(0).masterKey().fields();
        Question[] questions = new Question[rows.size()];
        List<Question> asked = new ArrayList<>();
        for (int row = 0; row < questions.length; row++) {
            @Nullable Object[] values = new Object[fields.length];
            for (int part = 0; part < fields.length; part++) {
                values[part] = Values.get(spec.inputs().get(0).field(fields[part]), rows.column(fields[part]), row);
            }
            Question question = new Question(values);
            question.rows = cache.get(question.key);
            Question earlier =
                    question.rows != null || policy.maxCached == 0 ? null : open.putIfAbsent(question.key, question);
            questions[row] = requireNonNullElse(earlier, question);
            if (question.rows == null && earlier == null) {
                asked.add(question);
            }
        }
        lookedUp += questions.length;
        queries += asked.size();
        slices.add(new Slice(rows, questions, asked, ask(asked)));
        return true;
    }

    private CompletableFuture<?> ask(List<Question> questions) {
        List<CompletableFuture<?>> calls = new ArrayList<>();
        for (int from = 0; from < questions.size(); from += policy.keysPerCall) {
            List<Question> some = questions.subList(from, Math.min(questions.size(), from + policy.keysPerCall));
            calls.add(pool.call(source -> {
                List<List<@Nullable Object[]>> answers = source.ask(
                        some.stream().map(question -> question.values).toList());
                for (int i = 0; i < some.size(); i++) {
                    some.get(i).rows = answers.get(i);
                }
            }));
        }
        return CompletableFuture.allOf(calls.toArray(CompletableFuture<?>[]::new));
    }

    private void join(Slice slice) {
        slice.answered.join();
        for (Question question : slice.asked) {
            open.remove(question.key);
            cache.put(question.key, requireNonNull(question.rows));
        }
        BatchBuilder answers = new BatchBuilder(spec.inputs().get(1));
        IdentityHashMap<List<@Nullable Object[]>, Integer> placed = new IdentityHashMap<>();
        int[] from = new int[slice.questions.length];
        int[] to = new int[from.length];
        for (int row = 0; row < from.length; row++) {
            List<@Nullable Object[]> rows = requireNonNull(slice.questions[row].rows);
            from[row] = placed.computeIfAbsent(rows, first -> {
                first.forEach(answers::addValues);
                return answers.size() - first.size();
            });
            to[row] = from[row] + rows.size();
            multiple += rows.size() > 1 ? 1 : 0;
        }
        flow.combine(flow.select(
                slice.master, 0, from.length, new Matches[] {new Matches(LookupRows.of(answers.take()), from, to, null)
                }));
    }

    @Override
    public Report report() {
        JoinReport counts = flow.report(0);
        return new Report(counts.matched(), counts.unmatched(), queries, lookedUp - queries, multiple);
    }

    @Override
    public void close() {
        pool.close();
    }
}
