package dev.tenon.language.library;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.language.machine.Arithmetic;
import dev.tenon.language.machine.Comparisons;
import dev.tenon.language.machine.DecimalMath;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.machine.Texts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.text.ParsePosition;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Conversions among text, numbers and booleans. */
public final class ConversionFunctions {
    private static final Pattern LEADING_DECIMAL =
            Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,4})?");

    private ConversionFunctions() {}

    public static String text(Machine machine, Object value) {
        return Texts.of(value, machine.isCtl2());
    }

    public static String toFixed(BigDecimal value, int digits) {
        return NumberFunctions.round(value, digits).toPlainString();
    }

    public static boolean truth(@Nullable Object value) {
        return value instanceof Boolean flag
                ? flag
                : value instanceof Number number
                        ? Comparisons.isTruthy(number.doubleValue())
                        : Comparisons.isTruthy(value);
    }

    public static @Nullable BigDecimal decimalOrNull(String text) {
        String trimmed = TextMethods.trim(text);
        return LEADING_DECIMAL.matcher(trimmed).matches() ? parseFloat(trimmed) : null;
    }

    public static @Nullable BigDecimal parseFloat(String text) {
        Matcher number = LEADING_DECIMAL.matcher(TextMethods.trim(text));
        if (!number.lookingAt() || number.end() > DecimalMath.MOST_DIGITS) {
            return null;
        }
        BigDecimal value = new BigDecimal(number.group());
        return value.scale() < 0 ? value.setScale(0) : value;
    }

    public static @Nullable Long parseInt(String text, int radix) {
        String trimmed = TextMethods.trim(text);
        int start = trimmed.startsWith("-") || trimmed.startsWith("+") ? 1 : 0;
        int end = start;
        while (end < trimmed.length() && Character.digit(trimmed.charAt(end), radix) >= 0) {
            end++;
        }
        return end == start ? null : str2long(trimmed.substring(0, end), radix);
    }

    public static int toInteger(String text) {
        return str2integer(TextMethods.trim(text), 10);
    }

    public static long toLong(String text) {
        return str2long(TextMethods.trim(text), 10);
    }

    public static BigDecimal toDecimal(String text) {
        BigDecimal value = decimalOrNull(text);
        if (value == null) {
            throw notA("number", text);
        }
        return value;
    }

    public static BigDecimal toDecimal(BigDecimal value) {
        return value;
    }

    public static double toNumber(String text) {
        return toDecimal(text).doubleValue();
    }

    public static double toNumber(double value) {
        return value;
    }

    public static int bool2num(boolean value) {
        return value ? 1 : 0;
    }

    public static boolean num2bool(double value) {
        return value != 0;
    }

    public static boolean str2bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw notA("boolean", text);
        };
    }

    public static double decimal2double(BigDecimal value) {
        return value.doubleValue();
    }

    public static int decimal2integer(BigDecimal value) {
        return long2integer(decimal2long(value));
    }

    public static long decimal2long(BigDecimal value) {
        return DecimalMath.toLong(value.setScale(0, RoundingMode.DOWN));
    }

    public static int double2integer(double value) {
        return long2integer(wholePart(value));
    }

    /** CloverETL also refuses -2^63, although that is a long. */
    public static long double2long(Machine machine, double value) {
        if (machine.isCtl2() && value == -0x1p63) {
            throw notALong(value);
        }
        return wholePart(value);
    }

    /** Java's cast would give the nearest long for a value that is out of range, and 0 for NaN. */
    static long wholePart(double value) {
        if (Double.isNaN(value) || value < -0x1p63 || value >= 0x1p63) {
            throw notALong(value);
        }
        return (long) value;
    }

    private static TenonException notALong(double value) {
        return new TenonException(value + " does not fit a long");
    }

    public static int long2integer(long value) {
        return (int) Arithmetic.checkInteger(value);
    }

    public static String num2str(long value, int radix) {
        return Long.toString(value, radix);
    }

    public static String num2str(double value, int radix) {
        if (radix != 10 && radix != 16) {
            throw new TenonException("a binary number can be written only in radix 10 or 16");
        }
        return radix == 10 ? Double.toString(value) : Double.toHexString(value);
    }

    public static String num2str(BigDecimal value) {
        return value.toPlainString();
    }

    public static String num2str(Machine machine, long value, @Nullable String pattern, @Nullable String locale) {
        return machine.formats().number(pattern, locale).format(value);
    }

    public static String num2str(Machine machine, double value, @Nullable String pattern, @Nullable String locale) {
        return machine.formats().number(pattern, locale).format(value);
    }

    public static String num2str(Machine machine, BigDecimal value, @Nullable String pattern, @Nullable String locale) {
        return machine.formats().number(pattern, locale).format(value);
    }

    public static int str2integer(String text, int radix) {
        return long2integer(str2long(text, radix));
    }

    public static int str2integer(Machine machine, String text, @Nullable String pattern, @Nullable String locale) {
        return long2integer(str2long(machine, text, pattern, locale));
    }

    public static long str2long(String text, int radix) {
        try {
            return Long.parseLong(text, radix);
        } catch (NumberFormatException e) {
            throw new TenonException(Values.quoted(text) + " is not a whole number that fits a long", e);
        }
    }

    public static long str2long(Machine machine, String text, @Nullable String pattern, @Nullable String locale) {
        return DecimalMath.toLong(str2decimal(machine, text, pattern, locale));
    }

    public static double str2double(Machine machine, String text, @Nullable String pattern, @Nullable String locale) {
        return str2decimal(machine, text, pattern, locale).doubleValue();
    }

    public static BigDecimal str2decimal(
            Machine machine, String text, @Nullable String pattern, @Nullable String locale) {
        BigDecimal value = parse(machine, text, pattern, locale);
        if (value == null) {
            throw notA(pattern == null ? "number" : "number of the form " + pattern, text);
        }
        return value;
    }

    public static boolean isInteger(@Nullable String text) {
        return bits(text) < Integer.SIZE;
    }

    public static boolean isLong(@Nullable String text) {
        return bits(text) < Long.SIZE;
    }

    public static boolean isNumber(@Nullable String text) {
        return text != null && LEADING_DECIMAL.matcher(text).matches();
    }

    public static boolean isDecimal(
            Machine machine, @Nullable String text, @Nullable String pattern, @Nullable String locale) {
        return text != null && parse(machine, text, pattern, locale) != null;
    }

    public static boolean isNaN(@Nullable Object value) {
        return value instanceof String text
                ? decimalOrNull(text) == null
                : value == null || (value instanceof Double number && number.isNaN());
    }

    public static boolean isNotANumber(@Nullable Double value) {
        return isNaN(value);
    }

    public static boolean isWhole(@Nullable BigDecimal value) {
        return value != null && value.stripTrailingZeros().scale() <= 0;
    }

    private static @Nullable BigDecimal parse(
            Machine machine, String text, @Nullable String pattern, @Nullable String locale) {
        if (pattern == null && locale == null) {
            return decimalOrNull(text);
        }
        ParsePosition position = new ParsePosition(0);
        Number number = machine.formats().number(pattern, locale).parse(text, position);
        return number instanceof BigDecimal value && position.getIndex() == text.length()
                ? DecimalMath.bounded(value)
                : null;
    }

    /** The bits that the whole number in this text needs, besides its sign. */
    private static int bits(@Nullable String text) {
        return text != null && text.matches("[-+]?\\d{1,40}") ? new BigInteger(text).bitLength() : Integer.MAX_VALUE;
    }

    private static TenonException notA(String type, String text) {
        return new TenonException(Values.quoted(text) + " is not a " + type);
    }
}
