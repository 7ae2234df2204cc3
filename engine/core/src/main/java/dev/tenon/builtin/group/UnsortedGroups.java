package dev.tenon.builtin.group;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.sort.ExtSort;
import dev.tenon.builtin.sort.Sorter;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.LongColumn;
import dev.tenon.data.spill.Reservation;
import dev.tenon.data.spill.Spool;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates rows in any order. Once memory is full, the rows of further groups are sorted on disk, aggregated there, and
 * put back in order of first appearance, so the result does not depend on the budget.
 */
final class UnsortedGroups {
    /**
     * How many times their size the groups reserve: an array doubles when it grows, and the old one lives until it is
     * copied.
     */
    private static final int GROWTH = 3;

    private final Aggregation aggregation;
    private final OperatorContext context;
    private final Reservation memory;
    private final Spool values;
    private final Sorter overflow;
    private final SortedGroups overflowGroups;
    private final Sorter overflowResults;
    private @Nullable Groups groups;
    private boolean full;
    private boolean spillsValues;
    private boolean overflowAggregated;
    private long records;
    private int emitted;

    UnsortedGroups(Aggregation aggregation, OperatorContext context) {
        this.aggregation = aggregation;
        this.context = context;
        this.memory = context.newReservation();
        this.values = context.newSpool();
        this.groups = new Groups(aggregation);
        this.overflow = new Sorter(context, aggregation.key());
        this.overflowGroups = new SortedGroups(aggregation.numbered());
        this.overflowResults = Sorter.byLastField(context);
    }

    void add(Batch batch) {
        Groups held = requireNonNull(groups);
        int[] ids = held.add(batch, !full);
        if (full) {
            int[] homeless =
                    IntStream.range(0, ids.length).filter(row -> ids[row] < 0).toArray();
            overflow.add(batch.with(LongColumn.counting(records, ids.length)).gather(homeless, homeless.length));
        }
        full = full || !memory.tryGrow(Math.max(0, GROWTH * held.bytesHeld() - memory.held()));
        if (full && !spillsValues && held.bytesHeld() > memory.held()) {
            spillsValues = true;
            held.spillTo(values);
        }
        records += ids.length;
    }

    /** One step of handing over the results. The last may still be in forks when it returns {@link Step#DONE}. */
    Step drain(Consumer<Batch> receiver) {
        Groups held = groups;
        if (held != null) {
            // Without a key there is exactly one result, even if there were no rows.
            int size = aggregation.key().parts().isEmpty() ? 1 : held.size();
            int from = emitted;
            int to = held.batchEnd(from, Math.min(size, from + context.batchRows()));
            context.fork(() -> held.results(from, to), receiver::accept);
            emitted = to;
            if (to == size) {
                groups = null;
                memory.release();
            }
        } else if (!overflowAggregated) {
            Step step = overflow.drain(batch -> overflowResults.add(overflowGroups.add(batch)));
            if (step != Step.DONE) {
                return step;
            }
            overflowResults.add(overflowGroups.rest());
            overflowAggregated = true;
        } else {
            return overflowResults.drain(batch -> receiver.accept(batch.withoutLast()));
        }
        return Step.AGAIN;
    }

    ExtSort.Report report() {
        return new ExtSort.Report(values.bytesSpilled() + overflow.bytesSpilled() + overflowResults.bytesSpilled());
    }
}
