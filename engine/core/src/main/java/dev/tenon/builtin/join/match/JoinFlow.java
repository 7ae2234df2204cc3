package dev.tenon.builtin.join.match;

import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What all joins do once candidates are found: apply conditions, choose among duplicates, run the transform and count.
 * A candidate is a lookup row with the master's key; it becomes a match if it also passes the condition and
 * {@code slaveDuplicates}.
 *
 * <p>The operator hands over masters with their candidates through {@link #select} and {@link #combine}. It
 * <em>retires</em> lookup rows once no further master can match them. After each of these it calls {@link #advance}
 * until that returns false.
 */
public final class JoinFlow {
    /** The pairs that one step tries against a condition, in batches. */
    private static final int PAIR_BATCHES = 16;

    /** The masters up to {@code end}, with their matches. */
    public record Selected(MatchBlock block, int end) {}

    private final JoinSpec spec;
    private final OperatorContext context;
    private final JoinTransform.Running transform;
    private final MatchSelector[] selectors;
    private final @Nullable BoundSearch[] searches;
    private final JoinLedger ledger;
    private final boolean anyInner;
    private Iterator<MatchBlock> blocks = Collections.emptyIterator();
    private @Nullable MatchBlock block;

    public JoinFlow(JoinSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.transform = spec.transform().start(context, spec.ports().joined());
        this.selectors = IntStream.range(0, spec.lookups().size())
                .mapToObj(k -> new MatchSelector(spec, k, context))
                .toArray(MatchSelector[]::new);
        this.searches = new BoundSearch[selectors.length];
        for (int k = 0; k < searches.length; k++) {
            searches[k] = BoundSearch.onDemand(spec, k, context);
        }
        this.ledger = new JoinLedger(spec, context);
        this.anyInner = spec.lookups().stream().anyMatch(lookup -> lookup.type() == JoinSpec.Type.INNER);
    }

    /** Sends on the next joined records. False if there are none. */
    public boolean advance() throws IOException {
        while (block == null || !block.hasNext()) {
            block = blocks.hasNext() ? blocks.next() : null;
            if (block == null) {
                return false;
            }
        }
        transform.emit(block.next(context.batchRows()));
        return true;
    }

    /**
     * Decides which candidates of these masters are matches. Sends the masters that the join drops to the unmatched
     * output, and returns the others for {@link #combine}.
     */
    public MatchBlock select(Batch master, int start, int end, Matches[] candidates) {
        return select(master, start, end, candidates, new BitSet());
    }

    /** As {@link #select}, but it searches where it can, and stops after as many masters as take bounded time. */
    public Selected selectSome(Batch master, int start, int end, Matches[] candidates) {
        Matches[] narrowed = candidates.clone();
        BitSet meetCondition = new BitSet();
        int stop = end;
        for (int k = 0; k < candidates.length; k++) {
            BoundSearch search = searches[k];
            if (search != null) {
                BoundSearch.Narrowed found = search.narrow(master, start, stop, candidates[k]);
                narrowed[k] = found.candidates();
                meetCondition.set(k, found.meetCondition());
                stop = found.end();
            }
            if (spec.lookup(k).condition() != null && !meetCondition.get(k)) {
                stop = endOfPairs(start, stop, narrowed[k]);
            }
        }
        return new Selected(select(master, start, stop, narrowed, meetCondition), stop);
    }

    /** About how many pairs of a master and a lookup row one step deals with. */
    public static long mostPairs(OperatorContext context) {
        return (long) PAIR_BATCHES * context.batchRows();
    }

    private int endOfPairs(int start, int end, Matches candidates) {
        long most = mostPairs(context);
        int row = start;
        for (long pairs = 0; row < end && pairs <= most; row++) {
            pairs += candidates.count(row);
        }
        return row;
    }

    private MatchBlock select(Batch master, int start, int end, Matches[] candidates, BitSet meetCondition) {
        Matches[] matches = new Matches[candidates.length];
        for (int k = 0; k < matches.length; k++) {
            matches[k] = selectors[k].select(master, start, end, candidates[k], meetCondition.get(k));
            ledger.multiplied(k, master, start, end, matches[k]::count);
        }
        return admit(master, start, end, matches);
    }

    /** Joins one master whose candidates lie in several pieces. */
    public void joinLarge(Batch master, List<List<Matches>> candidates) {
        List<List<Matches>> pieces = new ArrayList<>();
        for (int k = 0; k < selectors.length; k++) {
            List<Matches> own = selectors[k].select(master, candidates.get(k));
            ledger.multiplied(
                    k,
                    master,
                    0,
                    1,
                    row -> own.stream().mapToLong(piece -> piece.count(0)).sum());
            pieces.add(own);
        }
        if (admit(master, 0, 1, pieces.stream().map(own -> own.get(0)).toArray(Matches[]::new))
                .hasNext()) {
            blocks = new LargeGroup(master, pieces);
        }
    }

    public void combine(MatchBlock next) {
        block = next;
    }

    /** A block without masters, to which a full outer join can add {@link LoneRows}. */
    public MatchBlock emptyBlock() {
        Matches[] none = new Matches[selectors.length];
        Arrays.setAll(
                none,
                k -> Matches.none(LookupRows.of(Batch.ofNulls(spec.inputs().get(k + 1), 0)), 0));
        return new MatchBlock(Batch.ofNulls(spec.inputs().get(0), 0), new int[0], 0, none);
    }

    /** Call it with each batch of a lookup as it is read. */
    public void sawLookup(int k, Batch rows) {
        ledger.sawLookup(k, rows);
    }

    /** Whether {@link #retire} looks at this lookup's rows, and not only at their marks. */
    public boolean needsUnusedRows(int k) {
        return spec.lookup(k).type() == JoinSpec.Type.FULL_OUTER
                || context.takesRows(spec.ports().firstUnused() + k);
    }

    /**
     * Counts lookup rows that no further master can match, and sends the unused ones to their output. In a full outer
     * join it returns those rows, which must also come out as joined records without a master.
     */
    public int[] retire(int k, LookupRows rows, int from, int to) {
        count(k, rows.marks(), from, to);
        int[] unused = needsUnusedRows(k)
                ? IntStream.range(from, to)
                        .filter(row -> rows.marks()[row] == LookupRows.UNUSED)
                        .toArray()
                : new int[0];
        send(spec.ports().firstUnused() + k, k + 1, rows.source(), unused, unused.length);
        return spec.lookup(k).type() == JoinSpec.Type.FULL_OUTER ? unused : new int[0];
    }

    /** As {@link #retire}, and queues the rows that it returns as the next joined records. */
    public void retireAlone(int k, LookupRows rows, int from, int to) {
        combine(LoneRows.among(emptyBlock(), null, List.of(new LoneRows.Of(k, rows, retire(k, rows, from, to), null))));
    }

    /** Accounts for lookup rows without sending any on. */
    public void count(int k, byte[] marks, int from, int to) {
        ledger.countLookups(k, marks, from, to);
    }

    public void countDiscarded(int k, long rows) {
        ledger.countLookups(k, LookupRows.DISCARDED, rows);
    }

    /** Call it once, after the last row. */
    public Step finish() {
        transform.finish();
        ledger.requireMatchRate();
        return Step.DONE;
    }

    public JoinReport report(long spilledBytes) {
        return ledger.report(!context.isCancelled(), spilledBytes);
    }

    private MatchBlock admit(Batch master, int start, int end, Matches[] matches) {
        boolean[] lacking = new boolean[end - start];
        int[] missed = new int[end - start];
        for (int k = 0; k < matches.length; k++) {
            int count = 0;
            for (int row = start; row < end; row++) {
                // Collects the masters without a match. The row is always written, and kept only if the count moves on:
                // a branch here would often be mispredicted. The shift gives 1 exactly if there are no matches.
                missed[count] = row;
                count += (matches[k].count(row) - 1) >>> 31;
            }
            ledger.missed(k, master, missed, count);
            for (int i = 0; i < count && (!anyInner || spec.lookup(k).type() == JoinSpec.Type.INNER); i++) {
                lacking[missed[i] - start] = true;
            }
        }
        int[] entries = new int[end - start];
        int kept = 0;
        int lacked = 0;
        for (int row = start; row < end; row++) {
            int lacks = lacking[row - start] ? 1 : 0;
            // Without a branch again: the row is written to both lists, and stays in the one whose count moves on.
            entries[kept] = row;
            missed[lacked] = row;
            kept += anyInner ? 1 - lacks : 1;
            lacked += lacks;
        }
        ledger.countMasters((long) end - start - lacked, lacked);
        if (anyInner && !context.takesRows(spec.ports().unmatched())) {
            context.losses().unconnected(spec.ports().unmatched(), lacked);
        }
        send(spec.ports().unmatched(), 0, () -> master, missed, anyInner ? lacked : 0);
        return new MatchBlock(master, entries, kept, matches);
    }

    /** Sends rows of an input on unchanged, without any fields that the operator has added. */
    private void send(int output, int input, Supplier<Batch> source, int[] rows, int count) {
        if (count > 0 && context.takesRows(output)) {
            context.emit(
                    output,
                    source.get()
                            .project(IntStream.range(0, spec.inputs().get(input).size())
                                    .toArray())
                            .gather(rows, count));
        }
    }
}
