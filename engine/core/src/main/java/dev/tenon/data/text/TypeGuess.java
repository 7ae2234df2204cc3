package dev.tenon.data.text;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type that holds every text of a column without loss: {@code 007} and {@code 1e3} stay text. */
public final class TypeGuess {
    private static final Pattern LOCAL_NUMBER = Pattern.compile(
            "-?(?:0|[1-9][0-9.,\u00A0\u202F']*+)(?<![.,])|-?0[.,]\\d++|-?[1-9]\\d{0,2}(?: \\d{3})++[.,]\\d++");
    /** Four groups of digits may as well be a network address. */
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){3}");

    private static final int DEFAULT_LENGTH = 12;
    private static final int TRUTH = 1;
    private static final int NUMBER = 2;
    private static final int ISO_DATE = 4;
    private static final int LOCAL_DATE = 8;
    private static final int TIME = 16;

    private final Notation given;
    private int kinds;
    private boolean text;
    private final Reading asPoint = new Reading(Notation.of(".", "mdy"));
    private final Reading asComma = new Reading(Notation.of(",", "dmy"));
    private String stampLayout = "";
    private String doubt = "";

    /** The values under one notation. */
    private static final class Reading {
        final Notation notation;
        boolean possible = true;
        int wholeDigits;
        int leastScale = Integer.MAX_VALUE;
        int mostScale;
        int mostBits;

        Reading(Notation notation) {
            this.notation = notation;
        }

        void add(int digits, int scale, int bits) {
            wholeDigits = Math.max(wholeDigits, digits);
            leastScale = Math.min(leastScale, scale);
            mostScale = Math.max(mostScale, scale);
            mostBits = Math.max(mostBits, bits);
        }
    }

    /** @param given what the reader's settings say */
    public TypeGuess(Notation given) {
        this.given = given;
    }

    public void add(Cells cells, int column) {
        for (int row = 0; row < cells.rows() && !text; row++) {
            int from = cells.start(row, column);
            int to = cells.end(row, column);
            if (from < to && !addPlainNumber(cells.bytes(), from, to) && !addIso(cells.bytes(), from, to)) {
                addOther(cells.text(row, column));
            }
            text |= Integer.bitCount(kinds) > 1 || !(asPoint.possible || asComma.possible);
        }
    }

    /**
     * The fields of a table. One column may settle the notation of another.
     *
     * @param named the columns up to the last that has a name; empty ones after it are dropped
     * @param warning hears why a column that looks like numbers or dates stays text
     */
    public static Schema schema(Schema names, List<TypeGuess> guesses, int named, Consumer<String> warning) {
        Notation file = guesses.stream().map(TypeGuess::shown).reduce(Notation.UNKNOWN, Notation::or);
        int count = guesses.size();
        while (count > named && guesses.get(count - 1).kinds == 0) {
            count--;
        }
        return Schema.of(
                names.name(),
                IntStream.range(0, count)
                        .mapToObj(i -> guesses.get(i).field(names.field(i).name(), file, warning))
                        .toList());
    }

    /** The notation that the values prove. */
    private Notation shown() {
        if (text || asPoint.possible == asComma.possible) {
            return Notation.UNKNOWN;
        }
        return kinds == NUMBER
                ? Notation.of(asPoint.possible ? "." : ",", "")
                : Notation.of("", asPoint.possible ? "mdy" : "dmy");
    }

    Field field(String name, Notation file, Consumer<String> warning) {
        Notation notation = given.or(shown()).or(file);
        Field field =
                switch (text ? 0 : kinds) {
                    case TRUTH -> Field.of(name, FieldType.BOOLEAN);
                    case TIME -> Field.of(name, FieldType.TIME);
                    case ISO_DATE ->
                        stampLayout.equals(Formats.ISO_DAY)
                                ? Field.of(name, FieldType.DATE)
                                : Field.of(name, FieldType.DATE).withProperty("format", stampLayout);
                    case LOCAL_DATE -> localDate(name, notation);
                    case NUMBER -> number(name, notation);
                    default -> Field.of(name, FieldType.STRING);
                };
        if (field == null) {
            warning.accept("field " + Values.quoted(name) + " is read as text, because " + doubt);
        }
        return field == null ? Field.of(name, FieldType.STRING) : field;
    }

    private @Nullable Field localDate(String name, Notation notation) {
        Field date = Field.of(name, FieldType.DATE);
        if (notation.order() == Notation.DateOrder.UNKNOWN) {
            return doubt.isEmpty() ? date : null;
        }
        return date.withProperty(
                Notation.ORDER_SETTING, notation.order() == Notation.DateOrder.DAY_FIRST ? "dmy" : "mdy");
    }

    private @Nullable Field number(String name, Notation notation) {
        if (notation.mark() == Notation.Mark.UNKNOWN && !doubt.isEmpty()) {
            return null;
        }
        boolean comma = notation.mark() == Notation.Mark.COMMA;
        Reading reading = comma ? asComma : asPoint;
        int digits = reading.wholeDigits + reading.mostScale;
        Field field;
        if (!reading.possible) {
            return Field.of(name, FieldType.STRING);
        } else if (reading.mostScale == 0 && reading.mostBits < Long.SIZE) {
            field = Field.wholeNumber(name, reading.mostBits);
        } else if (reading.leastScale == reading.mostScale && digits <= Field.LONG_DIGITS) {
            field = Field.decimal(
                    name, digits + 2 <= DEFAULT_LENGTH ? DEFAULT_LENGTH : Field.LONG_DIGITS, reading.mostScale);
        } else {
            field = Field.anyDecimal(name);
        }
        boolean needsMark =
                notation.mark() != Notation.Mark.UNKNOWN && (!doubt.isEmpty() || (comma && reading.mostScale > 0));
        return needsMark ? field.withProperty(Notation.MARK_SETTING, comma ? "," : ".") : field;
    }

    private boolean addPlainNumber(byte[] bytes, int from, int to) {
        int decimals = ColumnParser.decimalsOf(bytes, from, to);
        long value =
                decimals == 3 && asComma.possible ? Digits.OTHER : ColumnParser.unscaled(bytes, from, to, decimals);
        if (value == Digits.OTHER) {
            return false;
        }
        int first = bytes[from] == '-' ? from + 1 : from;
        int digits = to - first - (decimals == 0 ? 0 : decimals + 1);
        int bits = Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value);
        text |= (bytes[first] == '0' && digits > 1) || (value == 0 && first > from);
        kinds |= NUMBER;
        asPoint.add(digits, decimals, bits);
        asComma.add(digits, 0, bits);
        asComma.possible &= decimals == 0;
        return true;
    }

    private boolean addIso(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length == 8 && Digits.time(bytes, from, to) != Digits.OTHER) {
            kinds |= TIME;
            return true;
        }
        if (length < 10 || Digits.day(bytes, from) == Digits.OTHER) {
            return false;
        }
        boolean stamp = length > 10
                && (bytes[from + 10] == ' ' || bytes[from + 10] == 'T')
                && Digits.time(bytes, from + 11, to) != Digits.OTHER;
        String layout = !stamp
                ? Formats.ISO_DAY
                : Formats.ISO_DAY + (bytes[from + 10] == 'T' ? "'T'" : " ") + "HH:mm:ss"
                        + (length > 19 ? "." + "S".repeat(length - 20) : "");
        // Only one layout for the whole column can be written back as it was read.
        text |= (length > 10 && !stamp) || !(stampLayout.isEmpty() || stampLayout.equals(layout));
        stampLayout = layout;
        kinds |= ISO_DATE;
        return true;
    }

    private void addOther(String value) {
        if (value.equals("true") || value.equals("false")) {
            kinds |= TRUTH;
        } else if (LOCAL_NUMBER.matcher(value).matches()
                && !ADDRESS.matcher(value).matches()
                && addLocalNumber(value)) {
            kinds |= NUMBER;
        } else {
            text |= value.chars().allMatch(Character::isDigit) || !addLocalDate(value);
            kinds |= LOCAL_DATE;
        }
    }

    private boolean addLocalNumber(String value) {
        if (!parses(() -> NumberText.parse(value, given, false), value)) {
            return false;
        }
        for (Reading reading : List.of(asPoint, asComma)) {
            try {
                BigDecimal number = NumberText.parse(value, reading.notation, false);
                reading.add(
                        Math.max(1, number.precision() - number.scale()),
                        number.scale(),
                        number.toBigInteger().bitLength());
                text |= number.signum() == 0 && value.startsWith("-");
            } catch (BadValue bad) {
                reading.possible = false;
            }
        }
        return true;
    }

    private boolean addLocalDate(String value) {
        if (!parses(() -> DateText.date(value, given.order()), value)) {
            return false;
        }
        Notation.DateOrder shown = DateText.orderShownBy(value);
        asPoint.possible &= shown != Notation.DateOrder.DAY_FIRST;
        asComma.possible &= shown != Notation.DateOrder.MONTH_FIRST;
        return true;
    }

    /** Whether the value can be read, in one way or in two. */
    private boolean parses(Supplier<Object> parser, String value) {
        try {
            var unused = parser.get();
            return true;
        } catch (BadValue bad) {
            if (bad.isAmbiguous() && doubt.isEmpty()) {
                doubt = Values.quoted(value) + " " + bad.getMessage();
            }
            return bad.isAmbiguous();
        }
    }
}
