package dev.tenon.data;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An open question that type inference left on a field, such as whether {@code NA} among numbers means no value. It is
 * stored in the field's properties, so it follows the field through the graph and into saved metadata. Copying the
 * values is always allowed. Only a use whose result depends on the answer, such as a sort, is refused.
 *
 * @param example the values that raised the doubt, with {@code ;} between them
 */
public record Doubt(Kind kind, String example) {
    private static final String KIND = "doubt";
    private static final String EXAMPLE = "doubtValue";

    /** The names of the field's properties that hold a doubt. */
    public static final Set<String> PROPERTIES = Set.of(KIND, EXAMPLE);

    /** All but {@link #TWO_SPELLINGS} are doubts about a text field. */
    public enum Kind {
        /** Numbers or dates, but for markers such as {@code NA}. */
        MISSING_MARKER("missingMarker"),
        /** Numbers whose decimal separator is not known, or not the same throughout. */
        DECIMAL_SEPARATOR("decimalSeparator"),
        /** Dates of which it is not known whether the day or the month comes first. */
        DATE_ORDER("dateOrder"),
        /** Numbers in a spelling that codes have too, such as {@code +49}, or in JSON strings. */
        MAYBE_NUMBERS("maybeNumbers"),
        /** Dates in JSON strings, or timestamps of which only some have an offset. */
        MAYBE_DATES("maybeDates"),
        /** A column that a query computes, and for which it gave no value to tell the type by. */
        NO_SAMPLE("noSample"),
        /** Timestamps with offsets. They are ordered by instant, so nothing is refused. */
        OFFSETS("offsets"),
        /** A decimal field that spells one number in two ways, as {@code 1.1} and {@code 1.10}. */
        TWO_SPELLINGS("twoSpellings");

        private final String property;

        Kind(String property) {
            this.property = property;
        }
    }

    public static Optional<Doubt> of(Field field) {
        String written = field.property(KIND);
        for (Kind kind : written == null ? new Kind[0] : Kind.values()) {
            if (kind.property.equals(written)
                    && field.type() == (kind == Kind.TWO_SPELLINGS ? FieldType.DECIMAL : FieldType.STRING)) {
                return Optional.of(new Doubt(kind, requireNonNullElse(field.property(EXAMPLE), "")));
            }
        }
        return Optional.empty();
    }

    /** Whether the field's texts are timestamps with offsets, which are ordered by instant. */
    public static boolean holdsInstants(Field field) {
        return of(field).filter(doubt -> doubt.kind == Kind.OFFSETS).isPresent();
    }

    /** Why the field can be neither ordered nor added, with the remedy; empty if it can. */
    public static Optional<String> againstOrder(Field field) {
        return of(field)
                .filter(doubt -> doubt.kind != Kind.OFFSETS && doubt.kind != Kind.TWO_SPELLINGS)
                .map(doubt -> doubt.explain(field));
    }

    /** @param use what is about to be done with the field, such as {@code a sort} */
    public static void requireOrder(Field field, String use) {
        againstOrder(field).ifPresent(reason -> {
            throw new TenonException(refusal(use, reason));
        });
    }

    /** @param reason from {@link #againstOrder} */
    public static String refusal(String use, String reason) {
        return use + " would treat numbers or dates as text: " + reason;
    }

    /** Fails if it is open which of the field's values are equal. */
    public static void requireKey(Field field) {
        of(field).filter(doubt -> doubt.kind == Kind.TWO_SPELLINGS).ifPresent(doubt -> {
            throw new TenonException("it is not clear which keys are equal: " + doubt.explain(field));
        });
    }

    public Field on(Field field) {
        return field.withProperty(KIND, kind.property).withProperty(EXAMPLE, example);
    }

    public String quotedExamples() {
        return Stream.of(example.split(";", -1)).map(Values::quoted).collect(Collectors.joining(" and "));
    }

    /** The cause and the remedy. */
    public String explain(Field field) {
        String values = quotedExamples();
        String asText = "is read as text, because " + values;
        return "field " + Values.quoted(field.name()) + " "
                + switch (kind) {
                    case MISSING_MARKER ->
                        "is read as text only because of " + values + "; if that means no value, set nullValues="
                                + Values.quoted(example) + " on its reader";
                    case DECIMAL_SEPARATOR ->
                        asText
                                + " can be read in more than one way; set decimalSeparator to \".\" or \",\" on its reader";
                    case DATE_ORDER ->
                        asText + " may have the day or the month first; set dateOrder to dmy or mdy on its reader";
                    case MAYBE_NUMBERS ->
                        asText
                                + " may be a number or a code; give the field a type in the metadata, with a format if it has a unit";
                    case MAYBE_DATES -> asText + " may be a date or text; give the field a type in the metadata";
                    case NO_SAMPLE ->
                        "is read as text, because the query gave no value to tell its type by; give the field a type in the metadata";
                    case OFFSETS ->
                        "has timestamps with offsets, such as " + values
                                + ". They are copied as they are and ordered by instant; as dates they become UTC";
                    case TWO_SPELLINGS ->
                        "has " + values + ", which may be codes or numbers; give the field the type string or decimal"
                                + " in the metadata, or set infer=\"false\" on its reader";
                };
    }

    /** The doubt as the designer asks it. */
    public String question(Field field) {
        String values = quotedExamples();
        return Values.quoted(field.name()) + " has " + (kind == Kind.NO_SAMPLE ? "no value yet" : values)
                + switch (kind) {
                    case MISSING_MARKER -> " among its numbers or dates. Does that mean no value?";
                    case DECIMAL_SEPARATOR -> ". Which is the decimal separator?";
                    case DATE_ORDER -> ". Does the day or the month come first?";
                    case MAYBE_NUMBERS, TWO_SPELLINGS -> ". Are these numbers, or codes?";
                    case NO_SAMPLE -> ". Will it hold numbers, or text?";
                    case MAYBE_DATES -> ". Are these dates, or text?";
                    case OFFSETS -> ". Keep the offsets, or turn the times into UTC?";
                };
    }
}
