package dev.tenon.data.text;

import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Inferred;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Decides how a column of text is read, for CSV files, sheets and JSON alike. A column has one reading for the whole
 * file. Where the file allows two, the column stays text and gets a {@link Doubt}; nothing is guessed.
 */
public final class ColumnReading {
    /** The property of a decimal field whose values keep spellings such as {@code 1e-05} when they are copied. */
    static final String KEEPS_SPELLING = "keepSpelling";

    private final String name;
    private final ColumnEvidence column;
    private final Notation given;
    private final List<Notation> shownInFile;
    private final Notation notation;
    private final boolean textIsDeliberate;

    /**
     * @param given what the reader's settings say
     * @param shownInFile what each column of the file proves
     * @param textIsDeliberate whether the format tells numbers from strings, as JSON does, so that "12" was meant as
     *     text
     */
    ColumnReading(
            String name, ColumnEvidence column, Notation given, List<Notation> shownInFile, boolean textIsDeliberate) {
        this.name = name;
        this.column = column;
        this.given = given;
        this.shownInFile = shownInFile;
        this.notation = notation(given, column.shown(), shownInFile);
        this.textIsDeliberate = textIsDeliberate && !column.firstText.isEmpty();
    }

    /**
     * The notation of one column. The settings decide, then its own values, then the file's other columns if they
     * agree with each other and with the separator.
     */
    static Notation notation(Notation given, Notation own, Collection<Notation> shownInFile) {
        boolean commaShown = shownInFile.stream().anyMatch(shown -> shown.mark() == Notation.Mark.COMMA);
        boolean contested = commaShown && given.commaSeparated();
        Notation others = new Notation(
                contested ? Notation.Mark.UNKNOWN : agreed(shownInFile, Notation::mark, Notation.Mark.UNKNOWN),
                agreed(shownInFile, Notation::order, Notation.DateOrder.UNKNOWN),
                false);
        Notation decided = given.or(own).or(others);
        return new Notation(decided.mark(), decided.order(), given.commaSeparated() && !contested);
    }

    private static <T> T agreed(Collection<Notation> shown, Function<Notation, T> aspect, T unknown) {
        List<T> answers = shown.stream()
                .map(aspect)
                .filter(answer -> !answer.equals(unknown))
                .distinct()
                .toList();
        return answers.size() == 1 ? answers.get(0) : unknown;
    }

    Notation notation() {
        return notation;
    }

    /** The narrowest field that holds every value without loss. */
    Field field() {
        Field field =
                switch (column.kind) {
                    case NUMBER -> number();
                    case DATE -> date();
                    case TRUTH -> textIsDeliberate ? text() : Field.of(name, FieldType.BOOLEAN);
                    case TIME -> textIsDeliberate ? text() : Field.of(name, FieldType.TIME);
                    case NONE, TEXT -> text();
                };
        boolean orderable = column.kind == ColumnEvidence.Kind.NUMBER
                || column.kind == ColumnEvidence.Kind.DATE
                || field.type() != FieldType.STRING;
        if (orderable && !column.markers.isEmpty() && field.type() != FieldType.NUMBER) {
            field = text(Doubt.Kind.MISSING_MARKER, String.join(";", column.markers));
        }
        boolean respelled = field.type() != FieldType.STRING
                && (column.padded
                        || column.numbers.respelled
                        || column.dates.hasLocal
                        || field.type() == FieldType.NUMBER
                        || (notation.mark() == Notation.Mark.COMMA && !column.numbers.twoWayPoint.isEmpty()));
        return (!column.hasValues() ? Inferred.NO_VALUES : respelled ? Inferred.RESPELLED : Inferred.AS_WRITTEN)
                .on(field);
    }

