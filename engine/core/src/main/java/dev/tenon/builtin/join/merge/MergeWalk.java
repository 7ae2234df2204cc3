package dev.tenon.builtin.join.merge;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.join.match.BoundSearch;
import dev.tenon.builtin.join.match.JoinFlow;
import dev.tenon.builtin.join.match.LoneRows;
import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.builtin.join.match.MatchBlock;
import dev.tenon.builtin.join.match.Matches;
import dev.tenon.component.Feed;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.key.Keys;
import dev.tenon.data.spill.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Walks through a sorted master and sorted lookups side by side. Each lookup has been read up to some key, and the
 * least of those keys is the <em>frontier</em>. A master before the frontier has all its candidates in the buffers and
 * can be joined; at the frontier, the lookup that lags must be read further.
 */
public final class MergeWalk {
    /** The sorted master. */
    public interface Master {
        Feed feed();

        /** Called once for each batch, in order. */
        Keys check(Batch batch);

        /** The step to take when the feed has nothing yet. */
        Step await();
    }

    /** One sorted lookup. */
    public interface SortedLookup extends Master {
        Keys keys(Batch batch);

        /** No rows, with the feed's fields. */
        Batch empty();

        /**
         * Drops the rows that lose to another row of their key under {@code slaveDuplicates}. The batch may start with
         * rows that an earlier call kept, since a key can continue in the next batch.
         */
        Batch dropDuplicates(Batch batch);

        /**
         * Takes rows that no further master can match, and returns those that a full outer join must send on without a
         * master.
         */
        int[] retire(LookupRows rows, int from, int to);

        /** A search for keys that overflow; null if their rows are to be tried one by one. */
        default @Nullable BoundSearch newSearch() {
            return null;
        }
    }

    /** A place in the order of keys. */
    private record Bound(Keys keys, int row) {
        boolean isBefore(@Nullable Bound other) {
            return other == null || keys.compare(row, other.keys, other.row) < 0;
        }

        /** Null stands for the end of all keys. */
        static @Nullable Bound least(@Nullable Bound a, @Nullable Bound b) {
            return a == null || (b != null && b.isBefore(a)) ? b : a;
        }
    }

    private final Master source;
    private final List<? extends SortedLookup> sides;
    private final List<LookupBuffer> buffers = new ArrayList<>();
    private final JoinFlow flow;
    private final boolean nullsMatch;
    private final OperatorContext context;
    private final Spool spool;
    private @Nullable Batch master;
    private @Nullable Keys keys;
    private int position;

    public MergeWalk(
            Master source,
            List<? extends SortedLookup> sides,
            JoinFlow flow,
            boolean nullsMatch,
            OperatorContext context) {
        this.source = source;
        this.sides = sides;
        this.flow = flow;
        this.nullsMatch = nullsMatch;
        this.context = context;
        this.spool = context.newSpool();
        sides.forEach(side -> buffers.add(new LookupBuffer(side, spool, context)));
    }

    public long bytesSpilled() {
        return spool.bytesSpilled();
    }

    /** Gives {@link Step#DONE} once every row of every input has been joined or counted, and sent on. */
    public Step step() throws IOException {
        if (flow.advance()) {
            return Step.AGAIN;
        }
        // Finds the frontier, and as "large" the least key whose rows have overflowed to the spool.
        Bound frontier = null;
        Bound large = null;
        int lagging = -1;
        for (int k = 0; k < buffers.size(); k++) {
            LookupBuffer buffer = buffers.get(k);
            if (!buffer.isOpen()) {
                return refill(k);
            }
            Bound last = new Bound(buffer.keys(), buffer.keys().size() - 1);
            if (!buffer.hasEnded() && last.isBefore(frontier)) {
                frontier = last;
                lagging = k;
            }
            large = buffer.overflow().isEmpty() ? large : Bound.least(large, first(buffer));
        }
        if (master == null || position == master.size()) {
            master = source.feed().poll();
            keys = master == null ? null : source.check(master);
            position = 0;
            if (master == null && !source.feed().ended()) {
                return source.await();
            }
        }
        Bound next = keys == null ? null : new Bound(keys, position);
        // No master that is still to come has a key before this bound, so the lookup rows before it can be retired.
        Bound settled = Bound.least(next, frontier);
        MatchBlock lone = withRetired(flow.emptyBlock(), Bound.least(settled, large));
        if (lone.hasNext()) {
            flow.combine(lone);
        } else if (large != null && large.isBefore(settled)) {
            retireOverflow(large);
        } else if (frontier != null && (next == null || !next.isBefore(frontier))) {
            return refill(lagging);
        } else if (next == null) {
            return Step.DONE;
        } else if (next.isBefore(large)) {
            joinBefore(requireNonNull(master), next.keys, Bound.least(frontier, large));
        } else {
            joinLarge(requireNonNull(master), next);
        }
        return Step.AGAIN;
    }

    private Step refill(int k) {
        return buffers.get(k).refill() ? Step.AGAIN : sides.get(k).await();
    }

    private static Bound first(LookupBuffer buffer) {
        return new Bound(buffer.keys(), buffer.position());
    }

    private static boolean overflowsAt(LookupBuffer buffer, Bound key) {
        return !buffer.overflow().isEmpty() && !key.isBefore(first(buffer));
    }

