package dev.tenon.data;

import java.time.LocalDate;
import java.time.Month;

/**
 * Reads and writes plain numbers, ISO days and times as ASCII bytes. Eight digits are handled at once as the bytes of
 * one long, with the first digit in the lowest byte. Arrays need {@link Bytes#SLACK} spare bytes at their end.
 * {@code FastPathTest} compares these methods with the JDK's.
 */
public final class Digits {
    /** The text is not in the plain form; the general parser decides what it is. */
    public static final long NOT_PLAIN = Long.MIN_VALUE;

    /** Eight times the character 0. An XOR with it turns ASCII digits into their values, and back. */
    private static final long ZEROS = 0x3030303030303030L;

    private static final int EIGHT_DIGITS = 100_000_000;

    /** The days of a year before each month and before its end: from index 1, and for a leap year from index 17. */
    private static final int[] MONTH_STARTS = new int[32];

    /** The day since 1970 on which each year from 1 to 10,000 starts. */
    private static final int[] YEAR_STARTS = new int[10_001];

    /** From 0000-03-01, where the 400-year cycle starts, to 1970-01-01. */
    private static final int EPOCH_DAYS = 719_468;

    static {
        for (int month = 1; month <= 12; month++) {
            MONTH_STARTS[month + 1] = MONTH_STARTS[month] + Month.of(month).length(false);
            MONTH_STARTS[month + 17] =
                    MONTH_STARTS[month + 16] + Month.of(month).length(true);
        }
        int first = (int) LocalDate.of(1, 1, 1).toEpochDay();
        for (int before = 0; before < YEAR_STARTS.length - 1; before++) {
            YEAR_STARTS[before + 1] = first + 365 * before + before / 4 - before / 100 + before / 400;
        }
    }

    private Digits() {}

    /** As {@link #whole} if the scale is 0, and else as {@link #scaled}. */
    public static long unscaled(byte[] bytes, int from, int to, int scale) {
        return scale == 0 ? whole(bytes, from, to) : scaled(bytes, from, to, scale);
    }

    /** One to 18 digits after an optional minus. */
    public static long whole(byte[] bytes, int from, int to) {
        boolean negative = bytes[from] == '-';
        long value = unsigned(bytes, negative ? from + 1 : from, to);
        return value < 0 ? NOT_PLAIN : negative ? -value : value;
    }

    /** The unscaled value of a number that has exactly {@code scale} digits after a point, and at most 18 in all. */
    public static long scaled(byte[] bytes, int from, int to, int scale) {
        int point = to - scale - 1;
        if (point <= from || bytes[point] != '.' || to - from > Field.LONG_DIGITS + 1) {
            return NOT_PLAIN;
        }
        boolean negative = bytes[from] == '-';
        int first = negative ? from + 1 : from;
        int digits = to - first - 1;
        if (digits <= 8 && to > 8 && first < point) {
            // The decimals come from the word that ends the number, and the rest from the word one byte before it. That
            // leaves out the point. The last mask turns the bytes before the number into leading zeros.
            long decimals = -1L << (64 - 8 * scale);
            long joined = (Bytes.word(bytes, to - 8) & decimals) | (Bytes.word(bytes, to - 9) & ~decimals);
            long value = parseEight(((joined ^ ZEROS) & (-1L << (64 - 8 * digits))) ^ ZEROS);
            return value < 0 ? NOT_PLAIN : negative ? -value : value;
        }
        long whole = unsigned(bytes, first, point);
        long fraction = unsigned(bytes, point + 1, to);
        long value = whole * Decimals.powerOfTen(scale) + fraction;
        return (whole | fraction) < 0 ? NOT_PLAIN : negative ? -value : value;
    }

    /** The microseconds of a valid {@code yyyy-MM-dd} in the ten bytes at {@code from}. */
    public static long day(byte[] bytes, int from) {
        // Shifts the two dashes out, so that yyyyMMdd is read as one number. The dashes (0x2D) are checked separately.
        long head = Bytes.word(bytes, from);
        long tail = Bytes.word(bytes, from + 2);
        long digits = ((head & 0xFFFFFFFFL) | ((head >>> 8) & 0xFFFF00000000L) | (tail & 0xFFFF000000000000L)) ^ ZEROS;
        if (!areDigits(digits) || (head & 0xFF0000FF00000000L) != 0x2D00002D00000000L) {
            return NOT_PLAIN;
        }
        long pairs = digits * 10 + (digits >>> 8);
        int year = (int) (pairs & 0xFF) * 100 + (int) (pairs >>> 16 & 0xFF);
        int month = (int) (pairs >>> 32 & 0xFF);
        int day = (int) (pairs >>> 48 & 0xFF);
        if (year == 0 || month < 1 || month > 12 || day < 1) {
            return NOT_PLAIN;
        }
        int yearStart = YEAR_STARTS[year];
        int place = 16 * (YEAR_STARTS[year + 1] - yearStart - 365) + month;
        int dayOfYear = MONTH_STARTS[place] + day - 1;
        return dayOfYear < MONTH_STARTS[place + 1] ? (yearStart + dayOfYear) * Dates.MICROS_PER_DAY : NOT_PLAIN;
    }

    /** The microseconds of a valid {@code HH:mm:ss} with up to six decimals. */
    public static long time(byte[] bytes, int from, int to) {
        int decimals = to - from - 9;
        if (decimals < -1
                || decimals > 6
                || bytes[from + 2] != ':'
                || bytes[from + 5] != ':'
                || (decimals >= 0 && bytes[from + 8] != '.')) {
            return NOT_PLAIN;
        }
        long hour = unsigned(bytes, from, from + 2);
        long minute = unsigned(bytes, from + 3, from + 5);
        long second = unsigned(bytes, from + 6, from + 8);
        long micros = decimals < 0 ? 0 : unsigned(bytes, from + 9, to) * Decimals.powerOfTen(6 - decimals);
        if ((hour | minute | second | micros) < 0 || hour > 23 || minute > 59 || second > 59) {
            return NOT_PLAIN;
        }
        return ((hour * 60 + minute) * 60 + second) * Dates.MICROS_PER_SECOND + micros;
    }

