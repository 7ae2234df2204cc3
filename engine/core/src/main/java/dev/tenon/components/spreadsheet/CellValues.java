package dev.tenon.components.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** What a cell holds, as its user sees it: text, a decimal, a truth value, a date or a time. One thread uses it. */
final class CellValues {
    /** The digits that a spreadsheet shows of its binary numbers. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
    private static final int DAYS_TO_1904 = 1462;
    /** Serial numbers up to here lie before 1900-02-29, a day that only spreadsheets have. */
    private static final int PHANTOM_DAY = 60;

    private static final int LAST_DAY = 2_958_465;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Pattern NOT_IN_XML =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

    /** @param decimals the digits after the point that the format always shows */
    private record Look(boolean date, boolean time, int decimals, int paddedTo) {}

    private final boolean from1904;
    private final Map<String, Look> looks = new HashMap<>();

    CellValues(boolean from1904) {
        this.from1904 = from1904;
    }

    /** Text with the characters that XML cannot carry written as the format's own escapes. */
    static String escaped(String text) {
        return NOT_IN_XML
                .matcher(text)
                .replaceAll(
                        found -> String.format("_x%04X_", (int) found.group().charAt(0)));
    }

    /** An error such as {@code #N/A} is its text. Null for an empty cell. */
    @Nullable
    Object of(@Nullable Cell cell) {
        String raw = cell == null ? null : cell.getRawValue();
        if (cell == null || raw == null || raw.isEmpty()) {
            return null;
        }
        if (cell.getValue() instanceof BigDecimal number) {
            return number(
                    number,
                    look(
                            requireNonNullElse(cell.getDataFormatId(), 0),
                            requireNonNullElse(cell.getDataFormatString(), "")));
        }
        if (cell.getValue() instanceof Boolean truth) {
            return truth;
        }
        String text = cell.getType() != CellType.ERROR && cell.getValue() instanceof String string ? string : raw;
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(found ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))))
                : text;
    }

    private Object number(BigDecimal number, Look look) {
        double days = number.doubleValue();
        if ((look.date || look.time) && days >= 0 && days < LAST_DAY + 1 && (look.date || days < 1)) {
            LocalDateTime moment = DAY_ZERO.plus(Math.round(days * MILLIS_PER_DAY), ChronoUnit.MILLIS)
                    .plusDays(from1904 ? DAYS_TO_1904 : days < PHANTOM_DAY ? 1 : 0);
            return look.date ? moment : moment.toLocalTime();
        }
        BigDecimal shown = (number.scale() > 0 ? number.round(SHOWN_DIGITS) : number).stripTrailingZeros();
        if (shown.scale() < look.decimals && shown.scale() > -SHOWN_DIGITS.getPrecision() * 20) {
            shown = shown.setScale(look.decimals);
        }
        // A code such as a postcode, which its format pads with zeros.
        boolean padded = shown.scale() == 0 && shown.signum() >= 0 && shown.precision() < look.paddedTo;
        return padded ? "0".repeat(look.paddedTo - shown.precision()) + shown : shown;
    }

    private Look look(int id, String format) {
        boolean builtInDate = (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
        return builtInDate ? new Look(true, false, 0, 0) : looks.computeIfAbsent(format, CellValues::look);
    }

    private static Look look(String format) {
        String codes = format.replaceAll("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]", "")
                .replaceFirst(";.*", "")
                .toLowerCase(Locale.ROOT)
                .replace("general", "");
        boolean time = codes.contains("h") || codes.contains("s");
        Matcher decimals = Pattern.compile("\\.(0+)[^e%]*$").matcher(codes);
        return new Look(
                codes.contains("y") || codes.contains("d") || (codes.contains("m") && !time),
                time,
                decimals.find() ? decimals.group(1).length() : 0,
                codes.matches("0+") ? codes.length() : 0);
    }
}
