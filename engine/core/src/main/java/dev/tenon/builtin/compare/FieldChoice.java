package dev.tenon.builtin.compare;

import dev.tenon.builtin.join.JoinKeys;
import dev.tenon.component.Binder;
import dev.tenon.component.Level;
import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Decides which fields are compared, and refuses those whose comparison would rest on a guess. */
final class FieldChoice {
    private FieldChoice() {}

    static List<ComparedField> of(Binder binder, List<KeyEncoder> keys, BigDecimal tolerance) {
        List<Schema> inputs = binder.inputs();
        String listed = binder.settings().text(Compare.FIELDS);
        JoinKeys.Pairing pairing = listed.isEmpty()
                ? namesakes(keys)
                : JoinKeys.perLookup(listed, inputs).get(0);
        List<ComparedField> fields = new ArrayList<>();
        BitSet seen = new BitSet();
        for (int i = 0; i < pairing.master().size(); i++) {
            int left = pairing.master().get(i).field();
            int right = pairing.lookup().get(i).field();
            if (seen.get(left)) {
                throw new TenonException(
                        "it names " + Values.quoted(inputs.get(0).field(left).name()) + " twice");
            }
            seen.set(left);
            List<Field> both = List.of(inputs.get(0).field(left), inputs.get(1).field(right));
            requireNoDoubt(both.get(0), both.get(1), tolerance);
            requireNoDoubt(both.get(1), both.get(0), tolerance);
            ComparedField field = ComparedField.of(inputs, left, right);
            if (!field.isNumeric() && both.stream().anyMatch(one -> one.type().isNumeric())) {
                binder.report(
                        Level.WARNING,
                        Compare.FIELDS,
                        Values.quoted(field.name()) + " is compared as text, without a tolerance, because input "
                                + (both.get(0).type().isNumeric() ? 1 : 0) + " has text in it");
            }
            fields.add(field);
        }
        if (fields.isEmpty() && keys.stream().noneMatch(key -> besideKey(key).isEmpty())) {
            binder.report(
                    Level.WARNING,
                    Compare.FIELDS,
                    "the inputs share no field beside the key, so every pair counts as the same; pair the fields to compare, as in left=right");
        }
        return fields;
    }

    /** The fields beside the key that have one name on both sides, in the order of the left side. */
    private static JoinKeys.Pairing namesakes(List<KeyEncoder> keys) {
        List<Integer> left = besideKey(keys.get(0));
        List<Integer> right = besideKey(keys.get(1));
        List<String> leftNames =
                left.stream().map(keys.get(0).schema().names()::get).toList();
        List<String> rightNames =
                right.stream().map(keys.get(1).schema().names()::get).toList();
        FieldPairing byName = FieldPairing.of(rightNames, leftNames);
        JoinKeys.Pairing pairing = new JoinKeys.Pairing(new ArrayList<>(), new ArrayList<>());
        List<String> leftOver = new ArrayList<>();
        List<String> rightOver = new ArrayList<>(rightNames);
        for (int i = 0; i < left.size(); i++) {
            int namesake = byName.namesake(i);
            if (namesake < 0) {
                leftOver.add(leftNames.get(i));
            } else {
                rightOver.remove(rightNames.get(namesake));
                pairing.master().add(new KeyPart(left.get(i), false));
                pairing.lookup().add(new KeyPart(right.get(namesake), false));
            }
        }
        requireNoNamesakes(leftOver, rightOver);
        return pairing;
    }

    /** Names that are left over although they fit each other were left because a third one fits too. */
    private static void requireNoNamesakes(List<String> left, List<String> right) {
        for (String name : left) {
            for (String other : right) {
                if (FieldPairing.of(List.of(other), List.of(name)).namesAll()) {
                    throw new TenonException(
                            "it is not clear whether " + Values.quoted(name) + " goes with " + Values.quoted(other)
                                    + ", because another field has nearly the same name; list the fields to compare");
                }
            }
        }
    }

    private static List<Integer> besideKey(KeyEncoder key) {
        BitSet inKey = key.fieldSet();
        return IntStream.range(0, key.schema().size())
                .filter(field -> !inKey.get(field))
                .boxed()
                .toList();
    }

    /** Text that may be numbers or dates would differ from the other side by its spelling, and escape the tolerance. */
    private static void requireNoDoubt(Field field, Field other, BigDecimal tolerance) {
        Doubt.of(field).ifPresent(doubt -> {
            boolean matters =
                    switch (doubt.kind()) {
                        case TWO_SPELLINGS -> true;
                        case OFFSETS, NO_SAMPLE -> false;
                        case MISSING_MARKER, DECIMAL_SEPARATOR ->
                            other.type() != FieldType.STRING || tolerance.signum() > 0;
                        case DATE_ORDER, MAYBE_NUMBERS, MAYBE_DATES -> other.type() != FieldType.STRING;
                    };
            if (matters) {
                throw new TenonException("it is not clear which values are equal: " + doubt.explain(field));
            }
        });
    }
}