    /** Writes a value that is not negative, and returns where it ends. */
    public static int put(byte[] out, int at, long value) {
        if (value >= EIGHT_DIGITS) {
            int end = put(out, at, value / EIGHT_DIGITS);
            Bytes.putWord(out, end, digitBytes((int) (value % EIGHT_DIGITS)) | ZEROS);
            return end + 8;
        }
        long digits = digitBytes((int) value);
        // Leading zeros are the lowest bytes. The extra bit keeps the last digit, so that zero is written as 0.
        int unused = Long.numberOfTrailingZeros(digits | 1L << 56) >>> 3;
        Bytes.putWord(out, at, (digits | ZEROS) >>> (8 * unused));
        return at + 8 - unused;
    }

    /** Writes an unscaled value as {@code BigDecimal.toPlainString} would, and returns where it ends. */
    public static int putScaled(byte[] out, int from, long unscaled, int scale) {
        // The minus sign is always written, and is overwritten unless the value's sign bit moves past it.
        out[from] = '-';
        int at = from + (int) (unscaled >>> 63);
        long size = Math.abs(unscaled);
        if (scale == 0) {
            return put(out, at, size);
        }
        // Most decimals are money with two places. Dividing by a constant compiles to a much faster multiplication.
        long whole = scale == 2 ? size / 100 : size / Decimals.powerOfTen(scale);
        int point = put(out, at, whole);
        out[point] = '.';
        return putPadded(out, point + 1, size - whole * Decimals.powerOfTen(scale), scale);
    }

    /** Writes exactly {@code width} digits, with zeros in front. */
    private static int putPadded(byte[] out, int at, long value, int width) {
        if (width > 8) {
            return putPadded(out, putPadded(out, at, value / EIGHT_DIGITS, width - 8), value % EIGHT_DIGITS, 8);
        }
        Bytes.putWord(out, at, (digitBytes((int) value) | ZEROS) >>> (8 * (8 - width)));
        return at + width;
    }

    /** Writes the ten bytes of {@code yyyy-MM-dd} for a day of the years 1 to 9999. */
    public static int putDay(byte[] out, int at, int epochDay) {
        // Years are counted from March, which puts the leap day last.
        // Counting quarter days makes a century (146,097) and a year (1,461) whole numbers, so
        // that both are found by plain division. "late" is -1 for January and February, which end the year that starts
        // in March.
        int quarterDays = 4 * (epochDay + EPOCH_DAYS) + 3;
        int inCentury = quarterDays % 146_097 | 3;
        int fromMarch = 5 * (inCentury % 1461 / 4) + 2;
        int month = fromMarch / 153;
        int late = (9 - month) >> 31;
        int year = 100 * (quarterDays / 146_097) + inCentury / 1461 - late;
        long digits = digitBytes(year * 10_000 + (month + 3 - (late & 12)) * 100 + fromMarch % 153 / 5 + 1) | ZEROS;
        Bytes.putWord(out, at, (digits & 0xFFFFFFFFL) | (digits & 0xFFFF00000000L) << 8 | 0x2D00002D00000000L);
        Bytes.putWord(out, at + 8, digits >>> 48);
        return at + 10;
    }

    /** Writes the eight bytes of {@code HH:mm:ss}. */
    public static int putTime(byte[] out, int at, int secondOfDay) {
        // The digits are HH0mm0ss, and adding ten to a 0 makes it a colon.
        int spaced = secondOfDay / 3600 * 1_000_000 + secondOfDay / 60 % 60 * 1000 + secondOfDay % 60;
        Bytes.putWord(out, at, digitBytes(spaced) | ZEROS | 0x00000A00000A0000L);
        return at + 8;
    }

    /** Negative unless there are one to 18 digits. */
    private static long unsigned(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length > 8) {
            long high = length > Field.LONG_DIGITS ? -1 : unsigned(bytes, from, to - 8);
            long low = parseEight(Bytes.word(bytes, to - 8));
            return (high | low) < 0 ? -1 : high * EIGHT_DIGITS + low;
        }
        // The shift drops the bytes after the number, and the XORs make the bytes that it shifts in leading zeros.
        return length < 1 ? -1 : parseEight(((Bytes.word(bytes, from) ^ ZEROS) << (8 * (8 - length))) ^ ZEROS);
    }

    /** The value of eight ASCII digits, the first in the lowest byte; negative if one is no digit. */
    private static long parseEight(long word) {
        long digits = word ^ ZEROS;
        if (!areDigits(digits)) {
            return -1;
        }
        // Three multiplications combine neighbours: into four numbers of two digits, two of four, and one of eight.
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** Adding 0x76 sets the high bit of a byte exactly if its value is above 9. */
    private static boolean areDigits(long digits) {
        return (((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L) == 0;
    }

    /** The eight decimal digits of a value, one to a byte, the first in the lowest. */
    private static long digitBytes(int value) {
        // Splits into halves of four digits, then all halves at once into pairs, then into digits. At these sizes, x *
        // 10,486 >>> 20 is x / 100, and x * 103 >>> 10 is x / 10.
        long fours = value / 10_000 | (long) (value % 10_000) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - 100 * hundreds) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | (pairs - 10 * tens) << 8;
    }
}
