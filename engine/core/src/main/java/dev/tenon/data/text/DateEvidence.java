package dev.tenon.data.text;

import dev.tenon.data.Digits;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;

/** What the dates of one column show: their layout, and whether the day or the month comes first. */
final class DateEvidence {
    private static final int DAY_LENGTH = 10;
    private static final int SECONDS_LENGTH = 19;

    /** A value that can only have the day first, and one that can only have the month first; empty if there is none. */
    String dayFirst = "";

    String monthFirst = "";

    /** A value such as 03/04/2025; empty if there is none. */
    String twoWay = "";

    /** A timestamp with an offset; empty if there is none. */
    String instant = "";

    /** Whether some value is spelled in another way than ISO's. */
    boolean hasLocal;

    /** Whether the file itself stores some value as a date. */
    boolean hasTyped;

    boolean hasSeveralIsoLayouts;

    private boolean dotted;
    private int isoLength;
    private byte isoSeparator;

    /** Takes an ISO day or timestamp. False if the bytes are anything else. */
    boolean addIso(byte[] bytes, int from, int to) {
        int length = to - from;
        byte separator = length > DAY_LENGTH ? bytes[from + DAY_LENGTH] : 0;
        if (length < DAY_LENGTH
                || Digits.day(bytes, from) == Digits.NOT_PLAIN
                || (length > DAY_LENGTH
                        && ((separator != ' ' && separator != 'T')
                                || Digits.time(bytes, from + DAY_LENGTH + 1, to) == Digits.NOT_PLAIN))) {
            return false;
        }
        hasSeveralIsoLayouts |= isoLength != 0 && (isoLength != length || isoSeparator != separator);
        isoLength = length;
        isoSeparator = separator;
        return true;
    }

    /** Takes a date in any other spelling. False if the text is none. */
    boolean add(String text) {
        if (Instants.parse(text) != null) {
            instant = instant.isEmpty() ? text : instant;
            return true;
        }
        if (text.chars().allMatch(Character::isDigit)) {
            return false;
        }
        try {
            var unused = DateText.date(text, Notation.DateOrder.UNKNOWN);
        } catch (BadValue bad) {
            twoWay = twoWay.isEmpty() && bad.isAmbiguous() ? text : twoWay;
            if (!bad.isAmbiguous()) {
                return false;
            }
        }
        Notation.DateOrder shown = DateText.orderShownBy(text);
        dayFirst = dayFirst.isEmpty() && shown == Notation.DateOrder.DAY_FIRST ? text : dayFirst;
        monthFirst = monthFirst.isEmpty() && shown == Notation.DateOrder.MONTH_FIRST ? text : monthFirst;
        dotted |= DateText.isDotted(text);
        hasLocal = true;
        return true;
    }

    boolean hasIso() {
        return isoLength > 0;
    }

    Notation.DateOrder shown() {
        if (!monthFirst.isEmpty()) {
            return dayFirst.isEmpty() ? Notation.DateOrder.MONTH_FIRST : Notation.DateOrder.UNKNOWN;
        }
        return dotted || !dayFirst.isEmpty() ? Notation.DateOrder.DAY_FIRST : Notation.DateOrder.UNKNOWN;
    }

    /** A field that writes the column's one ISO layout. */
    Field isoField(String name) {
        Field date = Field.of(name, FieldType.DATE);
        return isoLength == DAY_LENGTH
                ? date
                : date.withProperty(
                        "format",
                        Formats.ISO_DAY + (isoSeparator == 'T' ? "'T'" : " ") + "HH:mm:ss"
                                + (isoLength > SECONDS_LENGTH ? "." + "S".repeat(isoLength - SECONDS_LENGTH - 1) : ""));
    }
}
