package dev.tenon.builtin.spreadsheet;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the numbers and texts that a workbook stores mean to its user. */
final class CellValues {
    /** The digits that a spreadsheet shows of its binary numbers. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);
    /** The digits that tell any two binary numbers apart. */
    private static final int BINARY_DIGITS = 17;
    /** No binary number has a larger exponent of ten. */
    private static final int LARGEST_EXPONENT = 308;

    private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
    private static final int DAYS_TO_1904 = 1462;
    /** Serial numbers up to here lie before 1900-02-29, a day that only spreadsheets have. */
    private static final int PHANTOM_DAY = 60;

    private static final int LAST_DAY = 2_958_465;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private CellValues() {}

    static String unescaped(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(found ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))))
                : text;
    }

    /** The date of a serial number, or the number itself if no date has it. */
    static Object date(BigDecimal serial, boolean from1904) {
        double days = serial.doubleValue();
        if (days < 0 || days >= LAST_DAY + 1) {
            return number(serial, CellFormat.GENERAL);
        }
        return DAY_ZERO.plus(Math.round(days * MILLIS_PER_DAY), ChronoUnit.MILLIS)
                .plusDays(from1904 ? DAYS_TO_1904 : days < PHANTOM_DAY ? 1 : 0);
    }

    /**
     * The inverse of {@link #date}, counted from 1900. Programs write a time without a date as one on 30 or 31 December
     * 1899, and both give a number below 1.
     */
    static BigDecimal serialNumber(LocalDateTime moment) {
        Duration since = Duration.between(DAY_ZERO, moment);
        return days(since.toDays() > 0 && since.toDays() <= PHANTOM_DAY ? since.minusDays(1) : since);
    }

    static boolean isTimeOfDay(BigDecimal days) {
        return days.signum() >= 0 && Math.round(days.doubleValue() * MILLIS_PER_DAY) < MILLIS_PER_DAY;
    }

    static LocalTime timeOfDay(BigDecimal days) {
        return LocalTime.MIDNIGHT.plus(Math.round(days.doubleValue() * MILLIS_PER_DAY), ChronoUnit.MILLIS);
    }

    static BigDecimal days(Duration duration) {
        return BigDecimal.valueOf(duration.getSeconds())
                .add(BigDecimal.valueOf(duration.getNano(), 9))
                .divide(BigDecimal.valueOf(MILLIS_PER_DAY, 3), SHOWN_DIGITS)
                .stripTrailingZeros();
    }

    /** A number without the digits that a spreadsheet never shows: 3.3000000000000003 is 3.3. */
    static BigDecimal shown(BigDecimal number) {
        return (number.scale() > 0 ? number.round(SHOWN_DIGITS) : number).stripTrailingZeros();
    }

    /** A decimal with the places that its format always shows, or the text of a code such as a postcode. */
    static Object number(BigDecimal stored, CellFormat format) {
        if (Math.abs((long) stored.precision() - stored.scale()) > LARGEST_EXPONENT) {
            return stored;
        }
        BigDecimal number = shortest(stored);
        if (number.precision() > SHOWN_DIGITS.getPrecision() && format.mostDecimals() >= 0) {
            // In a cell for cents, 3.3000000000000003 is 3.30 and the error of binary arithmetic.
            BigDecimal shown = shown(number);
            boolean onlyNoise = number.scale() > 0
                    && shown.precision() < SHOWN_DIGITS.getPrecision()
                    && shown.scale() <= format.mostDecimals()
                    && number.precision() - number.scale() + format.mostDecimals() < SHOWN_DIGITS.getPrecision();
            number = onlyNoise ? shown : number;
        }
        if (number.scale() < format.decimals()) {
            number = number.setScale(format.decimals());
        }
        if (format.codes().isEmpty() || number.scale() > 0 || number.signum() < 0) {
            return number;
        }
        return format.code(number.toPlainString()).map(Object.class::cast).orElse(number);
    }

    /**
     * The shortest spelling of the same binary number: Excel stores 19.99 as 19.989999999999998. A whole number that is
     * written out keeps all its digits, since programs store long ids so.
     */
    private static BigDecimal shortest(BigDecimal stored) {
        BigDecimal stripped = stored.stripTrailingZeros();
        if (stripped.precision() <= SHOWN_DIGITS.getPrecision() || (stored.scale() >= 0 && stripped.scale() <= 0)) {
            return stripped;
        }
        double binary = stored.doubleValue();
        BigDecimal exact = new BigDecimal(binary);
        for (int digits = SHOWN_DIGITS.getPrecision(); ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits));
            if (digits == BINARY_DIGITS || rounded.doubleValue() == binary) {
                return rounded.stripTrailingZeros();
            }
        }
    }
}