    /** Retires the next rows of a key that has overflowed. They go lookup by lookup, as they would have in memory. */
    private void retireOverflow(Bound key) {
        for (int k = 0; k < buffers.size(); k++) {
            LookupBuffer buffer = buffers.get(k);
            if (overflowsAt(buffer, key)) {
                LookupRows piece = buffer.takeOverflow();
                retireAlone(k, piece, 0, piece.marks().length);
                return;
            }
            int end = buffer.keys().firstAfter(buffer.position(), key.keys, key.row);
            if (end > buffer.position()) {
                retireAlone(k, buffer.rows(), buffer.position(), end);
                buffer.moveTo(end);
                return;
            }
        }
    }

    private void retireAlone(int k, LookupRows rows, int from, int to) {
        int[] lone = sides.get(k).retire(rows, from, to);
        flow.combine(LoneRows.among(flow.emptyBlock(), null, List.of(new LoneRows.Of(k, rows, lone, null))));
    }

    /**
     * Retires the lookup rows before the bound. In a full outer join, the unused ones are merged into the block in key
     * order.
     */
    private MatchBlock withRetired(MatchBlock block, @Nullable Bound bound) {
        List<LoneRows.Of> lone = new ArrayList<>();
        for (int k = 0; k < buffers.size(); k++) {
            LookupBuffer buffer = buffers.get(k);
            int end = bound == null
                    ? buffer.keys().size()
                    : buffer.keys().firstNotBefore(buffer.position(), bound.keys, bound.row);
            if (end > buffer.position()) {
                lone.add(new LoneRows.Of(
                        k, buffer.rows(), sides.get(k).retire(buffer.rows(), buffer.position(), end), buffer.keys()));
                buffer.moveTo(end);
            }
        }
        return LoneRows.among(block, keys, lone);
    }

    private void joinBefore(Batch batch, Keys batchKeys, @Nullable Bound bound) {
        int end = bound == null ? batch.size() : batchKeys.firstNotBefore(position, bound.keys, bound.row);
        Matches[] candidates = new Matches[buffers.size()];
        for (int k = 0; k < candidates.length; k++) {
            candidates[k] = candidates(buffers.get(k), batchKeys, end);
        }
        JoinFlow.Selected selected = flow.selectSome(batch, position, end, candidates);
        position = selected.end();
        flow.combine(withRetired(
                selected.block(), Bound.least(bound, new Bound(batchKeys, Math.min(position, batch.size() - 1)))));
    }

    private Matches candidates(LookupBuffer buffer, Keys batchKeys, int end) {
        Matches candidates = Matches.none(buffer.rows(), batchKeys.size());
        Keys own = buffer.keys();
        int from = buffer.position();
        int to = from;
        for (int row = position; row < end; row++) {
            if (row == position || batchKeys.compare(row, batchKeys, row - 1) != 0) {
                from = own.firstNotBefore(to, batchKeys, row);
                to = batchKeys.hasNull(row) && !nullsMatch ? from : own.firstAfter(from, batchKeys, row);
            }
            candidates.from()[row] = from;
            candidates.to()[row] = to;
        }
        return candidates;
    }

    /** Joins at least one master whose key has overflowed in some lookup. */
    private void joinLarge(Batch batch, Bound key) {
        boolean canMatch = nullsMatch || !key.keys.hasNull(key.row);
        List<LookupBuffer> overflowing = canMatch
                ? buffers.stream().filter(buffer -> overflowsAt(buffer, key)).toList()
                : List.of();
        if (overflowing.stream().anyMatch(LookupBuffer::gatherOverflow)) {
            return;
        }
        List<List<Matches>> candidates = new ArrayList<>();
        for (LookupBuffer buffer : buffers) {
            List<Matches> pieces = new ArrayList<>();
            if (overflowing.contains(buffer)) {
                buffer.overflow().forEach(piece -> pieces.add(Matches.range(piece, 0, piece.marks().length)));
            }
            int from = buffer.position();
            pieces.add(Matches.range(
                    buffer.rows(), from, canMatch ? buffer.keys().firstAfter(from, key.keys, key.row) : from));
            candidates.add(pieces);
        }
        boolean searchable = canMatch && overflowing.stream().allMatch(buffer -> buffer.search() != null);
        if (!searchable || !joinBySearch(batch, key.keys, candidates)) {
            flow.joinLarge(batch.slice(position, position + 1), candidates);
            position++;
        }
    }

    /** Joins some masters of the next key by searching the pieces. False if the first has too many matches for that. */
    private boolean joinBySearch(Batch batch, Keys batchKeys, List<List<Matches>> pieces) {
        int end = batchKeys.firstAfter(position, batchKeys, position);
        Map<Integer, OverflowSearch> searches = new HashMap<>();
        for (int k = 0; k < buffers.size(); k++) {
            if (pieces.get(k).size() > 1) {
                OverflowSearch search = new OverflowSearch(
                        requireNonNull(buffers.get(k).search()), pieces.get(k), batch, position, end, context);
                if (!search.fits()) {
                    return false;
                }
                searches.put(k, search);
                end = search.end();
            }
        }
        Matches[] candidates = new Matches[buffers.size()];
        for (int k = 0; k < candidates.length; k++) {
            OverflowSearch search = searches.get(k);
            candidates[k] = search == null
                    ? candidates(buffers.get(k), batchKeys, end)
                    : search.copy(end, sides.get(k).empty());
        }
        JoinFlow.Selected selected = flow.selectSome(batch, position, end, candidates);
        searches.values().forEach(OverflowSearch::returnMarks);
        position = selected.end();
        flow.combine(selected.block());
        return true;
    }
}
