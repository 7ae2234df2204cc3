package dev.tenon.language.machine;

import dev.tenon.data.Dates;
import dev.tenon.data.Field;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/**
 * Converts between boxed values and the longs that running code holds: whole numbers as they are, booleans as 0 and 1,
 * numbers as their bits, and dates and times as microseconds.
 */
public final class Boxes {
    /**
     * The long that stands for null. It was chosen to be no likely value of any type: as a double it is a NaN that no
     * arithmetic gives, and as an unscaled decimal it has more than 18 digits.
     */
    public static final long NULL = 0x7FF8_6E75_6C6C_2121L;

    private Boxes() {}

    /** A long from outside, which must not be mistaken for null. */
    public static long checked(long value) {
        if (value == NULL) {
            throw new TenonException("code cannot work with the long " + value + ", which stands for null");
        }
        return value;
    }

    public static @Nullable Object boxBoolean(long value) {
        return value == NULL ? null : value != 0;
    }

    public static @Nullable Object boxInteger(long value) {
        return value == NULL ? null : (int) value;
    }

    public static @Nullable Object boxLong(long value) {
        return value == NULL ? null : value;
    }

    public static @Nullable Object boxNumber(long value) {
        return value == NULL ? null : Double.longBitsToDouble(value);
    }

    public static @Nullable Object boxDate(long value) {
        return value == NULL ? null : Dates.fromMicros(value);
    }

    public static @Nullable Object boxTime(long value) {
        return value == NULL ? null : LocalTime.ofNanoOfDay(value * 1000);
    }

    public static long unbox(@Nullable Object value) {
        if (value == null) {
            return NULL;
        } else if (value instanceof Integer integer) {
            return integer;
        } else if (value instanceof Long whole) {
            return checked(whole);
        } else if (value instanceof Double number) {
            return Double.doubleToLongBits(number);
        } else if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        return value instanceof LocalTime time ? time.toNanoOfDay() / 1000 : Dates.toMicros((LocalDateTime) value);
    }

    /** A stored field's value, boxed as {@link Values} does it. */
    static @Nullable Object box(Field field, long value) {
        return switch (field.type()) {
            case BOOLEAN -> boxBoolean(value);
            case INTEGER -> boxInteger(value);
            case NUMBER -> boxNumber(value);
            case DATE -> boxDate(value);
            case TIME -> boxTime(value);
            case DECIMAL -> DecimalMath.ofUnscaled(value, field.scale());
            default -> boxLong(value);
        };
    }
}
