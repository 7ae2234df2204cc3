package dev.tenon.builtin.shape;

import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.text.Converter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Unpivots each batch in pieces, since one batch of wide rows can give millions of rows. */
final class UnpivotOperator implements Operator {
    private static final long PIECE_BYTES = 1 << 20;

    private final OperatorContext context;
    private final int[] kept;
    private final int[] turned;
    private final List<Field> turnedFields;
    private final Field value;
    private final Converter converter;
    private final Column names;

    private @Nullable Batch current;

    /** The next cell of the current batch, counting the turned fields row by row. */
    private long next;

    UnpivotOperator(OperatorContext context, Schema input, int[] kept, int[] turned, Field value) {
        this.context = context;
        this.kept = kept;
        this.turned = turned;
        this.turnedFields = Arrays.stream(turned).mapToObj(input::field).toList();
        this.value = value;
        this.converter = Converter.exact(value);
        BytesColumnBuilder texts = new BytesColumnBuilder(turned.length, 0);
        turnedFields.forEach(field -> texts.add(field.name()));
        this.names = texts.build();
    }

    @Override
    public Step step() {
        Batch batch = current != null ? current : context.input(0).poll();
        if (batch == null) {
            return context.input(0).ended() ? Step.DONE : Step.needs(0);
        }
        long cells = (long) batch.size() * turned.length;
        long fitting = PIECE_BYTES / Math.max(1, batch.project(kept).mostTextBytes());
        long from = next;
        long to = Math.min(cells, from + Math.max(1, Math.min(context.batchRows(), fitting)));
        context.fork(() -> rows(batch, from, to), rows -> context.emit(0, rows));
        current = to == cells ? null : batch;
        next = to == cells ? 0 : to;
        return Step.AGAIN;
    }

    private Batch rows(Batch batch, long fromCell, long toCell) {
        int most = (int) (toCell - fromCell);
        int[] rows = new int[most];
        int[] fields = new int[most];
        ColumnBuilder values = ColumnBuilder.of(value, most);
        int row = (int) (fromCell / turned.length);
        int field = (int) (fromCell % turned.length);
        for (int cell = 0; cell < most; cell++) {
            Column column = batch.column(turned[field]);
            if (!column.isNull(row)) {
                rows[values.size()] = row;
                fields[values.size()] = field;
                Field source = turnedFields.get(field);
                if (value.holdsColumnOf(source)) {
                    values.add(column, row);
                } else {
                    converter.addOrFail(values, Values.get(source, column, row));
                }
            }
            if (++field == turned.length) {
                field = 0;
                row++;
            }
        }
        int count = values.size();
        return batch.project(kept)
                .gather(rows, count)
                .with(names.gather(fields, count))
                .with(values.build());
    }
}
