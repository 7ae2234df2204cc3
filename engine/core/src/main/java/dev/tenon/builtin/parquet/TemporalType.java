package dev.tenon.builtin.parquet;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Column;
import dev.tenon.data.Dates;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * How a column stores days, timestamps or times of day. A timestamp that stands for an instant is read as UTC.
 *
 * @param nanosPerUnit the length of the unit that the values count; 0 for the old 96-bit timestamps
 */
record TemporalType(FieldType type, long nanosPerUnit) {
    private static final long MICRO = 1_000;
    private static final long MILLI = 1_000_000;
    private static final long SECOND = 1_000_000_000;
    private static final long DAY = Dates.MICROS_PER_DAY * MICRO;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    /** The last microsecond that {@link Dates} takes. Some programs use the values beyond it for infinity. */
    private static final long LAST_MICRO = (Long.MAX_VALUE / Dates.MICROS_PER_SECOND - 1) * Dates.MICROS_PER_SECOND;

    /** Null if the column holds something else. */
    static @Nullable TemporalType of(SchemaElement column) {
        if (column.getType() != Type.INT32 && column.getType() != Type.INT64) {
            return column.getType() == Type.INT96 ? new TemporalType(FieldType.DATE, 0) : null;
        }
        LogicalType logical = requireNonNullElse(column.getLogicalType(), new LogicalType());
        if (logical.isSetTIMESTAMP()) {
            return new TemporalType(FieldType.DATE, nanos(logical.getTIMESTAMP().getUnit()));
        }
        if (logical.isSetTIME()) {
            return new TemporalType(FieldType.TIME, nanos(logical.getTIME().getUnit()));
        }
        ConvertedType converted = logical.isSetDATE() ? ConvertedType.DATE : column.getConverted_type();
        if (converted == null) {
            return null;
        }
        return switch (converted) {
            case DATE -> column.getType() == Type.INT32 ? new TemporalType(FieldType.DATE, DAY) : null;
            case TIMESTAMP_MILLIS -> new TemporalType(FieldType.DATE, MILLI);
            case TIMESTAMP_MICROS -> new TemporalType(FieldType.DATE, MICRO);
            case TIME_MILLIS -> new TemporalType(FieldType.TIME, MILLI);
            case TIME_MICROS -> new TemporalType(FieldType.TIME, MICRO);
            default -> null;
        };
    }

    private static long nanos(TimeUnit unit) {
        if (!unit.isSet()) {
            throw new Unreadable("it has times in a unit that Tenon does not know");
        }
        return unit.isSetMILLIS() ? MILLI : unit.isSetMICROS() ? MICRO : 1;
    }

    ColumnType asValues() {
        Field field =
                nanosPerUnit == DAY ? Field.of("", type).withProperty("format", "yyyy-MM-dd") : Field.of("", type);
        return nanosPerUnit == 0
                ? ColumnType.boxing(field, this::fittingTimestamp)
                : new ColumnType(field, stored -> toMicros((LongColumn) stored));
    }

    ColumnType asText() {
        return ColumnType.boxing(Field.of("", FieldType.STRING), this::text);
    }

    private Column toMicros(LongColumn column) {
        long[] values = column.values();
        for (int row = 0; nanosPerUnit < MICRO && row < column.size(); row++) {
            if (values[row] % MICRO != 0) {
                throw tooFine(column, row);
            }
            values[row] /= MICRO;
        }
        long factor = Math.max(1, nanosPerUnit / MICRO);
        long highest = (type == FieldType.TIME ? Dates.MICROS_PER_DAY - 1 : LAST_MICRO) / factor;
        int outside = ColumnType.firstOutside(column, type == FieldType.TIME ? 0 : -highest, highest);
        if (outside >= 0) {
            throw outOfRange(outside);
        }
        for (int row = 0; factor > 1 && row < column.size(); row++) {
            values[row] *= factor;
        }
        return column;
    }

    private LocalDateTime fittingTimestamp(Column stored, int row) {
        LocalDateTime moment = moment(stored, row);
        if (moment.toLocalTime().toNanoOfDay() % MICRO != 0) {
            throw tooFine(stored, row);
        }
        if (Math.abs(moment.toEpochSecond(ZoneOffset.UTC)) > LAST_MICRO / Dates.MICROS_PER_SECOND) {
            throw outOfRange(row);
        }
        return moment;
    }

    private String text(Column stored, int row) {
        LocalDateTime moment = moment(stored, row);
        if (type == FieldType.TIME && !moment.toLocalDate().equals(LocalDate.EPOCH)) {
            throw outOfRange(row);
        }
        return Values.text(type == FieldType.TIME ? moment.toLocalTime() : moment);
    }

    private LocalDateTime moment(Column stored, int row) {
        if (nanosPerUnit == 0) {
            ByteBuffer bytes = ColumnType.bytes(stored, row);
            long nanos = bytes.getLong();
            long day = bytes.getInt() - JULIAN_DAY_OF_1970;
            // Spark overflows when it writes a year near 290,000. Overflowing again here gives back what it meant.
            return nanos < 0
                    ? Dates.fromMicros(day * Dates.MICROS_PER_DAY + nanos / MICRO)
                            .plusNanos(nanos % MICRO)
                    : LocalDate.ofEpochDay(day).atStartOfDay().plusNanos(nanos);
        }
        long value = ((LongColumn) stored).get(row);
        if (nanosPerUnit == DAY) {
            return LocalDate.ofEpochDay(value).atStartOfDay();
        }
        long perSecond = SECOND / nanosPerUnit;
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(value, perSecond),
                (int) (Math.floorMod(value, perSecond) * nanosPerUnit),
                ZoneOffset.UTC);
    }

    private BadCell tooFine(Column stored, int row) {
        return new BadCell(
                row,
                Values.quoted(text(stored, row)) + " is finer than the microseconds that a " + type
                        + " holds; make the field a string");
    }

    private BadCell outOfRange(int row) {
        return new BadCell(
                row,
                type == FieldType.TIME
                        ? "the time is not within a day"
                        : "the date is infinite or too far away; make the field a string");
    }
}
