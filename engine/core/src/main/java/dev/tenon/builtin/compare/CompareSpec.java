package dev.tenon.builtin.compare;

import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyEncoder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * One checked comparison. Its two <em>sides</em> are the inputs: 0 is left and 1 is right.
 *
 * @param keys the key of each side
 */
record CompareSpec(List<KeyEncoder> keys, List<ComparedField> fields, BigDecimal tolerance, boolean nullsMatch) {
    Schema input(int side) {
        return keys.get(side).schema();
    }

    /** The fields for which the tolerance matters. */
    List<ComparedField> looseFields() {
        return fields.stream().filter(field -> field.isLoose(tolerance)).toList();
    }

    /** For each side, its key followed by the compared fields that pass the test. */
    List<KeyEncoder> keysWith(Predicate<ComparedField> test) {
        List<KeyEncoder> longer = new ArrayList<>(keys);
        for (ComparedField field : fields.stream().filter(test).toList()) {
            for (int side = 0; side < 2; side++) {
                longer.set(side, longer.get(side).followedBy(field.encoders().get(side)));
            }
        }
        return longer;
    }

    /** The names of a side's fields that are neither in its key nor compared. */
    List<String> notCompared(int side) {
        BitSet used = keysWith(field -> true).get(side).fieldSet();
        return IntStream.range(0, input(side).size())
                .filter(field -> !used.get(field))
                .mapToObj(field -> input(side).field(field).name())
                .toList();
    }
}
