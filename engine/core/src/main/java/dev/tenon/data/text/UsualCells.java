package dev.tenon.data.text;

import dev.tenon.data.Bytes;
import dev.tenon.data.Dates;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Reads a column in which every cell is of the commonest kind: a number of up to eight digits with no sign, or an ISO day
 * from 1900 to 2155. The loops have no branch. Each cell adds whatever is wrong with it to a few words, which are looked at
 * once at the end, so a method that returns false has left nonsense in {@code values}.
 *
 * <p>As in {@link Digits}, eight digits are the bytes of one long, with the first in the lowest byte.
 */
final class UsualCells {
    /** No value that this class reads is larger. */
    static final long LARGEST = 99_999_999;

    private static final long ZEROS = 0x3030303030303030L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /** Adding this sets the high bit of a byte whose value is above 9. */
    private static final long ABOVE_NINE = 0x7676767676767676L;

    private static final long POINTS = 0x2E2E2E2E2E2E2E2EL ^ ZEROS;
    private static final int FIRST_YEAR = 1900;

    /** At 16 times the years since the first, plus the month: 32 times the day before it starts, plus its length. */
    private static final int[] MONTHS = new int[256 * 16];

    static {
        int before = (int) LocalDate.of(FIRST_YEAR, 1, 1).toEpochDay() - 1;
        Month[] months = Month.values();
        for (int year = 0; year < 256; year++) {
            boolean leap = Year.isLeap(FIRST_YEAR + year);
            for (int month = 1; month <= 12; month++) {
                int length = months[month - 1].length(leap);
                MONTHS[16 * year + month] = 32 * before + length;
                before += length;
            }
        }
    }

    private UsualCells() {}

    static boolean wholes(Cells cells, int column, long[] values) {
        byte[] bytes = cells.bytes();
        int[] bounds = cells.bounds();
        int gap = cells.gap();
        int stride = cells.stride();
        long wrongDigits = 0;
        int wrongLengths = 0;
        for (int row = 0, at = cells.first(column); row < values.length; row++, at += stride) {
            int spare = 8 + gap + bounds[at] - bounds[at + 1];
            // The shift drops the bytes after the number, and brings in leading zeros.
            long digits = (Bytes.word(bytes, bounds[at]) ^ ZEROS) << (8 * spare);
            wrongLengths |= spare;
            wrongDigits |= (digits + ABOVE_NINE) | digits;
            values[row] = value(digits);
        }
        return wrongLengths >>> 3 == 0 && (wrongDigits & HIGH_BITS) == 0;
    }

    /** Numbers with exactly {@code scale} digits after a point, and at least one before it. */
    static boolean decimals(Cells cells, int column, int scale, long[] values) {
        if (scale > 7) {
            return false;
        }
        byte[] bytes = cells.bytes();
        int[] bounds = cells.bounds();
        int longest = 9 + cells.gap();
        int stride = cells.stride();
        long fraction = -1L << (64 - 8 * scale);
        long wrongDigits = 0;
        long points = 0;
        int wrongLengths = 0;
        for (int row = 0, at = cells.first(column); row < values.length; row++, at += stride) {
            int spare = longest + bounds[at] - bounds[at + 1];
            // The decimals come from the word that ends with the number, and the rest from the word one byte before it.
            long early = (Bytes.word(bytes, bounds[at]) ^ ZEROS) << (8 * spare);
            long late = (Bytes.word(bytes, bounds[at] + 1) ^ ZEROS) << (8 * spare);
            long digits = (late & fraction) | (early & ~fraction);
            wrongLengths |= spare | (7 - scale - spare);
            points |= late ^ POINTS;
            wrongDigits |= (digits + ABOVE_NINE) | digits;
            values[row] = value(digits);
        }
        return wrongLengths >= 0 && (byte) (points >>> (56 - 8 * scale)) == 0 && (wrongDigits & HIGH_BITS) == 0;
    }

    /** Days as microseconds. */
    static boolean days(Cells cells, int column, long[] values) {
        byte[] bytes = cells.bytes();
        int[] bounds = cells.bounds();
        int length = 10 + cells.gap();
        int stride = cells.stride();
        long wrongDigits = 0;
        long heads = 0;
        int wrongLengths = 0;
        int wrongRanges = 0;
        for (int row = 0, at = cells.first(column); row < values.length; row++, at += stride) {
            // The head is yyyy-MM- and its dashes become 0. The digits are yyyyMMdd.
            long head = Bytes.word(bytes, bounds[at]) ^ 0x2D30302D30303030L;
            long digits = (head & 0xFFFFFFFFL)
                    | (head >>> 8 & 0xFFFF00000000L)
                    | ((Bytes.word(bytes, bounds[at] + 2) ^ ZEROS) & -1L << 48);
            long pairs = (digits * (1 + (10 << 8))) >>> 8;
            int year = ((int) pairs & 0xFF) * 100 + ((int) pairs >>> 16 & 0xFF) - FIRST_YEAR;
            int month = (int) (pairs >>> 32) & 0xFF;
            int day = (int) (pairs >>> 48);
            int entry = MONTHS[(16 * year + month) & (MONTHS.length - 1)];
            heads |= head;
            wrongDigits |= (digits + ABOVE_NINE) | digits;
            wrongLengths |= (bounds[at + 1] - bounds[at] - length) | year >> 8 | month >> 4;
            wrongRanges |= (day - 1) | ((entry & 31) - day);
            values[row] = ((entry >> 5) + day) * Dates.MICROS_PER_DAY;
        }
        return wrongLengths == 0
                && wrongRanges >= 0
                && (wrongDigits & HIGH_BITS) == 0
                && (heads & 0xFF0000FF00000000L) == 0;
    }

    /** Three multiplications combine neighbours: into four numbers of two digits, two of four, and one of eight. */
    private static long value(long digits) {
        long pairs = ((digits * (1 + (10 << 8))) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * (1 + (10_000L << 32))) >>> 32;
    }
}
