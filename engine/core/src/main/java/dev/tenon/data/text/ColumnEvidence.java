package dev.tenon.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.data.Bytes;
import dev.tenon.data.Digits;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers what the values of one column show, for {@link ColumnReading} to decide on. One thread uses it. */
public final class ColumnEvidence {
    /** What programs and people write for a missing value, in small letters. Errors of a spreadsheet start with #. */
    private static final Pattern MARKER = Pattern.compile(
            "<?na>?|n[/.] ?a\\.?|n[/.]d\\.?|k\\. ?a\\.|nan|nat|\\(?(?:null|none|blank|empty)\\)?|nil|\\\\n|missing|unknown"
                    + "|undefined|tbd|[-+]?inf|[-\u2013\u2014?.*:]{1,3}|#[a-z/0_]{2,12}[!?]|#n/?[av]");

    private static final int MOST_MARKERS = 10;

    /** Beyond this many different numbers, the search for one with two spellings ends, and the doubt stands. */
    private static final int MOST_COMPARED = 200_000;

    /** What all of a column's values are, apart from markers. */
    enum Kind {
        NONE,
        TRUTH,
        NUMBER,
        DATE,
        TIME,
        TEXT
    }

    final NumberEvidence numbers = new NumberEvidence();
    final DateEvidence dates = new DateEvidence();
    final Set<String> markers = new LinkedHashSet<>();
    Kind kind = Kind.NONE;

    /** The first value that is stored as text and is no marker; empty if there is none. */
    String firstText = "";

    boolean padded;
    boolean hasInfinity;

    /** Two spellings of one number, with {@code ;} between them; empty if none were found. */
    String twoSpellings = "";

    /** The first spelling of each number. Null except in the second pass over a column that needs one. */
    private @Nullable Map<BigDecimal, String> spellings;

    private Notation notation = Notation.UNKNOWN;
    private boolean secondPass;

    /** Whether the text is one that often stands for a missing value. */
    public static boolean isMarker(String text) {
        return text.length() < 16
                && MARKER.matcher(text.toLowerCase(Locale.ROOT)).matches();
    }

    /** Whether the text is a number, a date or a time, and so hardly a name. */
    public static boolean isValue(String text) {
        ColumnEvidence one = new ColumnEvidence();
        one.add(text);
        return (one.kind != Kind.NONE && one.kind != Kind.TEXT)
                || Spaces.trim(text).matches("\\d++");
    }

    /** @param telling from {@link TellingRows}; null to look at each row */
    public void add(Cells cells, int column, int @Nullable [] telling) {
        if (telling == null || secondPass) {
            add(cells, column);
            return;
        }
        for (int i = 0; i < telling.length && isListening(); i++) {
            addText(cells.text(telling[i], column));
        }
    }

    public void add(Cells cells, int column) {
        byte[] bytes = cells.bytes();
        for (int row = 0; row < cells.rows() && isListening(); row++) {
            int from = cells.start(row, column);
            int to = cells.end(row, column);
            if (from < to && (secondPass || firstText.isEmpty() || !addPlain(bytes, from, to))) {
                addText(cells.text(row, column));
            }
        }
    }

    /** Takes a string, a {@code BigDecimal}, a boolean, a {@code LocalDateTime}, a {@code LocalTime} or null. */
    public void add(@Nullable Object value) {
        if (value == null || !isListening()) {
            return;
        }
        if (value instanceof String text) {
            addText(text);
        } else if (value instanceof BigDecimal number && !secondPass) {
            numbers.add(number);
            note(Kind.NUMBER);
        } else if (!secondPass) {
            dates.hasTyped = true;
            note(value instanceof Boolean ? Kind.TRUTH : value instanceof LocalTime ? Kind.TIME : Kind.DATE);
        }
    }

    public boolean hasValues() {
        return kind != Kind.NONE || !markers.isEmpty() || padded;
    }

    /**
     * Turns to the search for one number in two spellings, for which the values must be added once more.
     *
     * @return whether this column could have such a pair; if not, it takes no further notice of values
     */
    boolean beginSecondPass(Notation reading, boolean readAsDecimals) {
        NumberSize size = reading.mark() == Notation.Mark.COMMA ? numbers.asComma : numbers.asPoint;
        secondPass = true;
        notation = reading.or(Notation.POINT);
        boolean needed =
                readAsDecimals && !firstText.isEmpty() && (size.mayRepeatWithZeros() || numbers.hasOwnSpelling);
        spellings = needed ? new HashMap<>() : null;
        return needed;
    }

    /** The notation that the values prove. */
    Notation shown() {
        return new Notation(
                kind == Kind.NUMBER ? numbers.shown() : Notation.Mark.UNKNOWN,
                kind == Kind.DATE ? dates.shown() : Notation.DateOrder.UNKNOWN,
                false);
    }

    private boolean isListening() {
        return secondPass ? spellings != null : kind != Kind.TEXT;
    }

    private void note(Kind found) {
        kind = kind == Kind.NONE || kind == found ? found : Kind.TEXT;
    }

    private boolean addPlain(byte[] bytes, int from, int to) {
        if (kind != Kind.DATE && numbers.addPlain(bytes, from, to)) {
            note(Kind.NUMBER);
        } else if (dates.addIso(bytes, from, to)) {
            note(Kind.DATE);
        } else if (to - from == "HH:mm:ss".length() && Digits.time(bytes, from, to) != Digits.NOT_PLAIN) {
            note(Kind.TIME);
        } else {
            return false;
        }
        return true;
    }

    private void addText(String written) {
        String text = Spaces.trim(written);
        if (spellings != null) {
            compareSpelling(text, spellings);
            return;
        }
        padded |= text.length() < written.length();
        if (text.isEmpty()) {
            return;
        }
        if (isMarker(text)) {
            if (markers.size() < MOST_MARKERS) {
                markers.add(text);
            }
            return;
        }
        if (text.length() > NumberText.LONGEST) {
            kind = Kind.TEXT;
            return;
        }
        firstText = firstText.isEmpty() ? text : firstText;
        byte[] bytes = text.getBytes(UTF_8);
        if (text.equals("true") || text.equals("false")) {
            note(Kind.TRUTH);
        } else if (text.equals("Infinity") || text.equals("-Infinity")) {
            hasInfinity = true;
            note(Kind.NUMBER);
        } else if (!addPlain(Arrays.copyOf(bytes, bytes.length + 2 * Bytes.SLACK), 0, bytes.length)) {
            note(numbers.add(text) ? Kind.NUMBER : dates.add(text) ? Kind.DATE : Kind.TEXT);
        }
    }

    private void compareSpelling(String text, Map<BigDecimal, String> seen) {
        BigDecimal number = NumberText.parseOrNull(text, notation);
        // Looks for two spellings that might be different codes, such as 1.1 and 1.10. Pairs such as 0.0 and -0.0, or
        // 1000 and 1,000, are clearly one number and do not count.
        String other =
                number == null || number.signum() == 0 ? null : seen.putIfAbsent(number.stripTrailingZeros(), text);
        if (other != null
                && !other.equals(text)
                && ((NumberEvidence.isVerbatim(text) && NumberEvidence.isVerbatim(other))
                        || requireNonNull(number).scale()
                                != NumberText.parse(other, notation, false).scale())) {
            twoSpellings = other + ";" + text;
        } else if (seen.size() > MOST_COMPARED) {
            twoSpellings = text;
        }
        spellings = twoSpellings.isEmpty() ? seen : null;
    }
}
