package dev.tenon.builtin.join.merge;

import dev.tenon.builtin.join.match.BoundSearch;
import dev.tenon.builtin.join.match.JoinFlow;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.component.Feed;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import dev.tenon.data.key.OrderCheck;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins sorted inputs in constant memory, and checks their order to the end. With no key fields it is a cross join. */
public final class MergeJoinOperator implements Operator {
    private final JoinSpec spec;
    private final OperatorContext context;
    private final JoinFlow flow;
    private final List<Lookup> lookups;
    private final MergeWalk walk;

    public MergeJoinOperator(JoinSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.flow = new JoinFlow(spec, context);
        KeyEncoder masterKey = spec.lookups().isEmpty()
                ? KeyCodec.encoder(spec.inputs().get(0), List.of(), Set.of())
                : spec.lookup(0).masterKey();
        this.lookups =
                IntStream.range(0, spec.lookups().size()).mapToObj(Lookup::new).toList();
        this.walk = new MergeWalk(new Input(0, masterKey), lookups, flow, spec.nullsMatch(), context);
    }

    @Override
    public Step step() throws IOException {
        Step step = walk.step();
        return step == Step.DONE ? flow.finish() : step;
    }

    @Override
    public JoinReport report() {
        return flow.report(walk.bytesSpilled()
                + lookups.stream().mapToLong(Lookup::bytesSpilled).sum());
    }

    private class Input implements MergeWalk.Master {
        private final int port;
        private final OrderCheck order;

        Input(int port, KeyEncoder key) {
            this.port = port;
            this.order = new OrderCheck(key, "input port " + port);
        }

        @Override
        public Feed feed() {
            return context.input(port);
        }

        @Override
        public Keys check(Batch batch) {
            return order.check(batch);
        }

        @Override
        public Step await() {
            return Step.needs(port);
        }
    }

    private final class Lookup extends Input implements MergeWalk.SortedLookup {
        private final int index;
        private final @Nullable OrderedGroups ordered;

        Lookup(int index) {
            super(index + 1, spec.lookup(index).key());
            JoinSpec.Lookup lookup = spec.lookup(index);
            this.index = index;
            this.ordered = lookup.order() == null
                    ? null
                    : new OrderedGroups(
                            index + 1, this::checkAsRead, lookup.key().followedBy(lookup.order()), context);
        }

        @Override
        public Feed feed() {
            return ordered == null ? super.feed() : ordered;
        }

        @Override
        public Step await() {
            return ordered == null ? super.await() : ordered.await();
        }

        /** Rows that are put in order were checked before that, since sorting would hide their disorder. */
        @Override
        public Keys check(Batch batch) {
            return ordered == null ? checkAsRead(batch) : keys(batch);
        }

        @Override
        public @Nullable BoundSearch newSearch() {
            return BoundSearch.eager(spec, index, context);
        }

        long bytesSpilled() {
            return ordered == null ? 0 : ordered.bytesSpilled();
        }

        private Keys checkAsRead(Batch batch) {
            flow.sawLookup(index, batch);
            return super.check(batch);
        }

        @Override
        public Keys keys(Batch batch) {
            return spec.lookup(index).key().encode(batch);
        }

        @Override
        public Batch empty() {
            return Batch.ofNulls(spec.inputs().get(index + 1), 0);
        }

        @Override
        public Batch dropDuplicates(Batch batch) {
            if (!spec.dropsDuplicatesOnLoad(index)) {
                return batch;
            }
            Keys keys = keys(batch);
            int[] kept = new int[batch.size()];
            int count = 0;
            for (int row = 0; row < batch.size(); row++) {
                if (row == 0 || (keys.hasNull(row) && !spec.nullsMatch()) || keys.compare(row, keys, row - 1) != 0) {
                    kept[count++] = row;
                } else if (spec.expect() != JoinSpec.Expect.ANY) {
                    throw spec.repeatedKey(index, batch, row);
                } else if (spec.duplicates() == JoinSpec.Duplicates.LAST) {
                    kept[count - 1] = row;
                }
            }
            flow.countDiscarded(index, (long) batch.size() - count);
            return count == batch.size() ? batch : batch.gather(kept, count);
        }

        @Override
        public int[] retire(LookupRows rows, int from, int to) {
            return flow.retire(index, rows, from, to);
        }
    }
}
