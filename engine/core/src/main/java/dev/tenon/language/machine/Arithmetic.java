package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;

import dev.tenon.data.TenonException;
import org.jspecify.annotations.Nullable;

/** The operators on whole and binary numbers, as {@link Boxes} holds them. Null gives null. */
public final class Arithmetic {
    private Arithmetic() {}

    public static long addLong(long a, long b) {
        return a == NULL || b == NULL ? NULL : Boxes.checked(Math.addExact(a, b));
    }

    public static long subtractLong(long a, long b) {
        return a == NULL || b == NULL ? NULL : Boxes.checked(Math.subtractExact(a, b));
    }

    public static long multiplyLong(long a, long b) {
        return a == NULL || b == NULL ? NULL : Boxes.checked(Math.multiplyExact(a, b));
    }

    public static long remainderLong(long a, long b) {
        return a == NULL || b == NULL ? NULL : a % divisor(b);
    }

    public static long addWrapping(long a, long b) {
        return Boxes.checked(a + b);
    }

    public static long subtractWrapping(long a, long b) {
        return Boxes.checked(a - b);
    }

    public static long multiplyWrapping(long a, long b) {
        return Boxes.checked(a * b);
    }

    public static long divideWrapping(long a, long b) {
        return Boxes.checked(a / divisor(b));
    }

    public static long remainderWrapping(long a, long b) {
        return a % divisor(b);
    }

    public static long wrapInteger(long value) {
        return (int) value;
    }

    public static long checkInteger(long value) {
        if (value != (int) value && value != NULL) {
            throw new TenonException("integer overflow: " + value + " needs a long");
        }
        return value;
    }

    public static long addNumber(long a, long b) {
        return a == NULL || b == NULL ? NULL : bits(number(a) + number(b));
    }

    public static long subtractNumber(long a, long b) {
        return a == NULL || b == NULL ? NULL : bits(number(a) - number(b));
    }

    public static long multiplyNumber(long a, long b) {
        return a == NULL || b == NULL ? NULL : bits(number(a) * number(b));
    }

    public static long divideNumber(long a, long b) {
        return a == NULL || b == NULL ? NULL : bits(number(a) / number(b));
    }

    public static long remainderNumber(long a, long b) {
        return a == NULL || b == NULL ? NULL : bits(number(a) % number(b));
    }

    public static long negateNumber(long a) {
        return a == NULL ? NULL : bits(-number(a));
    }

    public static long numberOfLong(long value) {
        return value == NULL ? NULL : bits((double) value);
    }

    public static long longOfNumber(long value) {
        return value == NULL ? NULL : DecimalMath.toLong(DecimalMath.ofNumber(value));
    }

    /** CTL2 fails on null where the other spellings go on. */
    public static long requiredLong(long value) {
        if (value == NULL) {
            throw nullOperand();
        }
        return value;
    }

    public static Object requiredObject(@Nullable Object value) {
        if (value == null) {
            throw nullOperand();
        }
        return value;
    }

    static double number(long bits) {
        return Double.longBitsToDouble(bits);
    }

    private static long bits(double number) {
        return Double.doubleToLongBits(number);
    }

    private static long divisor(long value) {
        if (value == 0) {
            throw new TenonException("division by zero");
        }
        return value;
    }

    private static TenonException nullOperand() {
        return new TenonException("a value is null where an operator or a condition needs one");
    }
}
