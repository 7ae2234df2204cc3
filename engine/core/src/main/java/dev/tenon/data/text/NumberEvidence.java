package dev.tenon.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.text.Normalizer.Form.NFKC;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Digits;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** What the numbers of one column show: their size under each decimal separator, and how they are spelled. */
final class NumberEvidence {
    /** Spellings that {@code BigDecimal} reads as they stand, but would not write: +1.5, .5, 1e-05. */
    private static final Pattern PROGRAMMERS =
            Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?");

    /** Spellings that leave no doubt that a number is meant. Others, such as (12) or 123 456, may be codes. */
    private static final Pattern CLEAR = Pattern.compile(
            "[-+\u2212]?(?:[0-9.,][0-9.,\u00A0\u202F\u2009'\u2019]*+|\\d{1,3}(?: \\d{3})++[.,]\\d++)(?:[eE][-+]?\\d++)?");

    /** A leading zero, a network address, and a telephone number. */
    private static final Pattern CODE =
            Pattern.compile("[-+(]?0[0-9 ].*|\\d{1,3}(?:\\.\\d{1,3}){3}|\\+\\d(?: ?\\d){6,}+");

    /**
     * A currency or percent sign. A column with these stays text, since reading it as numbers would drop the sign, but
     * it gets a doubt so that it is not sorted as text unnoticed.
     */
    private static final Pattern UNIT = Pattern.compile("(?<=^-?)\\p{Sc}\\h?|\\h?[\\p{Sc}%]$");

    /** Digits and signs as East Asian keyboards type them. A column with these stays text with a doubt, too. */
    private static final Pattern FULL_WIDTH = Pattern.compile("[\uFF0B-\uFF19]++");

    private static final Pattern LIST = Pattern.compile("\\d++(?:,\\d++)*+");
    private static final Pattern AS_WRITTEN = Pattern.compile("(?!-[0.]*$)-?\\d++(?:\\.\\d++)?");

    final NumberSize asPoint = new NumberSize();
    final NumberSize asComma = new NumberSize();

    /** A value such as 1.234, and one such as 1,234; empty if there is none. */
    String twoWayPoint = "";

    String twoWayComma = "";

    /** A value that may be a code; empty if there is none. */
    String unclear = "";

    /** A value such as +1.5, whose spelling a plain decimal would lose. */
    boolean hasOwnSpelling;

    /** A value such as 1,234.50, which is written out in another way than it was read. */
    boolean respelled;

    boolean mayBeLists = true;
    boolean hasNegative;
    boolean allHavePlus = true;

    /** Takes a number in the form that Tenon writes. False if the bytes are anything else. */
    boolean addPlain(byte[] bytes, int from, int to) {
        int scale = ColumnParser.decimalsOf(bytes, from, to);
        long unscaled = Digits.unscaled(bytes, from, to, scale);
        int first = bytes[from] == '-' ? from + 1 : from;
        int digits = to - first - (scale == 0 ? 0 : scale + 1);
        if (unscaled == Digits.NOT_PLAIN || (bytes[first] == '0' && digits > 1) || (unscaled == 0 && first > from)) {
            return false;
        }
        hasNegative |= first > from;
        allHavePlus = false;
        int bits = Long.SIZE - Long.numberOfLeadingZeros(unscaled < 0 ? ~unscaled : unscaled);
        int zeros = 0;
        while (zeros < scale && bytes[to - 1 - zeros] == '0') {
            zeros++;
        }
        asPoint.add(digits, scale, zeros, bits);
        if (scale == 0) {
            asComma.add(digits, 0, 0, bits);
        } else if (scale == 3 && digits <= 3 && bytes[first] != '0') {
            asComma.add(digits + 3, 0, 0, bits);
            twoWayPoint = twoWayPoint.isEmpty() ? new String(bytes, from, to - from, UTF_8) : twoWayPoint;
        } else if (asComma.isPossible()) {
            asComma.refute(new String(bytes, from, to - from, UTF_8));
        }
        return true;
    }

    /** Takes a number in any other spelling. False if the text is no number, or is a code. */
    boolean add(String written) {
        String narrow = FULL_WIDTH.matcher(written).replaceAll(wide -> Normalizer.normalize(wide.group(), NFKC));
        String text = UNIT.matcher(narrow).replaceAll("");
        BigDecimal point = NumberText.parseOrNull(text, Notation.POINT);
        BigDecimal comma = NumberText.parseOrNull(text, Notation.COMMA);
        if ((point == null && comma == null) || CODE.matcher(text).matches()) {
            return false;
        }
        asPoint.add(point, text);
        asComma.add(comma, text);
        if (point != null && comma != null && point.compareTo(comma) != 0) {
            twoWayComma = twoWayComma.isEmpty() && text.contains(",") ? text : twoWayComma;
            twoWayPoint = twoWayPoint.isEmpty() && text.contains(".") ? text : twoWayPoint;
        }
        boolean verbatim = isVerbatim(text);
        hasOwnSpelling |= verbatim && !AS_WRITTEN.matcher(text).matches();
        respelled |= !verbatim;
        unclear = unclear.isEmpty() && !CLEAR.matcher(written).matches() ? written : unclear;
        mayBeLists &= LIST.matcher(text).matches();
        hasNegative |= requireNonNullElse(point, requireNonNullElse(comma, BigDecimal.ZERO))
                        .signum()
                < 0;
        allHavePlus &= text.startsWith("+");
        return true;
    }

    /** Takes a value that the file itself stores as a number, so that it says nothing of the notation. */
    void add(BigDecimal number) {
        asPoint.add(number, "");
        asComma.add(number, "");
        allHavePlus = false;
        hasNegative |= number.signum() < 0;
    }

    /** Whether a column of decimals can hold the text as it stands. */
    static boolean isVerbatim(String text) {
        return PROGRAMMERS.matcher(text).matches();
    }

    /** The one separator under which all values are numbers; unknown if both or neither will do. */
    Notation.Mark shown() {
        return asPoint.isPossible() == asComma.isPossible()
                ? Notation.Mark.UNKNOWN
                : asPoint.isPossible() ? Notation.Mark.POINT : Notation.Mark.COMMA;
    }
}
