package dev.tenon.data.text;

import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.Dates;
import dev.tenon.data.Decimals;
import dev.tenon.data.Digits;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import java.text.DecimalFormat;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a field's values into UTF-8 text, in its format if it has one. A null gives no bytes. Thread-safe. */
public final class ColumnFormatter {
    private static final int LONGEST_PLAIN = 32;
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private static final int MICROS_PER_SECOND = 1_000_000;

    /** The formats of an ISO timestamp to the second, with what each has between the day and the time. */
    private static final Map<String, Character> ISO_SECONDS =
            Map.of("yyyy-MM-dd HH:mm:ss", ' ', "yyyy-MM-dd'T'HH:mm:ss", 'T');

    private final Field field;
    private final @Nullable DateTimeFormatter dates;
    private final @Nullable DecimalFormat numbers;

    public ColumnFormatter(Field field) {
        this.field = field;
        String format = field.property("format");
        boolean temporal = field.type() == FieldType.DATE || field.type() == FieldType.TIME;
        this.dates = format != null && temporal ? Formats.dates(field, format, false) : null;
        this.numbers = format != null && field.type().isNumeric() ? Formats.numbers(field, format) : null;
    }

    /** Whether the text may hold any character; otherwise it has only digits, letters, spaces and {@code -.:}. */
    public boolean isFreeText() {
        return field.type() == FieldType.STRING
                || field.type() == FieldType.BYTE
                || numbers != null
                || (dates != null && !isIsoDay());
    }

    public BytesColumn format(Column column) {
        if (numbers == null && column instanceof BytesColumn text) {
            return text;
        }
        if (numbers == null && column instanceof LongColumn longs) {
            BytesColumn plain =
                    switch (field.type()) {
                        case INTEGER, LONG, DECIMAL -> plainNumbers(longs);
                        case DATE -> dates == null || isIsoDay() ? plainDates(longs) : null;
                        default -> null;
                    };
            plain = plain == null && field.type() == FieldType.DATE ? plainTimestamps(longs) : plain;
            if (plain != null) {
                return plain;
            }
        }
        return general(column);
    }

    private boolean isIsoDay() {
        return Formats.ISO_DAY.equals(field.property("format"));
    }

    private @Nullable BytesColumn plainNumbers(LongColumn column) {
        long[] values = column.values();
        long bits = 0;
        for (int row = 0; row < column.size(); row++) {
            bits |= Math.abs(values[row]);
        }
        return bits < 0 ? null : Decimals.spell(column, field.scale());
    }

    /** Null unless every value is a day that can be written as such. */
    private @Nullable BytesColumn plainDates(LongColumn column) {
        int rows = column.size();
        byte[] bytes = new byte[rows * 10 + Bytes.SLACK];
        int[] offsets = new int[rows + 1];
        int at = 0;
        for (int row = 0; row < rows; row++) {
            if (!column.isNull(row)) {
                long day = Math.floorDiv(column.get(row), Dates.MICROS_PER_DAY);
                if (day < FIRST_DAY
                        || day > LAST_DAY
                        || (dates == null && day * Dates.MICROS_PER_DAY != column.get(row))) {
                    return null;
                }
                at = Digits.putDay(bytes, at, (int) day);
            }
            offsets[row + 1] = at;
        }
        return new BytesColumn(rows, bytes, offsets, column.nulls());
    }

    /**
     * Null unless the format is one of {@link #ISO_SECONDS} without a time zone, or there is none and every value is a whole
     * second. Without a format, midnight is written as the day alone.
     */
    private @Nullable BytesColumn plainTimestamps(LongColumn column) {
        Character between = dates == null ? Character.valueOf(' ') : ISO_SECONDS.get(field.property("format"));
        if (between == null || field.property("timeZone") != null) {
            return null;
        }
        int rows = column.size();
        byte[] bytes = new byte[rows * 19 + Bytes.SLACK];
        int[] offsets = new int[rows + 1];
        int at = 0;
        for (int row = 0; row < rows; row++) {
            if (!column.isNull(row)) {
                long day = Math.floorDiv(column.get(row), Dates.MICROS_PER_DAY);
                long micros = column.get(row) - day * Dates.MICROS_PER_DAY;
                if (day < FIRST_DAY || day > LAST_DAY || (dates == null && micros % MICROS_PER_SECOND != 0)) {
                    return null;
                }
                at = Digits.putDay(bytes, at, (int) day);
                if (dates != null || micros != 0) {
                    bytes[at] = (byte) between.charValue();
                    at = Digits.putTime(bytes, at + 1, (int) (micros / MICROS_PER_SECOND));
                }
            }
            offsets[row + 1] = at;
        }
        return new BytesColumn(rows, bytes, offsets, column.nulls());
    }

    private BytesColumn general(Column column) {
        DecimalFormat ownNumbers = numbers == null ? null : (DecimalFormat) numbers.clone();
        ZoneId zone = dates == null ? ZoneOffset.UTC : Formats.zone(field);
        BytesColumnBuilder texts = new BytesColumnBuilder(column.size(), column.size() * LONGEST_PLAIN);
        for (int row = 0; row < column.size(); row++) {
            Object value = Values.get(field, column, row);
            if (value == null) {
                texts.addNull();
            } else if (dates != null) {
                LocalDateTime local =
                        value instanceof LocalTime time ? LocalDate.EPOCH.atTime(time) : (LocalDateTime) value;
                texts.add(dates.format(local.atZone(zone)));
            } else {
                texts.add(ownNumbers != null ? ownNumbers.format(value) : Values.text(value));
            }
        }
        return texts.build();
    }
}
