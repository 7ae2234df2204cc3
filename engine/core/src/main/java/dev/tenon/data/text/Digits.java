package dev.tenon.data.text;

import dev.tenon.data.Bytes;
import dev.tenon.data.Dates;
import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import java.time.Year;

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
    private static final int[] MONTH_DAYS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    /** From 0000-03-01, where the 400-year cycle starts, to 1970-01-01. */
    private static final int EPOCH_DAYS = 719_468;

    private Digits() {}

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
        long whole = unsigned(bytes, negative ? from + 1 : from, point);
        long fraction = unsigned(bytes, point + 1, to);
        long value = whole * Decimals.powerOfTen(scale) + fraction;
        return (whole | fraction) < 0 ? NOT_PLAIN : negative ? -value : value;
    }

    /** The microseconds of a valid {@code yyyy-MM-dd} in the ten bytes at {@code from}. */
    public static long day(byte[] bytes, int from) {
        // Shifts the two dashes out, so that yyyyMMdd is read as one number. The dashes (0x2D) are checked separately.
        long head = Bytes.word(bytes, from);
        long tail = Bytes.word(bytes, from + 2);
        long packed =
                parseEight((head & 0xFFFFFFFFL) | ((head >>> 8) & 0xFFFF00000000L) | (tail & 0xFFFF000000000000L));
        if (packed < 10_000 || (head & 0xFF0000FF00000000L) != 0x2D00002D00000000L) {
            return NOT_PLAIN;
        }
        int year = (int) packed / 10_000;
        int month = (int) packed / 100 % 100;
        int day = (int) packed % 100;
        if (month < 1
                || month > 12
                || day < 1
                || (day > MONTH_DAYS[month] && !(month == 2 && day == 29 && Year.isLeap(year)))) {
            return NOT_PLAIN;
        }
        // Years are counted from March, which puts the leap day last. So January and February, for which "early" is -1,
        // belong to the year before, and (153 * months + 2) / 5 is the number of days in the months since March.
        int early = (month - 3) >> 31;
        int years = year + early;
        int sinceMarch = (153 * (month - 3 + (early & 12)) + 2) / 5 + day - 1;
        return (365 * years + years / 4 - years / 100 + years / 400 + sinceMarch - EPOCH_DAYS) * Dates.MICROS_PER_DAY;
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

    /** Writes exactly {@code width} digits, with zeros in front. */
    public static int putPadded(byte[] out, int at, long value, int width) {
        if (width > 8) {
            return putPadded(out, putPadded(out, at, value / EIGHT_DIGITS, width - 8), value % EIGHT_DIGITS, 8);
        }
        Bytes.putWord(out, at, (digitBytes((int) value) | ZEROS) >>> (8 * (8 - width)));
        return at + width;
    }

    /** Writes the ten bytes of {@code yyyy-MM-dd} for a day of the years 1 to 9999. */
    public static int putDay(byte[] out, int at, int epochDay) {
        // The inverse of day(). Counting quarter days makes a century (146,097) and a year (1,461) whole numbers, so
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
        // Adding 0x76 sets the high bit of a byte exactly if its value is above 9.
        if ((((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L) != 0) {
            return -1;
        }
        // Three multiplications combine neighbours: into four numbers of two digits, two of four, and one of eight.
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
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