    private Field number() {
        NumberEvidence numbers = column.numbers;
        boolean comma = notation.mark() == Notation.Mark.COMMA;
        NumberSize size = comma ? numbers.asComma : numbers.asPoint;
        String twoWay =
                numbers.twoWayComma.isEmpty() && !notation.commaSeparated() ? numbers.twoWayPoint : numbers.twoWayComma;
        if (column.hasInfinity || (column.markers.equals(Set.of("NaN")) && size.looksBinary())) {
            if (!comma
                    && size.isPossible()
                    && !numbers.respelled
                    && Set.of("NaN").containsAll(column.markers)) {
                return Field.of(name, FieldType.NUMBER).withProperty(Notation.MARK_SETTING, ".");
            }
            return text(Doubt.Kind.MAYBE_NUMBERS, column.firstText);
        }
        if (!size.isPossible()) {
            return given.mark() == Notation.Mark.UNKNOWN
                    ? text(
                            Doubt.Kind.DECIMAL_SEPARATOR,
                            numbers.asPoint.refutation() + ";" + numbers.asComma.refutation())
                    : text(Doubt.Kind.MAYBE_NUMBERS, size.refutation());
        }
        if (!numbers.unclear.isEmpty()) {
            return text(Doubt.Kind.MAYBE_NUMBERS, numbers.unclear);
        }
        if ((textIsDeliberate && given.mark() == Notation.Mark.UNKNOWN)
                || (numbers.allHavePlus && !size.hasDecimals())) {
            boolean sortsAsText = size.isOfOneWidth() && !size.hasDecimals() && !numbers.hasNegative;
            return sortsAsText ? text() : text(Doubt.Kind.MAYBE_NUMBERS, column.firstText);
        }
        if (notation.mark() == Notation.Mark.UNKNOWN && !twoWay.isEmpty()) {
            return text(Doubt.Kind.DECIMAL_SEPARATOR, twoWay);
        }
        if (mayHoldLists()) {
            return text(Doubt.Kind.DECIMAL_SEPARATOR, numbers.asPoint.refutation());
        }
        Field field = numbers.hasOwnSpelling && !comma
                ? Field.anyDecimal(name).withProperty(KEEPS_SPELLING, "true")
                : size.field(name);
        if ((comma && size.hasDecimals()) || !(numbers.twoWayPoint + numbers.twoWayComma).isEmpty()) {
            field = field.withProperty(Notation.MARK_SETTING, comma ? "," : ".");
        }
        return column.twoSpellings.isEmpty()
                ? field
                : new Doubt(Doubt.Kind.TWO_SPELLINGS, column.twoSpellings).on(field);
    }

    /**
     * Whether values such as 4,7 could be lists of whole numbers. That is suspected if another column of the file has
     * decimal points.
     */
    private boolean mayHoldLists() {
        return given.mark() == Notation.Mark.UNKNOWN
                && column.numbers.shown() == Notation.Mark.COMMA
                && column.numbers.mayBeLists
                && shownInFile.stream().anyMatch(shown -> shown.mark() == Notation.Mark.POINT);
    }

    private Field date() {
        DateEvidence dates = column.dates;
        Field date = Field.of(name, FieldType.DATE);
        if (!dates.instant.isEmpty()) {
            boolean mixed = dates.hasIso() || dates.hasLocal || dates.hasTyped;
            return text(mixed ? Doubt.Kind.MAYBE_DATES : Doubt.Kind.OFFSETS, dates.instant);
        }
        if (!dates.hasLocal) {
            // A date field is written in one layout. A column that mixes ISO layouts therefore stays text, which keeps
            // each value as it was and still sorts by time.
            return dates.hasTyped ? date : dates.hasSeveralIsoLayouts ? text() : dates.isoField(name);
        }
        boolean monthFirst = notation.order() == Notation.DateOrder.MONTH_FIRST;
        if (!dates.dayFirst.isEmpty() && !dates.monthFirst.isEmpty()) {
            return text(Doubt.Kind.MAYBE_DATES, dates.dayFirst + ";" + dates.monthFirst);
        }
        String contradiction = monthFirst ? dates.dayFirst : dates.monthFirst;
        if (!contradiction.isEmpty()) {
            return text(Doubt.Kind.DATE_ORDER, contradiction);
        }
        if (textIsDeliberate && given.order() == Notation.DateOrder.UNKNOWN) {
            return text(Doubt.Kind.MAYBE_DATES, column.firstText);
        }
        if (notation.order() == Notation.DateOrder.UNKNOWN) {
            return dates.twoWay.isEmpty() ? date : text(Doubt.Kind.DATE_ORDER, dates.twoWay);
        }
        return date.withProperty(Notation.ORDER_SETTING, monthFirst ? "mdy" : "dmy");
    }

    private Field text() {
        return Field.of(name, FieldType.STRING);
    }

    private Field text(Doubt.Kind doubt, String example) {
        return new Doubt(doubt, example).on(text());
    }
}
