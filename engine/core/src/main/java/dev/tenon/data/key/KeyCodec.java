package dev.tenon.data.key;

import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Inferred;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Defines when keys are equal and how they are ordered. Numbers compare by value across types; text compares by code
 * point, after any cleanup; nulls come first in ascending order and last in descending order.
 */
public final class KeyCodec {
    private KeyCodec() {}

    /**
     * The encoder of a key that only orders rows. Unlike {@link #encoder}, it accepts a field that spells one number in
     * two ways, since a sort need not decide whether 1.1 and 1.10 are the same key.
     */
    public static KeyEncoder sortEncoder(Schema schema, List<KeyPart> key, Set<KeyCleanup> cleanups) {
        return new KeyEncoder(
                schema,
                key,
                key.stream()
                        .map(part -> KeyDomain.of(List.of(schema.field(part.field()))))
                        .toList(),
                cleanups);
    }

    /** The encoder of a key on one input. */
    public static KeyEncoder encoder(Schema schema, List<KeyPart> key, Set<KeyCleanup> cleanups) {
        return encoders(List.of(schema), List.of(key), cleanups).get(0);
    }

    /**
     * An encoder per input, whose keys can be compared with each other. The directions are those of the first key.
     *
     * @throws TenonException if the keys differ in length, or pair fields that cannot be compared
     */
    public static List<KeyEncoder> encoders(List<Schema> schemas, List<List<KeyPart>> keys, Set<KeyCleanup> cleanups) {
        List<KeyPart> first = keys.get(0);
        for (List<KeyPart> key : keys) {
            if (key.size() != first.size()) {
                throw new TenonException("one input has " + first.size() + " key fields and another " + key.size());
            }
        }
        List<KeyDomain> domains = new ArrayList<>();
        for (int part = 0; part < first.size(); part++) {
            List<Field> fields = new ArrayList<>();
            for (int input = 0; input < schemas.size(); input++) {
                fields.add(schemas.get(input).field(keys.get(input).get(part).field()));
                Doubt.requireKey(fields.get(input));
                for (int earlier = 0; earlier < input; earlier++) {
                    requireComparable(fields.get(earlier), earlier, fields.get(input), input);
                }
            }
            domains.add(KeyDomain.of(fields));
        }
        List<KeyEncoder> encoders = new ArrayList<>();
        for (int input = 0; input < schemas.size(); input++) {
            List<KeyPart> own = keys.get(input);
            List<KeyPart> parts = IntStream.range(0, own.size())
                    .mapToObj(part ->
                            new KeyPart(own.get(part).field(), first.get(part).descending()))
                    .toList();
            encoders.add(new KeyEncoder(schemas.get(input), parts, domains, cleanups));
        }
        return encoders;
    }

    public static boolean areComparable(Field a, Field b) {
        return a.type() == b.type() || (a.type().isNumeric() && b.type().isNumeric());
    }

    /**
     * Whether two fields of different types may be compared all the same, because both types were only inferred from
     * the data. If one is text, the other is compared as the text that its file had. A field without values can be
     * compared with anything.
     */
    private static boolean compareAsInferred(Field a, Field b) {
        return Inferred.NO_VALUES.marks(a)
                || Inferred.NO_VALUES.marks(b)
                || (Inferred.AS_WRITTEN.marks(a)
                        && Inferred.AS_WRITTEN.marks(b)
                        && (a.type() == FieldType.STRING || b.type() == FieldType.STRING));
    }

    private static void requireComparable(Field a, int inputOfA, Field b, int inputOfB) {
        if (areComparable(a, b) || compareAsInferred(a, b)) {
            return;
        }
        boolean textIsB = b.type() == FieldType.STRING;
        Field text = textIsB ? b : a;
        Field other = textIsB ? a : b;
        String message =
                Values.quoted(a.name()) + " (" + a.typeName() + ") cannot be compared with " + Values.quoted(b.name())
                        + " (" + b.typeName() + "). Give both one type in their metadata, or convert one in a MAP";
        if (text.type() != FieldType.STRING) {
            throw new TenonException(message);
        }
        String function =
                switch (other.type()) {
                    case INTEGER -> "str2integer";
                    case LONG -> "str2long";
                    case NUMBER -> "str2double";
                    case DECIMAL -> "str2decimal";
                    case DATE -> "str2date";
                    default -> "";
                };
        throw Question.of(
                        message
                                + (function.isEmpty()
                                        ? ""
                                        : ": " + function + "(" + text.name() + ") or toString(" + other.name() + ")")
                                + Doubt.againstOrder(text)
                                        .map(reason -> ". The " + reason)
                                        .orElse(""),
                        Question.Answer.retype(
                                "Compare as text", textIsB ? inputOfA : inputOfB, other.name(), FieldType.STRING),
                        Question.Answer.retype(
                                "Compare as " + other.type(), textIsB ? inputOfB : inputOfA, text.name(), other.type()))
                .failure();
    }
}
