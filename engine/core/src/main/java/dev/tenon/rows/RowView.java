package dev.tenon.rows;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyPart;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows in the order in which they are shown. A <em>line</em> is a position in that order. */
public final class RowView {
    private final Rows rows;
    private final List<KeyPart> order;
    private final int @Nullable [] rowByLine;

    private RowView(Rows rows, List<KeyPart> order, int @Nullable [] rowByLine) {
        this.rows = rows;
        this.order = order;
        this.rowByLine = rowByLine;
    }

    public static RowView of(Rows rows) {
        return new RowView(rows, List.of(), null);
    }

    /** Sorts as a sort node does: rows with equal keys keep their order. */
    public static RowView sorted(Rows rows, List<KeyPart> order, Progress progress) {
        if (order.isEmpty()) {
            return of(rows);
        }
        List<Field> fields = new ArrayList<>();
        List<KeyPart> key = new ArrayList<>();
        for (KeyPart part : order) {
            key.add(new KeyPart(fields.size(), part.descending()));
            fields.add(rows.schema().field(part.field()));
        }
        fields.add(Field.of("row", FieldType.LONG));
        IntBuffer sorted = IntBuffer.wrap(new int[rows.size()]);
        new RowFeed(rows, Schema.of("", fields), block -> numberedKeys(rows, block, order), key, progress)
                .forEach(batch -> {
                    LongColumn numbers = (LongColumn) batch.column(key.size());
                    for (int i = 0; i < numbers.size(); i++) {
                        sorted.put((int) numbers.get(i));
                    }
                });
        return new RowView(rows, List.copyOf(order), sorted.array());
    }

    private static Batch numberedKeys(Rows rows, int block, List<KeyPart> order) {
        Column[] keys =
                order.stream().map(part -> rows.column(block, part.field())).toArray(Column[]::new);
        return new Batch(rows.size(block), keys).with(LongColumn.counting(rows.start(block), rows.size(block)));
    }

    /** In their own order. */
    public Rows rows() {
        return rows;
    }

    public List<KeyPart> order() {
        return order;
    }

    public Schema schema() {
        return rows.schema();
    }

    public int size() {
        return rows.size();
    }

    public @Nullable Object value(int line, int field) {
        return rows.value(row(line), field);
    }

    /** See {@link Rows#place}. */
    public int place(int line) {
        return rows.place(row(line));
    }

    private int row(int line) {
        return rowByLine == null ? line : rowByLine[line];
    }
}
