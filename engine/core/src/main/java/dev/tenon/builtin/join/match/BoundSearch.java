package dev.tenon.builtin.join.match;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.join.bounds.BoundValues;
import dev.tenon.builtin.join.bounds.Bounds;
import dev.tenon.builtin.join.bounds.GroupIndex;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.Bytes;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Narrows one lookup's candidates to those within the bounds of its condition, and keeps their order. If the join wants
 * one match per master and the bounds are the whole condition, it keeps only that one and marks the others as discarded.
 * Keys with few rows are left as they are, since trying them is quicker. One thread uses it.
 */
public final class BoundSearch {
    private static final int FEW_ROWS = 16;

    /** Building an index costs about as much as trying all its rows this often, plus an eighth of a batch of pairs. */
    private static final int TRIES_PER_INDEX = 6;

    /**
     * The narrowed candidates of the masters up to {@code end}.
     *
     * @param meetCondition whether all of them are known to meet the condition
     */
    public record Narrowed(Matches candidates, int end, boolean meetCondition) {}

    private final Bounds bounds;
    private final BoundValues values;
    private final boolean eager;
    private final boolean wantsOne;
    private final boolean wantsLast;
    private final OperatorContext context;
    private @Nullable Batch limited;
    private BoundValues.@Nullable Limits limits;

    /** The marks of the rows that {@link #groups} are about. */
    private byte[] marks = {};

    /** The candidates of each key, at the position of the first. */
    private @Nullable Group[] groups = {};

    private int[] found = new int[64];
    private int foundCount;

    private BoundSearch(JoinSpec spec, int lookup, boolean eager, OperatorContext context) {
        this.bounds = requireNonNull(spec.lookup(lookup).bounds());
        this.values = new BoundValues(bounds, Transforms.host(context));
        this.eager = eager;
        this.wantsOne = bounds.complete()
                && spec.duplicates() != JoinSpec.Duplicates.ALL
                && spec.expect() == JoinSpec.Expect.ANY;
        this.wantsLast = spec.duplicates() == JoinSpec.Duplicates.LAST;
        this.context = context;
    }

    /** A search that indexes a key once enough masters have asked for it; null if the lookup has no bounds. */
    static @Nullable BoundSearch onDemand(JoinSpec spec, int lookup, OperatorContext context) {
        return spec.lookup(lookup).bounds() == null ? null : new BoundSearch(spec, lookup, false, context);
    }

    /** A search that indexes a key at once, for callers that must copy each candidate; null if the lookup has no bounds. */
    public static @Nullable BoundSearch eager(JoinSpec spec, int lookup, OperatorContext context) {
        return spec.lookup(lookup).bounds() == null ? null : new BoundSearch(spec, lookup, true, context);
    }

    public long indexBytes(long rows) {
        return bounds.indexBytes(rows);
    }

    /** Narrows from {@code start} towards {@code end}. It stops early, after at least one master, if it has found many rows. */
    public Narrowed narrow(Batch master, int start, int end, Matches candidates) {
        int few = Math.min(FEW_ROWS, context.batchRows());
        int first = start;
        while (first < end && candidates.count(first) <= few) {
            first++;
        }
        BoundValues.Limits asked = first == end ? null : limitsOf(master);
        if (asked == null) {
            return new Narrowed(candidates, end, false);
        }
        if (candidates.rows().marks() != marks) {
            marks = candidates.rows().marks();
            groups = new Group[candidates.order() == null ? marks.length : candidates.order().length];
        }
        int[] from = new int[master.size()];
        int[] to = new int[master.size()];
        long most = JoinFlow.mostPairs(context);
        boolean meet = bounds.complete();
        int row = start;
        for (foundCount = 0; row < end && foundCount <= most; row++) {
            from[row] = foundCount;
            if (candidates.count(row) <= few || !groupOf(candidates, row).search(asked, row)) {
                meet &= candidates.count(row) == 0;
                for (int position = candidates.from()[row];
                        position < candidates.to()[row];
                        position++) {
                    addFound(candidates.row(position));
                }
            }
            to[row] = foundCount;
        }
        return new Narrowed(new Matches(candidates.rows(), from, to, Arrays.copyOf(found, foundCount)), row, meet);
    }

    private BoundValues.@Nullable Limits limitsOf(Batch master) {
        if (master != limited) {
            limited = master;
            limits = values.limits(master);
        }
        return limits;
    }

    private Group groupOf(Matches candidates, int master) {
        int first = candidates.from()[master];
        Group group = groups[first];
        if (group == null) {
            group = new Group(candidates.rows(), candidates.order(), first, candidates.count(master));
            groups[first] = group;
        }
        return group;
    }

    private void addFound(int value) {
        found = foundCount < found.length ? found : Arrays.copyOf(found, Bytes.grown(found.length, foundCount + 1L));
        found[foundCount++] = value;
    }

    /** The candidates of one key. Their places count from its first position. */
    private final class Group {
        private final LookupRows rows;
        private final int @Nullable [] order;
        private final int first;
        private final int size;
        private final IntConsumer discard = this::discard;
        private long asksUntilIndex;
        private @Nullable GroupIndex index;

        Group(LookupRows rows, int @Nullable [] order, int first, int size) {
            this.rows = rows;
            this.order = order;
            this.first = first;
            this.size = size;
            this.asksUntilIndex = eager ? 0 : TRIES_PER_INDEX + context.batchRows() / 8 / size;
        }

        /** Adds the rows that the master may match to those found. False if there is no index to find them by. */
        boolean search(BoundValues.Limits asked, int master) {
            if (asksUntilIndex-- == 0) {
                int[] members = new int[size];
                Arrays.setAll(members, this::row);
                index = values.index(rows.batch(), members, wantsLast);
            }
            if (index == null) {
                return false;
            }
            if (wantsOne) {
                int best = index.best(asked, master, discard);
                if (best >= 0) {
                    addFound(best);
                }
            } else {
                int start = foundCount;
                index.all(asked, master, BoundSearch.this::addFound);
                Arrays.sort(found, start, foundCount);
                for (int i = start; i < foundCount; i++) {
                    found[i] = row(found[i]);
                }
            }
            return true;
        }

        /** The best row is marked so too, until the selector marks it as used. */
        private void discard(int row) {
            if (rows.marks()[row] == LookupRows.UNUSED) {
                rows.marks()[row] = LookupRows.DISCARDED;
            }
        }

        private int row(int place) {
            return order == null ? first + place : order[first + place];
        }
    }
}
