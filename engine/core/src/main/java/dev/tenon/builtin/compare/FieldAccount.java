package dev.tenon.builtin.compare;

import dev.tenon.data.Batch;
import dev.tenon.data.LongColumn;
import dev.tenon.data.key.Keys;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Compares one field in the changed pairs, and keeps its figures for the report. */
final class FieldAccount {
    private final ComparedField field;
    private final CompareSpec spec;
    private final boolean explains;
    private final boolean addsUp;

    /** For each side, the exact sum of the rows with each outcome. */
    private final BigDecimal[][] sums = new BigDecimal[2][Outcome.values().length];

    private long notFinite;
    private long differing;

    /** The differing pairs that come first on the left side, by their record number there. */
    private final NavigableMap<Long, CompareReport.Example> examples = new TreeMap<>();

    FieldAccount(ComparedField field, CompareSpec spec, boolean explains) {
        this.field = field;
        this.spec = spec;
        this.explains = explains;
        this.addsUp = explains && field.isNumeric();
        for (int side = 0; side < sums.length; side++) {
            Arrays.fill(
                    sums[side],
                    BigDecimal.valueOf(0, Math.max(0, field.field(side).scale())));
        }
    }

    /** The pairs in which this field differs. */
    BitSet compare(Batch lefts, Batch rights) {
        Keys leftValues = field.encoders().get(0).encode(lefts);
        Keys rightValues = field.encoders().get(1).encode(rights);
        boolean loose = field.isLoose(spec.tolerance());
        BitSet pairs = new BitSet();
        for (int row = 0; row < lefts.size(); row++) {
            if (leftValues.compare(row, rightValues, row) != 0
                    && !(loose && field.amount(0, lefts, row).isNear(field.amount(1, rights, row), spec.tolerance()))) {
                pairs.set(row);
                note(lefts, rights, row);
            }
        }
        return pairs;
    }

    void addUp(Outcome outcome, Batch rows, int side) {
        for (int row = 0; addsUp && row < rows.size(); row++) {
            Amount amount = field.amount(side, rows, row);
            sums[side][outcome.output()] = sums[side][outcome.output()].add(amount.value());
            notFinite += amount.kind() == Amount.Kind.FINITE || amount.kind() == Amount.Kind.NULL ? 0 : 1;
        }
    }

    CompareReport.Differences differences() {
        return new CompareReport.Differences(field.name(), differing, List.copyOf(examples.values()));
    }

    Optional<CompareReport.Totals> totals() {
        return addsUp
                ? Optional.of(new CompareReport.Totals(field.name(), total(0), total(1), notFinite))
                : Optional.empty();
    }

    private CompareReport.Total total(int side) {
        BigDecimal[] own = sums[side];
        return CompareReport.Total.of(
                own[Outcome.SAME.output()],
                own[Outcome.CHANGED.output()],
                own[Outcome.only(side).output()]);
    }

    private void note(Batch lefts, Batch rights, int row) {
        differing++;
        long record = ((LongColumn) lefts.column(lefts.width() - 1)).get(row);
        if (explains && (examples.size() < CompareReport.EXAMPLES || record < examples.lastKey())) {
            examples.put(
                    record,
                    new CompareReport.Example(
                            spec.keys().get(0).describe(lefts, row),
                            field.encoders().get(0).describe(lefts, row),
                            field.encoders().get(1).describe(rights, row)));
            if (examples.size() > CompareReport.EXAMPLES) {
                examples.pollLastEntry();
            }
        }
    }
}
