package dev.tenon.builtin.flat;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.flat.FieldText;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;

/** The fields that a reader fills in itself, as their {@code auto_filling} says. */
final class AutoFilling {
    private static final List<String> COUNTS =
            List.of("global_row_count", "metadata_row_count", "source_row_count", "metadata_source_row_count");

    private AutoFilling() {}

    static void check(Schema schema) {
        for (Field field : schema.fields()) {
            String kind = field.property("auto_filling");
            boolean fits = kind == null
                    || kind.equals("default_value")
                    || (kind.equals("source_name")
                            ? field.type() == FieldType.STRING
                            : COUNTS.contains(kind) && field.type().isNumeric());
            if (!fits) {
                throw new TenonException("field " + Values.quoted(field.name()) + ": auto_filling=\"" + kind
                        + "\" is not supported for a " + field.type());
            }
        }
    }

    /** The counts are those of the rows before this batch. */
    static Batch fill(Schema schema, Batch batch, Path file, long rows, long rowsOfFile) {
        Column[] columns = new Column[schema.size()];
        for (int index = 0; index < columns.length; index++) {
            Field field = schema.field(index);
            String kind = field.property("auto_filling");
            if (kind == null) {
                columns[index] = batch.column(index);
                continue;
            }
            Object fixed = kind.equals("source_name")
                    ? file.toString()
                    : new FieldText(field, schema, "")
                            .parse(requireNonNullElse(field.property("default"), COUNTS.contains(kind) ? "0" : ""));
            ColumnBuilder values = ColumnBuilder.of(field, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                Values.add(
                        field,
                        values,
                        COUNTS.contains(kind)
                                ? BigDecimal.valueOf(row + (kind.contains("source") ? rowsOfFile : rows))
                                : fixed);
            }
            columns[index] = values.build();
        }
        return new Batch(batch.size(), columns);
    }
}
