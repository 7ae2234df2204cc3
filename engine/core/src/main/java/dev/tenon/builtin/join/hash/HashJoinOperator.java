package dev.tenon.builtin.join.hash;

import dev.tenon.builtin.join.bounds.Bounds;
import dev.tenon.builtin.join.match.JoinFlow;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.component.Feed;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.TenonException;
import dev.tenon.data.spill.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads the lookups, then joins the master to them in memory if they fit, and on disk if not. */
public final class HashJoinOperator implements Operator {
    /** The bytes per lookup row that building and holding the index takes, in addition to the row and its key. */
    private static final int INDEX_BYTES = 40;
    /** The largest lookup that is joined in memory. Its batches are concatenated, so each column must fit one array. */
    private static final long MOST_BYTES = 1L << 30;

    private final JoinSpec spec;
    private final boolean endless;
    private final OperatorContext context;
    private final JoinFlow flow;
    private final Spool spool;
    private final List<List<Spool.Kept>> lookups = new ArrayList<>();
    private final long[] rows;
    private final long[] bytes;
    private int loading;
    private @Nullable Operator join;

    /** @param endless whether the master input is endless; a join on disk would have to wait for its end */
    public HashJoinOperator(JoinSpec spec, boolean endless, OperatorContext context) {
        this.spec = spec;
        this.endless = endless;
        this.context = context;
        this.flow = new JoinFlow(spec, context);
        this.spool = context.newSpool();
        this.rows = new long[spec.lookups().size()];
        this.bytes = new long[rows.length];
        spec.lookups().forEach(lookup -> lookups.add(new ArrayList<>()));
    }

    @Override
    public Step step() throws IOException {
        if (join != null) {
            return join.step();
        }
        Feed input = context.input(loading + 1);
        Batch batch = input.poll();
        if (batch != null) {
            flow.sawLookup(loading, batch);
            lookups.get(loading).add(spool.keep(batch));
            rows[loading] += batch.size();
            bytes[loading] += batch.bytesHeld();
        } else if (!input.ended()) {
            return Step.needs(loading + 1);
        } else if (++loading == lookups.size()) {
            join = choose();
        }
        return Step.AGAIN;
    }

    private Operator choose() {
        long needed =
                LongStream.of(bytes).sum() + INDEX_BYTES * LongStream.of(rows).sum();
        for (int k = 0; k < rows.length; k++) {
            Bounds bounds = spec.lookup(k).bounds();
            needed += bounds == null ? 0 : bounds.indexBytes(rows[k]);
        }
        boolean small = LongStream.of(bytes).allMatch(size -> size < MOST_BYTES);
        if (small && spool.bytesSpilled() == 0 && context.newReservation().tryGrow(needed)) {
            return new JoinInMemory(spec, flow, lookups, context);
        }
        if (endless) {
            throw new TenonException("the lookups of an endless master must fit in memory; raise --memory");
        }
        return new JoinOnDisk(spec, flow, lookups, bytes, spool, context);
    }

    @Override
    public @Nullable Object report() {
        return join == null ? flow.report(spool.bytesSpilled()) : join.report();
    }
}
