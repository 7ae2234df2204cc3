package dev.tenon.builtin.join.hash;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.join.bounds.Bounds;
import dev.tenon.builtin.join.match.BoundSearch;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.builtin.join.match.MatchBlock;
import dev.tenon.builtin.join.match.Matches;
import dev.tenon.builtin.join.merge.MergeWalk;
import dev.tenon.builtin.sort.SortedRuns;
import dev.tenon.builtin.sort.Sorter;
import dev.tenon.component.Feed;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Combinations;
import dev.tenon.data.LongColumn;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import dev.tenon.data.spill.Spool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One lookup that does not fit in memory. Its rows and the master's keys are partitioned by the same hash, and each
 * partition is joined by itself. The result is one feed in master order. Each of its rows is a lookup row with two more
 * fields: its own record number, and that of the master with the same key.
 */
final class SpilledLookup implements MergeWalk.SortedLookup {
    private static final long SMALLEST_CHUNK = 1 << 12;
    private static final long LARGEST_CHUNK = 16 << 20;
    private static final int MOST_PARTITIONS = 1024;

    private final JoinSpec spec;
    private final int index;
    private final OperatorContext context;
    private final long chunkBytes;
    private final int count;

    /** Puts the rows in their {@code lookupOrder} before they are partitioned; null if there is none. */
    private final @Nullable Sorter sorter;

    /** The master's fields that go to the partitions: those of the key, and for a search those of the condition too. */
    private final int[] masterFields;

    private final Partitions lookupParts;
    private final Partitions masterParts;
    private final SortedRuns candidates;
    private final byte[] marks;
    private long added;
    private int joined;

    SpilledLookup(JoinSpec spec, int index, long rows, long bytes, Spool spool, OperatorContext context) {
        if (rows > Integer.MAX_VALUE - 64) {
            throw new TenonException(
                    "input " + (index + 1) + " has more than 2 billion rows; sort the inputs and use MERGE_JOIN");
        }
        this.spec = spec;
        this.index = index;
        this.context = context;
        this.chunkBytes = Math.max(
                SMALLEST_CHUNK, Math.min(LARGEST_CHUNK, context.memoryBudget() / (10L * context.parallelism())));
        this.count = (int) Math.min(MOST_PARTITIONS, 1 + (bytes + 8 * rows + indexBytes(rows)) * 5 / 4 / chunkBytes);
        JoinSpec.Lookup lookup = spec.lookup(index);
        this.sorter = lookup.order() == null ? null : new Sorter(context, lookup.order());
        this.masterFields = IntStream.concat(
                        IntStream.of(lookup.masterKey().fields()),
                        lookup.bounds() == null
                                ? IntStream.empty()
                                : requireNonNull(lookup.condition()).fieldsRead(0).stream())
                .toArray();
        this.lookupParts = new Partitions(count, lookup.key(), spec.nullsMatch(), spool, chunkBytes, context);
        this.masterParts =
                new Partitions(count, lookup.masterKey().projected(), spec.nullsMatch(), spool, chunkBytes, context);
        this.candidates = new SortedRuns(context, this::keys);
        this.marks = new byte[(int) rows];
    }

    /** What has become of each row of the lookup. */
    byte[] marks() {
        return marks;
    }

    long bytesSpilled() {
        return candidates.bytesSpilled() + (sorter == null ? 0 : sorter.bytesSpilled());
    }

    void addLookup(Batch batch) {
        Batch numbered = batch.with(LongColumn.counting(added, batch.size()));
        added += batch.size();
        if (sorter != null) {
            sorter.add(numbered);
            return;
        }
        lookupParts.add(numbered);
        if (added == marks.length) {
            lookupParts.flush();
        }
    }

    /** After the last {@link #addLookup}: one step of partitioning the sorted rows, or {@link Step#DONE}. */
    Step endLookup() {
        Step step = sorter == null ? Step.DONE : sorter.drain(lookupParts::add);
        if (step == Step.DONE) {
            lookupParts.flush();
        }
        return step;
    }

    void addMaster(Batch batch, Column numbers) {
        masterParts.add(batch.project(masterFields).with(numbers));
    }

    void endMaster() {
        masterParts.flush();
    }

    /** Forks the join of the next partition. False if all are forked. */
    boolean joinNextPartition() {
        if (joined == count) {
            return false;
        }
        int part = joined++;
        context.fork(() -> join(lookupParts.part(part), masterParts.part(part)), runs -> runs.forEach(candidates::add));
        return true;
    }

