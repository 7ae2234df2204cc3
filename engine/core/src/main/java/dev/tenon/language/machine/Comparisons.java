package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;

import dev.tenon.data.TenonException;
import dev.tenon.data.text.Instants;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Equality, order and truth. Null equals null and has no order. */
public final class Comparisons {
    /** The outcomes that an operator accepts are a sum of these. */
    public static final int LESS = 1;

    public static final int EQUAL = 2;
    public static final int GREATER = 4;

    private Comparisons() {}

    public static boolean isNullLong(long value) {
        return value == NULL;
    }

    public static boolean isNullObject(@Nullable Object value) {
        return value == null;
    }

    public static long orLong(long value, long otherwise) {
        return value == NULL ? otherwise : value;
    }

    public static @Nullable Object orObject(@Nullable Object value, @Nullable Object otherwise) {
        return value == null ? otherwise : value;
    }

    public static boolean not(long value) {
        return value != 1;
    }

    public static boolean equalLongs(long a, long b) {
        return a == b;
    }

    public static boolean equalNumbers(long a, long b) {
        return (a == NULL || b == NULL) ? a == b : Arithmetic.number(a) == Arithmetic.number(b);
    }

    public static boolean equalTexts(@Nullable String a, @Nullable String b) {
        return a == null ? b == null : a.equals(b);
    }

    public static boolean equalObjects(@Nullable Object a, @Nullable Object b) {
        if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
            return x.compareTo(y) == 0;
        }
        if (a instanceof List<?> x && b instanceof List<?> y) {
            return x.size() == y.size() && IntStream.range(0, x.size()).allMatch(i -> equalObjects(x.get(i), y.get(i)));
        }
        if (a instanceof Row x && b instanceof Row y) {
            return equalObjects(Arrays.asList(x.values()), Arrays.asList(y.values()));
        }
        return Objects.deepEquals(a, b);
    }

    public static boolean orderLongs(long a, long b, int accepted) {
        return a != NULL && b != NULL && accepts(accepted, Long.compare(a, b));
    }

    public static boolean orderNumbers(long a, long b, int accepted) {
        double x = Arithmetic.number(a);
        double y = Arithmetic.number(b);
        return (accepted & (x < y ? LESS : x > y ? GREATER : x == y ? EQUAL : 0)) != 0;
    }

    public static boolean orderObjects(@Nullable Object a, @Nullable Object b, int accepted) {
        return a != null && b != null && accepts(accepted, compare(a, b));
    }

    /** Two timestamps with offsets are ordered by instant, and any other pair as text. */
    public static boolean orderInstants(@Nullable String a, @Nullable String b, int accepted) {
        return a != null && b != null && accepts(accepted, compareInstants(a, b));
    }

    /** The later of two timestamps if {@code later}, else the earlier; a null loses. */
    public static @Nullable String pickInstant(@Nullable String a, @Nullable String b, boolean later) {
        return a == null || (b != null && accepts(later ? GREATER : LESS, compareInstants(b, a))) ? b : a;
    }

    private static int compareInstants(String a, String b) {
        Instant first = Instants.parse(a);
        Instant second = Instants.parse(b);
        return first != null && second != null ? first.compareTo(second) : compare(a, b);
    }

    /** Orders two boxed values of one type: nulls last, and text by code point. */
    @SuppressWarnings("unchecked")
    public static int compare(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a == null, b == null);
        }
        if (a instanceof String x && b instanceof String y) {
            int at = 0;
            int shorter = Math.min(x.length(), y.length());
            while (at < shorter && x.charAt(at) == y.charAt(at)) {
                at++;
            }
            return at == shorter ? x.length() - y.length() : x.codePointAt(at) - y.codePointAt(at);
        }
        if (!(a instanceof Comparable)) {
            throw new TenonException("bytes, lists, maps and records have no order");
        }
        return ((Comparable<Object>) a).compareTo(b);
    }

    public static boolean isNonZero(long value) {
        return value != 0 && value != NULL;
    }

    /** JavaScript's rule: null, zero, NaN and empty text are false. */
    public static boolean isTruthy(@Nullable Object value) {
        if (value instanceof String text) {
            return !text.isEmpty();
        }
        if (value instanceof Double number) {
            return number > 0 || number < 0;
        }
        return value instanceof BigDecimal decimal ? decimal.signum() != 0 : value != null;
    }

    private static boolean accepts(int accepted, int order) {
        return (accepted & (order < 0 ? LESS : order > 0 ? GREATER : EQUAL)) != 0;
    }
}
