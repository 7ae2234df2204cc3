package dev.tenon.builtin.db;

import dev.tenon.builtin.db.dialect.Capacity;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.text.BadValue;
import dev.tenon.data.text.Converter;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Makes one field's values ready for their column, and finds those that the column would change. Thread-safe. */
final class ColumnFit {

    private final Field source;
    private final Capacity capacity;
    private final boolean key;
    private final Field sent;
    private final @Nullable Converter converter;

    /** @param key whether a null is a fault, since it is the key of an upsert */
    ColumnFit(Field source, Capacity capacity, boolean key) {
        this.source = source;
        this.capacity = capacity;
        this.key = key;
        Field target = capacity.field();
        boolean asItIs = target == null || isTakenAsItIs(source, target);
        this.sent = target == null || asItIs
                ? source
                : target.type() == FieldType.DECIMAL
                        ? Field.anyDecimal(source.name())
                        : Field.of(source.name(), target.type() == FieldType.INTEGER ? FieldType.LONG : target.type());
        this.converter = asItIs ? null : Converter.exact(sent);
    }

    static ColumnFit unchecked(Field source) {
        return new ColumnFit(source, Capacity.of(null, ""), false);
    }

    /** For a statement, in which the database converts between kinds of values as the user's SQL expects. */
    static ColumnFit withinKind(Field source, Capacity capacity) {
        Field target = capacity.field();
        boolean sameKind = target == null
                || KeyCodec.areComparable(source, target)
                || (source.type() == FieldType.DECIMAL && target.type() == FieldType.STRING);
        return sameKind ? new ColumnFit(source, capacity, false) : unchecked(source);
    }

    /** A whole column refuses 5.00 in a COPY, so only whole numbers go there as they are. */
    private static boolean isTakenAsItIs(Field source, Field target) {
        boolean wholeTarget = target.type() == FieldType.INTEGER || target.type() == FieldType.LONG;
        boolean wholeSource = source.type() == FieldType.INTEGER || source.type() == FieldType.LONG;
        return KeyCodec.areComparable(source, target) && (wholeSource || !wholeTarget);
    }

    Field sent() {
        return sent;
    }

    /** @param faults gets the reason for each row whose value does not fit; that value becomes null */
    Column apply(Column column, ObjIntConsumer<String> faults) {
        if (converter == null && !key && capacity.plainlyHolds(source, column)) {
            return column;
        }
        ColumnBuilder fitted = ColumnBuilder.of(sent, column.size());
        for (int row = 0; row < column.size(); row++) {
            Object value = Values.get(source, column, row);
            Object converted = value == null ? null : fitted(value);
            if (converted == null && (key || value != null)) {
                faults.accept(
                        "field " + Values.quoted(source.name())
                                + (value == null
                                        ? " is empty, but it is the key"
                                        : ": " + Values.quoted(Values.text(value))
                                                + " does not fit its column, which is " + capacity.description()),
                        row);
            }
            Values.add(sent, fitted, converted);
        }
        return fitted.build();
    }

    /** Null if it does not fit. */
    private @Nullable Object fitted(Object value) {
        try {
            Object plain = value instanceof Boolean truth && sent.type().isNumeric() ? (Object) (truth ? 1 : 0) : value;
            Object converted = converter == null ? value : converter.convert(plain);
            return converted != null && capacity.holds(converted) ? converted : null;
        } catch (BadValue bad) {
            return null;
        }
    }
}
