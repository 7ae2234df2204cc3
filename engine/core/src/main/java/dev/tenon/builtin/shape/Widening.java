package dev.tenon.builtin.shape;

import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.Inferred;
import dev.tenon.data.key.KeyCodec;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the one field that holds the values of several. */
final class Widening {
    private Widening() {}

    /** Two fields, by their places in a list, whose values no one type holds. */
    record Clash(int first, int second) {}

    /** Equal types fit together, and so do all numbers. A field without values fits any. */
    static Optional<Clash> clash(List<Field> fields) {
        int[] typed = IntStream.range(0, fields.size())
                .filter(i -> !Inferred.NO_VALUES.marks(fields.get(i)))
                .toArray();
        return Arrays.stream(typed)
                .filter(i -> !KeyCodec.areComparable(fields.get(typed[0]), fields.get(i)))
                .mapToObj(i -> new Clash(typed[0], i))
                .findFirst();
    }

    /** The fields must not {@link #clash}. */
    static Field of(String name, List<Field> fields) {
        Field wide = fields.stream().reduce(Field::widenedFor).orElseThrow();
        // A format that suits only some of the fields, such as one without a time of day, would cut the others' values.
        boolean oneFormat = fields.stream()
                .filter(field -> !Inferred.NO_VALUES.marks(field))
                .allMatch(field -> Objects.equals(field.property("format"), wide.property("format")));
        return wide.withName(name).withoutLayout().withoutProperties(oneFormat ? Set.of() : Set.of("format"));
    }

    /** For the end of a message: why one of the two is text, if inference was in doubt about it. */
    static String doubt(Field one, Field other) {
        return Doubt.againstOrder(one)
                .or(() -> Doubt.againstOrder(other))
                .map(reason -> ". The " + reason)
                .orElse("");
    }
}
