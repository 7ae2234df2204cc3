package dev.tenon.builtin.compare;

import dev.tenon.builtin.sort.Sorter;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes the rows as their outcomes are decided, counts them, and in the end sends them on in input order. */
final class Results {
    private final CompareSpec spec;
    private final OperatorContext context;
    private final List<FieldAccount> accounts;
    private final List<Sorter> outputs;
    private final long[] counts = new long[Outcome.values().length];
    private int draining;

    Results(CompareSpec spec, OperatorContext context) {
        this.spec = spec;
        this.context = context;
        this.accounts = spec.fields().stream()
                .map(field -> new FieldAccount(field, spec, context.explains()))
                .toList();
        this.outputs = Stream.of(Outcome.values())
                .map(outcome -> Sorter.byLastField(context))
                .toList();
    }

    void same(Batch lefts, Batch rights) {
        addUp(Outcome.SAME, lefts, 0);
        addUp(Outcome.SAME, rights, 1);
        keep(Outcome.SAME, lefts);
    }

    void changed(Batch lefts, Batch rights) {
        addUp(Outcome.CHANGED, lefts, 0);
        addUp(Outcome.CHANGED, rights, 1);
        List<Column> columns = new ArrayList<>();
        for (Batch side : List.of(lefts, rights)) {
            IntStream.range(0, side.width() - 1).forEach(field -> columns.add(side.column(field)));
        }
        columns.add(differences(lefts, rights));
        columns.add(lefts.column(lefts.width() - 1));
        keep(Outcome.CHANGED, new Batch(lefts.size(), columns.toArray(Column[]::new)));
    }

    void lone(Batch rows, int side) {
        addUp(Outcome.only(side), rows, side);
        keep(Outcome.only(side), rows);
    }

    /** One step of sending the rows on, an output at a time; {@link Step#DONE} after the last. */
    Step drain() {
        for (; draining < outputs.size(); draining++) {
            Step step = outputs.get(draining).drain(rows -> context.emit(draining, rows.withoutLast()));
            if (step != Step.DONE) {
                return step;
            }
        }
        return Step.DONE;
    }

    CompareReport report(long spilledInRounds) {
        return new CompareReport(
                counts[Outcome.SAME.output()],
                counts[Outcome.CHANGED.output()],
                counts[Outcome.ONLY_LEFT.output()],
                counts[Outcome.ONLY_RIGHT.output()],
                accounts.stream().map(FieldAccount::differences).toList(),
                accounts.stream().flatMap(account -> account.totals().stream()).toList(),
                spec.notCompared(0),
                spec.notCompared(1),
                spilledInRounds
                        + outputs.stream().mapToLong(Sorter::bytesSpilled).sum());
    }

    private Column differences(Batch lefts, Batch rights) {
        List<BitSet> differing =
                accounts.stream().map(account -> account.compare(lefts, rights)).toList();
        BytesColumnBuilder texts = new BytesColumnBuilder(lefts.size(), 8 * lefts.size());
        for (int row = 0; row < lefts.size(); row++) {
            StringJoiner names = new StringJoiner(";");
            for (int field = 0; field < differing.size(); field++) {
                if (differing.get(field).get(row)) {
                    names.add(spec.fields().get(field).name());
                }
            }
            texts.add(names.toString());
        }
        return texts.build();
    }

    private void addUp(Outcome outcome, Batch rows, int side) {
        accounts.forEach(account -> account.addUp(outcome, rows, side));
    }

    private void keep(Outcome outcome, Batch rows) {
        int output = outcome.output();
        counts[output] += rows.size();
        if (context.takesRows(output)) {
            outputs.get(output).add(rows);
        } else {
            context.losses().unconnected(output, rows.size());
        }
    }
}
