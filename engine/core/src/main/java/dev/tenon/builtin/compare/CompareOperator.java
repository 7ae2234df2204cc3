package dev.tenon.builtin.compare;

import dev.tenon.component.InputsAsTheyCome;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.LongColumn;
import dev.tenon.data.key.Keys;
import java.util.ArrayList;
import java.util.List;

/**
 * Numbers the rows of both sides and pairs them in rounds: first those that are exactly equal, then those that are equal
 * within the tolerance, and then whatever has the same key. Each round sorts what the one before has left over, so the
 * result depends neither on the memory nor on the threads.
 */
final class CompareOperator implements Operator {
    private final CompareSpec spec;
    private final InputsAsTheyCome inputs;
    private final Results results;
    private final List<Round> rounds = new ArrayList<>();
    private final long[] records = new long[2];
    private int round;

    CompareOperator(CompareSpec spec, OperatorContext context) {
        this.spec = spec;
        this.inputs = new InputsAsTheyCome(context, 2, this::accept);
        this.results = new Results(spec, context);
        // The rounds are made from the last to the first, since each hands its leftovers to the next.
        rounds.add(new InOrderRound(spec.keys(), results::changed, results::lone, context));
        if (!spec.looseFields().isEmpty()) {
            rounds.add(0, new NearRound(spec, results::same, rounds.get(0)::add, context));
        }
        rounds.add(0, new InOrderRound(spec.keysWith(field -> true), results::same, rounds.get(0)::add, context));
    }

    @Override
    public Step step() {
        Step reading = inputs.step();
        if (reading != Step.DONE) {
            return reading;
        }
        for (; round < rounds.size(); round++) {
            Step step = rounds.get(round).step();
            if (step != Step.DONE) {
                return step;
            }
        }
        return results.drain();
    }

    @Override
    public CompareReport report() {
        return results.report(rounds.stream().mapToLong(Round::bytesSpilled).sum());
    }

    private void accept(Batch batch, int side) {
        Batch rows = batch.with(LongColumn.counting(records[side], batch.size()));
        records[side] += batch.size();
        if (!spec.nullsMatch()) {
            Keys keys = spec.keys().get(side).encode(rows);
            RowList keyless = new RowList(rows);
            RowList keyed = new RowList(rows);
            for (int row = 0; row < rows.size(); row++) {
                (keys.hasNull(row) ? keyless : keyed).add(row);
            }
            results.lone(keyless.gather(), side);
            rows = keyed.gather();
        }
        rounds.get(0).add(rows, side);
    }
}
