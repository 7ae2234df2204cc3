package dev.tenon.builtin.group;

import dev.tenon.builtin.sort.Sorter;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.LongColumn;
import dev.tenon.data.key.GroupStarts;
import dev.tenon.data.key.KeyEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits sorted rows by their place in their group. Unsorted rows are numbered, sorted, split and put back in order. */
final class DedupOperator extends BatchOperator {
    enum Keep {
        FIRST,
        LAST,
        UNIQUE
    }

    record Rule(KeyEncoder key, boolean nullsEqual, Keep keep, long count, boolean sorted) {}

    private final Rule rule;
    private final GroupStarts starts;
    private final Sorter byKey;
    private final List<Sorter> byNumber;
    /**
     * The latest rows, held back because whether they are kept depends on the rows that follow. {@link #heldPlaces} has
     * the position of each in its group.
     */
    private @Nullable Batch held;

    private long[] heldPlaces = {};
    private long place;
    private long records;

    DedupOperator(Rule rule, OperatorContext context) {
        super(context);
        this.rule = rule;
        this.starts = new GroupStarts(rule.key, rule.nullsEqual);
        this.byKey = new Sorter(context, rule.key);
        this.byNumber = List.of(Sorter.byLastField(context), Sorter.byLastField(context));
    }

    @Override
    protected void accept(Batch batch) {
        if (rule.sorted) {
            addSorted(batch);
        } else {
            byKey.add(batch.with(LongColumn.counting(records, batch.size())));
            records += batch.size();
        }
    }

    @Override
    protected Step finish() {
        Step step = byKey.drain(this::addSorted);
        if (step == Step.DONE && held != null) {
            split(held, heldPlaces, true);
        }
        for (int port = 0; step == Step.DONE && port < byNumber.size(); port++) {
            int output = port;
            step = byNumber.get(port).drain(batch -> context.emit(output, batch.withoutLast()));
        }
        return step;
    }

    private void addSorted(Batch batch) {
        boolean[] marks = starts.mark(batch);
        long[] places = Arrays.copyOf(heldPlaces, heldPlaces.length + marks.length);
        for (int row = 0; row < marks.length; row++) {
            place = marks[row] ? 0 : place + 1;
            places[heldPlaces.length + row] = place;
        }
        split(held == null ? batch : Batch.concat(List.of(held, batch)), places, false);
    }

    private void split(Batch rows, long[] places, boolean last) {
        int size = places.length;
        int decided = last || rule.keep == Keep.FIRST
                ? size
                : size - (int) Math.min(size, Math.min(rule.count, places[size - 1] + 1));
        boolean[] kept = new boolean[size];
        long following = 0;
        for (int row = size - 1; row >= 0; row--) {
            kept[row] = switch (rule.keep) {
                case FIRST -> places[row] < rule.count;
                case LAST -> following < rule.count;
                case UNIQUE -> places[row] == 0 && following == 0;
            };
            following = places[row] == 0 ? 0 : following + 1;
        }
        send(0, rows, IntStream.range(0, decided).filter(row -> kept[row]));
        send(1, rows, IntStream.range(0, decided).filter(row -> !kept[row]));
        held = decided == size ? null : rows.slice(decided, size);
        heldPlaces = Arrays.copyOfRange(places, decided, size);
    }

    private void send(int port, Batch rows, IntStream chosen) {
        if (context.takesRows(port)) {
            int[] indexes = chosen.toArray();
            Batch batch = rows.gather(indexes, indexes.length);
            if (rule.sorted) {
                context.emit(port, batch);
            } else {
                byNumber.get(port).add(batch);
            }
        } else {
            context.losses().unconnected(port, chosen.count());
        }
    }
}
