package dev.tenon.data.key;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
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
                requireComparable(fields.get(0), fields.get(input));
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

    private static void requireComparable(Field a, Field b) {
        if (!areComparable(a, b)) {
            Field text = b.type() == FieldType.STRING ? b : a;
            Field other = b.type() == FieldType.STRING ? a : b;
            String function =
                    switch (other.type()) {
                        case INTEGER -> "str2integer";
                        case LONG -> "str2long";
                        case NUMBER -> "str2double";
                        case DECIMAL -> "str2decimal";
                        case DATE -> "str2date";
                        default -> "";
                    };
            throw new TenonException(Values.quoted(a.name()) + " (" + a.typeName() + ") cannot be compared with "
                    + Values.quoted(b.name()) + " (" + b.typeName()
                    + "). Give both one type in their metadata, or convert one in a MAP"
                    + (text.type() == FieldType.STRING && !function.isEmpty()
                            ? ": " + function + "(" + text.name() + ") or toString(" + other.name() + ")"
                            : ""));
        }
    }
}
