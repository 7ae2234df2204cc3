package dev.tenon.data.text;

import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns boxed values of any type into one field's values. Thread-safe. */
public final class Converter {
    /** The most digits on either side of the point, so that 1e999999999 cannot fill the memory. */
    private static final int MOST_DIGITS = 2_000;

    private final Field field;
    private final ValueParser parser;
    private final RoundingMode rounding;

    /** @param rounding for decimals beyond the field's scale; {@code UNNECESSARY} refuses them */
    public Converter(Field field, NotationSource notation, RoundingMode rounding) {
        this.field = field;
        this.parser = new ValueParser(field, notation);
        this.rounding = rounding;
    }

    /** One that loses nothing, for text that programs wrote. */
    public static Converter exact(Field field) {
        return new Converter(field, Notation.POINT, RoundingMode.UNNECESSARY);
    }

    /** Converts whole records without loss; field {@code i} of the result comes from field {@code sources[i]}. */
    public static UnaryOperator<Batch> byField(Schema from, Schema to, int[] sources) {
        List<Converter> converters = to.fields().stream().map(Converter::exact).toList();
        return batch -> new Batch(
                batch.size(),
                IntStream.range(0, sources.length)
                        .mapToObj(i -> converters.get(i).convert(from.field(sources[i]), batch.column(sources[i])))
                        .toArray(Column[]::new));
    }

    /** The values of a column of {@code source} as a column of this converter's field. */
    public Column convert(Field source, Column column) {
        if (field.holdsColumnOf(source)) {
            return column;
        }
        ColumnBuilder converted = ColumnBuilder.of(field, column.size());
        for (int row = 0; row < column.size(); row++) {
            addOrFail(converted, Values.get(source, column, row));
        }
        return converted.build();
    }

    /** Adds what {@link #convert} made of a value. A field that keeps spellings gets the value's own. */
    public void add(ColumnBuilder column, @Nullable Object converted, @Nullable Object original) {
        parser.add(column, converted, original instanceof String text ? text : "");
    }

    /** Adds a value to a column of the field, or fails with the field's name. */
    public void addOrFail(ColumnBuilder column, @Nullable Object value) {
        Values.add(field, column, convertOrFail(value));
    }

    /** As {@link #convert}, but fails with the field's name. */
    public @Nullable Object convertOrFail(@Nullable Object value) {
        try {
            return convert(value);
        } catch (BadValue bad) {
            throw new TenonException(
                    "field " + Values.quoted(field.name()) + ": " + Values.quoted(describe(value)) + " "
                            + bad.getMessage(),
                    bad);
        }
    }

    /** A value for a message. */
    public static String describe(@Nullable Object value) {
        return value instanceof BigDecimal decimal ? decimal.toString() : Values.text(value);
    }

    /** @throws BadValue if the field cannot hold it */
    public @Nullable Object convert(@Nullable Object value) {
        FieldType type = field.type();
        if (value == null) {
            return field.properties().isEmpty() ? null : parser.parse("");
        }
        if (value instanceof BigDecimal decimal
                && (Math.abs((long) decimal.scale()) > MOST_DIGITS || decimal.precision() > MOST_DIGITS)) {
            throw new BadValue("has more than " + MOST_DIGITS + " digits");
        }
        if (type == FieldType.STRING) {
            return Values.text(value);
        }
        if (value instanceof Number number && type.isNumeric()) {
            return number(number);
        }
        boolean same = (type == FieldType.DATE && value instanceof LocalDateTime)
                || (type == FieldType.TIME && value instanceof LocalTime)
                || (type == FieldType.BOOLEAN && value instanceof Boolean)
                || (type == FieldType.BYTE && value instanceof byte[]);
        return same ? value : parser.parse(Values.text(value));
    }

    private Object number(Number number) {
        if (field.type() == FieldType.NUMBER) {
            return number.doubleValue();
        }
        if (field.type() != FieldType.DECIMAL
                && (number instanceof Integer || (number instanceof Long && field.type() == FieldType.LONG))) {
            return field.type() == FieldType.LONG ? (Number) number.longValue() : number;
        }
        if (number instanceof Double binary && !Double.isFinite(binary)) {
            throw new BadValue("is not a " + field.type());
        }
        BigDecimal exact = number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
        boolean rounds = rounding != RoundingMode.UNNECESSARY && field.scale() != Field.ANY_SCALE;
        return parser.fit(rounds ? exact.setScale(field.scale(), rounding) : exact);
    }
}
