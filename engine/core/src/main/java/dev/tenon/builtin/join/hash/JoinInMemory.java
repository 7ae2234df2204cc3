package dev.tenon.builtin.join.hash;

import dev.tenon.builtin.join.match.JoinFlow;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.builtin.join.match.Matches;
import dev.tenon.component.Feed;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.spill.Spool;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;

/** Indexes the lookups and probes them with the master's batches, both on all cores. */
final class JoinInMemory implements Operator {
    private record Probed(Batch master, Matches[] candidates) {}

    private final JoinSpec spec;
    private final JoinFlow flow;
    private final OperatorContext context;
    private final List<IndexedLookup> lookups = new ArrayList<>();
    private final Queue<Probed> probed = new ArrayDeque<>();
    private int probing;
    private int position;
    private int retiring;
    private int retired;

    JoinInMemory(JoinSpec spec, JoinFlow flow, List<List<Spool.Kept>> loaded, OperatorContext context) {
        this.spec = spec;
        this.flow = flow;
        this.context = context;
        for (int index = 0; index < loaded.size(); index++) {
            int k = index;
            context.fork(
                    () -> IndexedLookup.of(
                            spec,
                            k,
                            loaded.get(k).isEmpty()
                                    ? Batch.ofNulls(spec.inputs().get(k + 1), 0)
                                    : Batch.concat(loaded.get(k).stream()
                                            .map(Spool.Kept::take)
                                            .toList())),
                    lookups::add);
        }
    }

    @Override
    public Step step() throws IOException {
        if (lookups.size() < spec.lookups().size()) {
            return Step.AFTER_FORKS;
        }
        if (flow.advance()) {
            return Step.AGAIN;
        }
        Probed next = probed.peek();
        if (next != null) {
            join(next);
            return Step.AGAIN;
        }
        Feed input = context.input(0);
        Batch master = input.poll();
        if (master != null) {
            probe(master);
            return Step.AGAIN;
        }
        return !input.ended() ? Step.needs(0) : probing > 0 ? Step.AFTER_FORKS : retire();
    }

    private void probe(Batch master) {
        probing++;
        context.fork(
                () -> {
                    Matches[] candidates = new Matches[lookups.size()];
                    Arrays.setAll(
                            candidates,
                            k -> lookups.get(k).find(spec.lookup(k).masterKey().encode(master)));
                    return new Probed(master, candidates);
                },
                found -> {
                    probing--;
                    probed.add(found);
                });
    }

    private void join(Probed next) throws IOException {
        JoinFlow.Selected selected = flow.selectSome(next.master, position, next.master.size(), next.candidates);
        flow.combine(selected.block());
        position = selected.end() % next.master.size();
        if (position == 0) {
            probed.remove();
        }
        flow.advance();
    }

    /** After the last master: counts the next stretch of lookup rows, and sends on those that matched nothing. */
    private Step retire() {
        if (retiring == lookups.size()) {
            return flow.finish();
        }
        LookupRows rows = lookups.get(retiring).rows();
        int size = rows.marks().length;
        int end = flow.needsUnusedRows(retiring) ? Math.min(size, retired + context.batchRows()) : size;
        flow.retireAlone(retiring, rows, retired, end);
        retired = end == size ? 0 : end;
        retiring += end == size ? 1 : 0;
        return Step.AGAIN;
    }

    @Override
    public JoinReport report() {
        // A run that ended early has not counted all lookup rows yet, so the rest are counted as used or unused so far.
        for (int k = retiring; k < lookups.size(); k++) {
            byte[] marks = lookups.get(k).rows().marks();
            flow.count(k, marks, k == retiring ? retired : 0, marks.length);
        }
        return flow.report(0);
    }
}
