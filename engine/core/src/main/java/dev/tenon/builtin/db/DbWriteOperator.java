package dev.tenon.builtin.db;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Feed;
import dev.tenon.component.Level;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.TenonException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers rows, and sends one group to the database in the background while it gathers the next. */
final class DbWriteOperator implements Operator {
    /** @param commitsAsItGoes for a stream, whose phase may never end */
    record Job(PhaseTransaction.Place place, Destination destination, Duration timeout, boolean commitsAsItGoes) {}

    private record Opened(RowFit fit, RefusalSearch search) {}

    /** A batch as it came, and as it will be sent. */
    private record Part(Batch rows, RowFit.Fitted fitted) {}

    /** @param refused by position among the group's rows, the reason */
    private record Sent(List<Batch> group, int rows, SortedMap<Integer, String> refused) {}

    /** Large enough that the round trips between groups do not count, and small enough to search for a refused row. */
    private static final long GROUP_BYTES = 6 << 20;

    private final Job job;
    private final OperatorContext context;
    private final PhaseTransaction transaction;
    private final Wait wait;
    private final CompletableFuture<Opened> opened;
    private @Nullable CompletableFuture<Sent> sending;
    private List<Part> gathered = new ArrayList<>();
    private long gatheredBytes;
    private long rows;
    private long refusedRows;

    DbWriteOperator(Job job, OperatorContext context) {
        this.job = job;
        this.context = context;
        this.transaction = PhaseTransaction.of(job.place, context);
        this.wait = Wait.of(job.destination.brief(), job.timeout, context);
        // It opens also without rows, so that a wrong login fails and an empty input still replaces the table.
        this.opened =
                transaction.after(job.place.earlierScripts()).thenApplyAsync(ready -> open(), context.background());
    }

    private Opened open() {
        if (job.destination.makesFile()) {
            transaction.makeFileIfMissing();
        }
        return transaction.session().run(wait, () -> {
            Destination.Route route =
                    job.destination.open(transaction, wait, warning -> context.log(Level.WARNING, warning));
            return new Opened(
                    route.fit(), new RefusalSearch(transaction.session(), route.load(), wait, context.isConnected(0)));
        });
    }

    @Override
    public Step step() {
        if (!opened.isDone()) {
            return Step.awaits(opened);
        }
        Opened route = opened.join();
        if (sending != null && sending.isDone()) {
            account(sending.join());
            sending = null;
        }
        Feed input = context.input(0);
        for (Batch batch; gatheredBytes < GROUP_BYTES && (batch = input.poll()) != null; ) {
            gathered.add(new Part(batch, route.fit.apply(batch.project(job.destination.fields()))));
            gatheredBytes += Math.max(batch.bytesHeld(), 16L * batch.size());
        }
        boolean due = gatheredBytes >= GROUP_BYTES || input.ended() || job.commitsAsItGoes;
        if (due && sending == null && !gathered.isEmpty()) {
            List<Part> group = gathered;
            long before = rows + refusedRows;
            sending = CompletableFuture.supplyAsync(() -> send(route, group, before), context.background());
            gathered = new ArrayList<>();
            gatheredBytes = 0;
            return Step.AGAIN;
        }
        if (due && sending != null) {
            return Step.awaits(sending);
        }
        return input.ended() ? finish() : Step.needs(0);
    }

    private Sent send(Opened route, List<Part> group, long rowsBefore) {
        SortedMap<Integer, String> refused = new TreeMap<>();
        List<Batch> fitting = new ArrayList<>();
        IntStream.Builder origins = IntStream.builder();
        int count = 0;
        for (Part part : group) {
            RowFit.Fitted fitted = part.fitted;
            int first = count;
            fitted.faults().forEach((row, reason) -> refused.put(first + row, reason));
            for (int row = 0; row < fitted.rows().size(); row++) {
                origins.add(first + fitted.origin(row));
            }
            if (fitted.rows().size() > 0) {
                fitting.add(fitted.rows());
            }
            count += part.rows.size();
        }
        int[] originOfSent = origins.build().toArray();
        try {
            transaction.session().run(wait, () -> {
                route.search.write(fitting).forEach((row, reason) -> refused.put(originOfSent[row], reason));
                if (job.commitsAsItGoes && (refused.isEmpty() || context.isConnected(0))) {
                    transaction.commitSoFar();
                }
                return true;
            });
        } catch (TenonException e) {
            throw new TenonException(
                    "rows " + (rowsBefore + 1) + " to " + (rowsBefore + count) + ": " + e.getMessage(), e);
        }
        if (!refused.isEmpty() && !context.isConnected(0)) {
            String reason = requireNonNull(refused.get(refused.firstKey()));
            throw new TenonException("row " + (rowsBefore + refused.firstKey() + 1)
                    + (reason.startsWith("field \"") ? ", " : " is refused by the database: ") + reason
                    + ". To keep the other rows, connect output 0");
        }
        return new Sent(group.stream().map(Part::rows).toList(), count, refused);
    }

    private void account(Sent sent) {
        rows += sent.rows - sent.refused.size();
        refusedRows += sent.refused.size();
        if (!sent.refused.isEmpty()) {
            int[] positions =
                    sent.refused.keySet().stream().mapToInt(Integer::intValue).toArray();
            BytesColumnBuilder reasons = new BytesColumnBuilder(positions.length, 0);
            sent.refused.values().forEach(reasons::add);
            context.emit(
                    0,
                    Batch.concat(sent.group).gather(positions, positions.length).with(reasons.build()));
        }
    }

    private Step finish() {
        context.transferred(job.destination.transfer(rows));
        if (refusedRows > 0) {
            context.log(
                    Level.WARNING,
                    refusedRows + (refusedRows == 1 ? " row was" : " rows were") + " refused, and went to output 0");
        }
        return Step.DONE;
    }

    @Override
    public DbWriter.Report report() {
        return new DbWriter.Report(rows, refusedRows);
    }
}
