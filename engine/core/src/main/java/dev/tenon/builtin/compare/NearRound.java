package dev.tenon.builtin.compare;

import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.key.Keys;
import dev.tenon.data.spill.Spool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs rows whose numbers lie within the tolerance and which are otherwise equal. Each left row, in input order, takes
 * the first such right row that is still free.
 *
 * <p>The right rows are held a <em>chunk</em> at a time. A key may go on in the next chunk, so the left rows of a chunk's
 * last key that found no partner wait in a spool and try again. That gives the same pairs wherever the chunks end.
 */
final class NearRound extends Round {
    private static final long LARGEST_CHUNK = 64 << 20;

    /** About what a {@link NearRows} holds for each number. */
    private static final int NUMBER_BYTES = 120;

    private final CompareSpec spec;
    private final List<ComparedField> fields;
    private final OperatorContext context;
    private final Spool spool;
    private final long chunkBytes;
    private final List<Batch> loading = new ArrayList<>();
    private long loadedBytes;
    private @Nullable Chunk chunk;

    /** The left rows that the chunk before this one has left waiting. */
    private Queue<Spool.Kept> retrying = new ArrayDeque<>();

    private Queue<Spool.Kept> waiting = new ArrayDeque<>();

    NearRound(
            CompareSpec spec,
            BiConsumer<Batch, Batch> paired,
            ObjIntConsumer<Batch> leftOver,
            OperatorContext context) {
        super(spec.keysWith(field -> !field.isLoose(spec.tolerance())), paired, leftOver, context);
        this.spec = spec;
        this.fields = spec.looseFields();
        this.context = context;
        this.spool = context.newSpool();
        this.chunkBytes = Math.min(LARGEST_CHUNK, context.memoryBudget() / 8);
    }

    @Override
    Step step() {
        if (chunk == null) {
            return load();
        }
        if (!retrying.isEmpty()) {
            chunk.pair(retrying.remove().take());
            return Step.AGAIN;
        }
        SortedSide.Cursor lefts = left.next();
        if (lefts == null && !left.ended()) {
            return Step.AFTER_FORKS;
        }
        int end = lefts == null ? 0 : lefts.keys.firstAfter(lefts.position, chunk.keys, chunk.keys.size() - 1);
        if (lefts != null && end > lefts.position) {
            chunk.pair(lefts.takeUpTo(Math.min(end, lefts.position + context.batchRows())));
        } else {
            leftOver.accept(chunk.freeRows(), 1);
            chunk = null;
            retrying = waiting;
            waiting = new ArrayDeque<>();
        }
        return Step.AGAIN;
    }

    @Override
    long bytesSpilled() {
        return super.bytesSpilled() + spool.bytesSpilled();
    }

    private Step load() {
        SortedSide.Cursor rights = right.next();
        if (rights != null) {
            Batch rows = rights.takeUpTo(Math.min(rights.rows.size(), rights.position + context.batchRows()));
            loading.add(rows);
            loadedBytes += 2 * rows.bytesHeld() + (long) NUMBER_BYTES * fields.size() * rows.size();
        } else if (!right.ended()) {
            return Step.AFTER_FORKS;
        } else if (loading.isEmpty()) {
            return leaveTheRest();
        }
        if (rights == null || loadedBytes >= chunkBytes) {
            chunk = new Chunk(Batch.concat(loading));
            loading.clear();
            loadedBytes = 0;
        }
        return Step.AGAIN;
    }

    /** After the last chunk, no left row can find a partner. */
    private Step leaveTheRest() {
        SortedSide.Cursor lefts = left.next();
        if (!retrying.isEmpty()) {
            leftOver.accept(retrying.remove().take(), 0);
        } else if (lefts != null) {
            leftOver.accept(lefts.takeUpTo(lefts.rows.size()), 0);
        } else {
            return left.ended() ? Step.DONE : Step.AFTER_FORKS;
        }
        return Step.AGAIN;
    }

    private Amount[] numbers(int side, Batch rows, int row) {
        Amount[] numbers = new Amount[fields.size()];
        Arrays.setAll(numbers, field -> fields.get(field).amount(side, rows, row));
        return numbers;
    }

    private final class Chunk {
        final Keys keys;
        private final Batch rows;
        private final BitSet taken = new BitSet();

        /** The rows from {@link #from} up to {@link #to}, which have the key of the latest left row. */
        private @Nullable NearRows group;

        private int from;
        private int to;

        Chunk(Batch rows) {
            this.rows = rows;
            this.keys = right.keysOf(rows);
        }

        /** No key of these left rows is less than an earlier one, or greater than the chunk's last. */
        void pair(Batch lefts) {
            Keys leftKeys = left.keysOf(lefts);
            RowList pairedLefts = new RowList(lefts);
            RowList pairedRights = new RowList(rows);
            RowList lone = new RowList(lefts);
            RowList later = new RowList(lefts);
            for (int row = 0; row < lefts.size(); row++) {
                NearRows candidates = groupOf(leftKeys, row);
                int partner = candidates == null ? -1 : candidates.takeFirstNear(numbers(0, lefts, row));
                if (partner >= 0) {
                    taken.set(from + partner);
                    pairedLefts.add(row);
                    pairedRights.add(from + partner);
                } else {
                    (candidates != null && to == rows.size() ? later : lone).add(row);
                }
            }
            paired.accept(pairedLefts.gather(), pairedRights.gather());
            leftOver.accept(lone.gather(), 0);
            Batch unsettled = later.gather();
            if (unsettled.size() > 0) {
                waiting.add(spool.keep(unsettled));
            }
        }

        Batch freeRows() {
            int[] free = IntStream.range(0, rows.size())
                    .filter(row -> !taken.get(row))
                    .toArray();
            return rows.gather(free, free.length);
        }

        /** Null if the chunk has no row with this key. */
        private @Nullable NearRows groupOf(Keys leftKeys, int row) {
            if (group == null || keys.compare(from, leftKeys, row) != 0) {
                from = keys.firstNotBefore(to, leftKeys, row);
                to = keys.firstAfter(from, leftKeys, row);
                Amount[][] numbers = new Amount[to - from][];
                Arrays.setAll(numbers, member -> numbers(1, rows, from + member));
                group = from == to ? null : NearRows.of(numbers, spec.tolerance());
            }
            return group;
        }
    }
}
