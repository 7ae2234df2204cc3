package dev.tenon.builtin.join.hash;

import dev.tenon.builtin.join.match.JoinFlow;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.builtin.join.merge.MergeWalk;
import dev.tenon.component.Feed;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.LongColumn;
import dev.tenon.data.key.Keys;
import dev.tenon.data.spill.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hash join whose lookups do not fit in memory. The master rows are numbered and wait in a spool. Each
 * {@link SpilledLookup} finds which of its rows go with which master number, and sorts those pairs by that number. A
 * merge join on the numbers then gives the same records, in the same order, as a join in memory.
 */
final class JoinOnDisk implements Operator, MergeWalk.Master {
    private enum Stage {
        SPREAD_LOOKUPS,
        SPREAD_MASTER,
        AWAIT_SPREAD,
        PAIR,
        MERGE,
        RETIRE
    }

    private final JoinFlow flow;
    private final OperatorContext context;
    private final Spool spool;
    private final List<List<Spool.Kept>> loaded;
    private final List<SpilledLookup> lookups = new ArrayList<>();
    private final List<Spool.Kept> master = new ArrayList<>();
    private final MergeWalk walk;
    private Stage stage = Stage.SPREAD_LOOKUPS;
    private Feed masterFeed = Feed.taking(List.of());
    private long masterRows;
    /**
     * Where {@link #nextLoaded} stands: a lookup, and below, a batch of it. The first and the last stage both walk the
     * lookups.
     */
    private int lookup;

    private int piece;
    private int firstRow;

    JoinOnDisk(
            JoinSpec spec,
            JoinFlow flow,
            List<List<Spool.Kept>> loaded,
            long[] bytes,
            Spool spool,
            OperatorContext context) {
        this.flow = flow;
        this.context = context;
        this.spool = spool;
        this.loaded = loaded;
        for (int k = 0; k < loaded.size(); k++) {
            lookups.add(new SpilledLookup(
                    spec, k, loaded.get(k).stream().mapToLong(Spool.Kept::size).sum(), bytes[k], spool, context));
        }
        this.walk = new MergeWalk(this, lookups, flow, false, context);
    }

    @Override
    public Step step() throws IOException {
        return switch (stage) {
            case SPREAD_LOOKUPS -> spreadLookups();
            case SPREAD_MASTER -> spreadMaster();
            case AWAIT_SPREAD -> afterForks(Stage.PAIR);
            case PAIR ->
                lookups.stream().anyMatch(SpilledLookup::joinNextPartition) ? Step.AGAIN : afterForks(Stage.MERGE);
            case MERGE -> {
                Step step = walk.step();
                yield step == Step.DONE ? afterForks(Stage.RETIRE) : step;
            }
            case RETIRE -> flow.advance() ? Step.AGAIN : retire();
        };
    }

    private Step afterForks(Stage next) {
        if (context.hasForks()) {
            return Step.AFTER_FORKS;
        }
        stage = next;
        lookup = 0;
        return Step.AGAIN;
    }

    private Spool.@Nullable Kept nextLoaded() {
        for (; lookup < loaded.size(); lookup++, piece = 0, firstRow = 0) {
            if (piece < loaded.get(lookup).size()) {
                return loaded.get(lookup).get(piece++);
            }
        }
        return null;
    }

    private Step spreadLookups() {
        Spool.Kept kept = nextLoaded();
        if (kept == null) {
            for (SpilledLookup side : lookups) {
                Step step = side.endLookup();
                if (step != Step.DONE) {
                    return step;
                }
            }
            return afterForks(Stage.SPREAD_MASTER);
        }
        lookups.get(lookup).addLookup(flow.needsUnusedRows(lookup) ? kept.get() : kept.take());
        return Step.AGAIN;
    }

    private Step spreadMaster() {
        Batch batch = context.input(0).poll();
        if (batch != null) {
            master.add(spool.keep(batch));
            Column numbers = nextNumbers(batch.size());
            lookups.forEach(side -> side.addMaster(batch, numbers));
        } else if (context.input(0).ended()) {
            lookups.forEach(SpilledLookup::endMaster);
            masterFeed = Feed.taking(master);
            masterRows = 0;
            stage = Stage.AWAIT_SPREAD;
        } else {
            return Step.needs(0);
        }
        return Step.AGAIN;
    }

    private Step retire() {
        Spool.Kept kept = nextLoaded();
        if (kept == null) {
            return flow.finish();
        }
        byte[] marks = Arrays.copyOfRange(lookups.get(lookup).marks(), firstRow, firstRow + kept.size());
        firstRow += kept.size();
        flow.retireAlone(lookup, new LookupRows(kept::get, marks), 0, marks.length);
        return Step.AGAIN;
    }

    private Column nextNumbers(int rows) {
        masterRows += rows;
        return LongColumn.counting(masterRows - rows, rows);
    }

    @Override
    public Feed feed() {
        return masterFeed;
    }

    @Override
    public Keys check(Batch batch) {
        return Keys.of(nextNumbers(batch.size()));
    }

    @Override
    public Step await() {
        return Step.AGAIN;
    }

    @Override
    public JoinReport report() {
        return flow.report(spool.bytesSpilled()
                + walk.bytesSpilled()
                + lookups.stream().mapToLong(SpilledLookup::bytesSpilled).sum());
    }
}
