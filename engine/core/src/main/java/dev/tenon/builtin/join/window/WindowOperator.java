package dev.tenon.builtin.join.window;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.component.Level;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Combinations;
import dev.tenon.data.LongColumn;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join of two streams by event time, in which each arriving row probes the stored rows of the other stream. An
 * input's <em>watermark</em> is the latest time seen on it, minus the allowed lag. A row older than its own input's
 * watermark is late. A stored row is dropped once the other input's watermark is past the last time at which it could
 * match.
 */
final class WindowOperator implements Operator {
    private static final int JOINED = 0;
    private static final int UNMATCHED = 1;
    private static final int FIRST_LATE = 2;
    /**
     * Later than any real time, and small enough that adding a duration to it cannot overflow. An input that has ended
     * is at this time.
     */
    private static final long FAR = Long.MAX_VALUE / 4;

    /** {@code reach} is how much later than one of its rows a partner may be. */
    record Input(KeyEncoder key, int timeField, long reach) {}

    /** Times are in the unit of the time fields. */
    record Job(List<Input> streams, long lag, boolean leftOuter, boolean endless, JoinTransform transform) {}

    private final class Side {
        final int port;
        final Input stream;
        final WindowState state = new WindowState();
        final BatchBuilder paired;
        final BatchBuilder late;

        @Nullable
        Batch batch;

        @Nullable
        Keys keys;

        int position;
        long latest = -FAR;
        long rows;
        long lateRows;

        Side(int port) {
            this.port = port;
            this.stream = job.streams.get(port);
            this.paired = new BatchBuilder(stream.key.schema());
            this.late = new BatchBuilder(stream.key.schema());
        }

        boolean hasRow() {
            if (batch == null || position == batch.size()) {
                batch = context.input(port).poll();
                keys = batch == null ? null : stream.key.encode(batch);
                position = 0;
            }
            if (batch == null && context.input(port).ended()) {
                latest = FAR;
            }
            return batch != null;
        }
    }

    private final Job job;
    private final OperatorContext context;
    private final JoinTransform.Running transform;
    private final Side master;
    private final Side lookup;
    private final BatchBuilder unmatched;
    private long matchedRows;
    private long unmatchedRows;
    private int mostHeld;

    WindowOperator(Job job, OperatorContext context) {
        this.job = job;
        this.context = context;
        this.transform = job.transform.start(context, JOINED);
        this.master = new Side(0);
        this.lookup = new Side(1);
        this.unmatched = new BatchBuilder(master.stream.key.schema());
    }

    @Override
    public Step step() throws IOException {
        Step step = Step.AGAIN;
        for (int work = 0;
                step == Step.AGAIN && work < context.batchRows() && master.paired.size() < context.batchRows();
                work++) {
            step = expireOne() ? Step.AGAIN : takeOne();
        }
        if (master.paired.size() > 0) {
            transform.emit(new Combinations(
                    master.paired.size(), new Batch[] {master.paired.take(), lookup.paired.take()}, new int[2][]));
        }
        context.emit(UNMATCHED, unmatched.take());
        context.emit(FIRST_LATE, master.late.take());
        context.emit(FIRST_LATE + 1, lookup.late.take());
        if (step == Step.DONE) {
            transform.finish();
            warnOfLateRows();
        }
        return step;
    }

    /** Reads the input that is behind, which keeps the state small and the order the same in every run. */
    private Step takeOne() {
        Side behind = master.latest <= lookup.latest ? master : lookup;
        Side ahead = behind == master ? lookup : master;
        if (behind.latest == FAR) {
            return Step.DONE;
        }
        if (behind.hasRow()) {
            take(behind, ahead);
        } else if (behind.latest != FAR) {
            if (!job.endless || ahead.latest == FAR) {
                return Step.needs(behind.port);
            }
            if (!ahead.hasRow()) {
                return ahead.latest == FAR ? Step.AGAIN : Step.ANY_INPUT;
            }
            take(ahead, behind);
        }
        return Step.AGAIN;
    }

    private void take(Side side, Side other) {
        Batch batch = requireNonNull(side.batch);
        Keys keys = requireNonNull(side.keys);
        int index = side.position++;
        LongColumn times = (LongColumn) batch.column(side.stream.timeField);
        long time = times.get(index);
        side.rows++;
        if (time <= -FAR || time >= FAR / 2) {
            throw new TenonException(
                    "input " + side.port + ", record " + side.rows + ": the time " + time + " is out of range");
        }
        if (times.isNull(index) || time < side.latest - job.lag) {
            side.lateRows++;
            side.late.addRow(batch, index);
            return;
        }
        side.latest = Math.max(side.latest, time);
        WindowState.Row row = new WindowState.Row(batch, index, keys, time, side.rows);
        for (WindowState.Row partner : keys.hasNull(index)
                ? List.<WindowState.Row>of()
                : other.state.near(row, time - other.stream.reach, time + side.stream.reach)) {
            row.matched = true;
            partner.matched = true;
            side.paired.addRow(batch, index);
            other.paired.addRow(partner.batch, partner.index);
        }
        side.state.add(row);
        mostHeld = Math.max(mostHeld, master.state.size() + lookup.state.size());
    }

    private boolean expireOne() {
        WindowState.Row row = master.state.expire(lookup.latest - job.lag - master.stream.reach);
        if (row == null) {
            return lookup.state.expire(master.latest - job.lag - lookup.stream.reach) != null;
        }
        matchedRows += row.matched ? 1 : 0;
        unmatchedRows += row.matched ? 0 : 1;
        if (!row.matched) {
            (job.leftOuter ? master.paired : unmatched).addRow(row.batch, row.index);
            if (job.leftOuter) {
                lookup.paired.addRow(Batch.ofNulls(lookup.stream.key.schema(), 1), 0);
            }
        }
        return true;
    }

    private void warnOfLateRows() {
        for (Side side : List.of(master, lookup)) {
            if (side.lateRows > 0 && !context.isConnected(FIRST_LATE + side.port)) {
                context.losses().skipped(side.lateRows);
                context.log(
                        Level.WARNING,
                        side.lateRows + " rows of input " + side.port
                                + " were late or had no time; raise allowedLag, or take them from output "
                                + (FIRST_LATE + side.port));
            }
        }
    }

    @Override
    public WindowJoin.Report report() {
        return new WindowJoin.Report(matchedRows, unmatchedRows, master.lateRows, lookup.lateRows, mostHeld);
    }
}
