package dev.tenon.builtin.shape;

import dev.tenon.builtin.group.Totals;
import dev.tenon.builtin.sort.ExtSort;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.LongColumn;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Aggregates the input into cells, brings the cells of each row together, and lays them out side by side. */
final class PivotOperator extends BatchOperator {
    /**
     * The columns are taken from the cells, which are far fewer than the rows. To refuse a field with too many values
     * before all input is read, one batch in this many is looked at as it arrives.
     */
    private static final int SAMPLED_BATCH = 16;

    private final PivotSpec spec;
    private final Totals.Running totals;
    private final PivotColumns sampledColumns;
    private final PivotColumns columns;
    private final CellsByRow cells;
    private long batches;
    private boolean aggregated;
    private @Nullable WideRows rows;

    PivotOperator(PivotSpec spec, OperatorContext context) {
        super(context);
        this.spec = spec;
        this.totals = spec.totals().start(context);
        this.sampledColumns = new PivotColumns(spec, spec.input(), spec.pivoted());
        this.columns = new PivotColumns(spec, spec.cells(), spec.rowKey().size());
        this.cells = new CellsByRow(spec, context);
    }

    @Override
    protected void accept(Batch batch) {
        if (batches++ % SAMPLED_BATCH == 0) {
            sampledColumns.place(batch);
        }
        totals.add(batch);
    }

    @Override
    protected Step finish() {
        if (!aggregated) {
            Step step = totals.drain(this::place);
            aggregated = step == Step.DONE;
            return aggregated ? Step.AGAIN : step;
        }
        if (rows == null) {
            if (context.hasForks()) {
                return Step.AFTER_FORKS;
            }
            rows = new WideRows(spec.output(columns.names()), spec.rowKey().size());
        }
        Step step = rows.hasCells() ? Step.AGAIN : cells.drain(rows::offer);
        context.emit(0, step == Step.DONE ? rows.rest() : rows.next());
        return step;
    }

    /** Replaces each cell's pivoted value with the number of its column. */
    private void place(Batch totalled) {
        int pivoted = spec.rowKey().size();
        cells.add(totalled.project(IntStream.range(0, totalled.width())
                        .filter(field -> field != pivoted)
                        .toArray())
                .with(new LongColumn(totalled.size(), columns.place(totalled), null)));
    }

    @Override
    public List<String> foundFields() {
        return columns.names();
    }

    @Override
    public Object report() {
        return new ExtSort.Report(totals.bytesSpilled() + cells.bytesSpilled());
    }
}