    /**
     * Joins one partition, and gives the pairs as sorted runs. A very frequent key can make a partition too large for
     * memory, so its lookup rows are indexed a chunk at a time, and all its masters are probed against each chunk.
     */
    private List<List<Spool.Kept>> join(List<Spool.Kept> lookups, List<Spool.Kept> masters) {
        List<List<Spool.Kept>> runs = new ArrayList<>();
        List<Batch> chunk = new ArrayList<>();
        long bytes = 0;
        for (int piece = 0; piece < lookups.size(); piece++) {
            context.checkCancelled();
            chunk.add(lookups.get(piece).take());
            bytes += chunk.get(chunk.size() - 1).bytesHeld()
                    + indexBytes(lookups.get(piece).size());
            boolean last = piece == lookups.size() - 1;
            if (last || bytes >= chunkBytes) {
                Batch rows = Batch.concat(chunk);
                chunk.clear();
                bytes = 0;
                IndexedLookup lookup = IndexedLookup.of(spec, index, rows);
                if (last || !spec.dropsDuplicatesOnLoad(index)) {
                    runs.add(probe(lookup, masters));
                } else {
                    int[] survivors = IntStream.range(0, rows.size())
                            .filter(row -> lookup.rows().marks()[row] == LookupRows.UNUSED)
                            .toArray();
                    chunk.add(rows.gather(survivors, survivors.length));
                }
                record(lookup.rows(), 0, rows.size(), 1);
            }
        }
        masters.forEach(Spool.Kept::release);
        return runs;
    }

    private long indexBytes(long rows) {
        Bounds bounds = spec.lookup(index).bounds();
        return bounds == null ? 0 : bounds.indexBytes(rows);
    }

    /** Each pair that this gives goes to disk, so the bounds of a condition are searched here already. */
    private List<Spool.Kept> probe(IndexedLookup lookup, List<Spool.Kept> masters) {
        KeyEncoder key = spec.lookup(index).masterKey().projected();
        BoundSearch search = BoundSearch.eager(spec, index, context);
        List<Spool.Kept> run = new ArrayList<>();
        for (Spool.Kept kept : masters) {
            Batch master = kept.get();
            Matches found = lookup.find(key.encode(master));
            Batch whole = search == null ? master : withAllFields(master);
            for (int start = 0; start < master.size(); ) {
                BoundSearch.Narrowed some = search == null
                        ? new BoundSearch.Narrowed(found, master.size(), false)
                        : search.narrow(whole, start, master.size(), found);
                keepPairs(master, start, some.end(), some.candidates(), run);
                start = some.end();
            }
        }
        return run;
    }

    /** The masters of a partition with each field in the place where code reads it. The fields that were left out are null. */
    private Batch withAllFields(Batch master) {
        Column[] columns = spec.inputs().get(0).fields().stream()
                .map(field -> Column.ofNulls(field, master.size()))
                .toArray(Column[]::new);
        for (int field = 0; field < masterFields.length; field++) {
            columns[masterFields[field]] = master.column(field);
        }
        return new Batch(master.size(), columns);
    }

    private void keepPairs(Batch master, int start, int end, Matches found, List<Spool.Kept> run) {
        int[] entries =
                IntStream.range(start, end).filter(row -> found.count(row) > 0).toArray();
        for (MatchBlock block = new MatchBlock(master, entries, entries.length, new Matches[] {found});
                block.hasNext(); ) {
            Combinations pairs = block.next(context.batchRows());
            Column[] columns = new Column[pairs.batch(1).width() + 1];
            Arrays.setAll(
                    columns,
                    field -> field < columns.length - 1 ? pairs.column(1, field) : pairs.column(0, master.width() - 1));
            run.addAll(candidates.keep(new Batch(pairs.size(), columns), null));
        }
    }

    /**
     * Copies the marks of these rows to {@link #marks}, which covers the whole lookup. Each row carries its record
     * number in the field that is {@code fromEnd} places from its end.
     */
    private void record(LookupRows copies, int from, int to, int fromEnd) {
        Batch batch = copies.batch();
        LongColumn numbers = (LongColumn) batch.column(batch.width() - fromEnd);
        for (int row = from; row < to; row++) {
            int original = (int) numbers.get(row);
            byte mark = copies.marks()[row];
            if (mark == LookupRows.USED
                    && marks[original] == LookupRows.USED
                    && spec.expect() == JoinSpec.Expect.ONE_TO_ONE) {
                throw spec.repeatedMaster(spec.lookup(index).key().describe(batch, row));
            }
            if (mark == LookupRows.USED || marks[original] == LookupRows.UNUSED) {
                marks[original] = mark;
            }
        }
    }

    @Override
    public int[] retire(LookupRows rows, int from, int to) {
        record(rows, from, to, 2);
        return new int[0];
    }

    @Override
    public Feed feed() {
        return candidates;
    }

    @Override
    public Keys check(Batch batch) {
        return keys(batch);
    }

    @Override
    public Step await() {
        return Step.AFTER_FORKS;
    }

    @Override
    public Keys keys(Batch batch) {
        return Keys.of(batch.column(batch.width() - 1));
    }

    @Override
    public Batch empty() {
        return Batch.ofNulls(spec.inputs().get(index + 1), 0)
                .with(LongColumn.counting(0, 0))
                .with(LongColumn.counting(0, 0));
    }

    @Override
    public Batch dropDuplicates(Batch batch) {
        return batch;
    }
}
