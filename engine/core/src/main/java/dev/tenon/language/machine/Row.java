package dev.tenon.language.machine;

import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One record that code can change. Each field is held as its column stores it. */
public final class Row {
    final Schema schema;
    final long[] longs;
    final @Nullable Object[] objects;

    private Row(Schema schema, long[] longs, @Nullable Object[] objects) {
        this.schema = schema;
        this.longs = longs;
        this.objects = objects;
    }

    /** A cleared record: null in each field, unless the field cannot be null. */
    public static Row cleared(Schema schema) {
        Row row = new Row(schema, new long[schema.size()], new Object[schema.size()]);
        for (int i = 0; i < schema.size(); i++) {
            row.set(i, FieldDefaults.cleared(schema.field(i)));
        }
        return row;
    }

    /** A record of values that are boxed as {@link Values} does it. */
    static Row of(Schema schema, @Nullable Object[] values) {
        Row row = new Row(schema, new long[values.length], new Object[values.length]);
        for (int i = 0; i < values.length; i++) {
            row.set(i, values[i]);
        }
        return row;
    }

    public static long getLong(@Nullable Row row, int field) {
        return Containers.present(row).longs[field];
    }

    public static @Nullable Object getObject(@Nullable Row row, int field) {
        return Containers.present(row).objects[field];
    }

    public static void setLong(@Nullable Row row, int field, long value) {
        Containers.present(row).longs[field] = value;
    }

    public static void setObject(@Nullable Row row, int field, @Nullable Object value) {
        Containers.present(row).objects[field] = value;
    }

    public Row copy() {
        return new Row(schema, longs.clone(), objects.clone());
    }

    public int size() {
        return longs.length;
    }

    @Nullable
    Object[] values() {
        Object[] values = objects.clone();
        for (int i = 0; i < values.length; i++) {
            if (schema.field(i).storedAsLong()) {
                values[i] = Boxes.box(schema.field(i), longs[i]);
            }
        }
        return values;
    }

    private void set(int index, @Nullable Object value) {
        Field field = schema.field(index);
        if (!field.storedAsLong()) {
            objects[index] = value;
        } else {
            longs[index] = value instanceof BigDecimal decimal
                    ? DecimalMath.unscaled(decimal, field, RoundingMode.DOWN)
                    : Boxes.unbox(value);
        }
    }

    public Map<String, @Nullable Object> byName() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        Object[] values = values();
        for (int i = 0; i < values.length; i++) {
            fields.put(schema.field(i).name(), values[i]);
        }
        return fields;
    }

    @Override
    public String toString() {
        return Texts.of(byName(), true);
    }
}
