package dev.tenon.builtin.compare;

import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;

/**
 * A field of each side whose values are compared.
 *
 * @param encoders for each side, the field as a key, which defines when two values are exactly equal
 */
record ComparedField(List<KeyEncoder> encoders) {
    static ComparedField of(List<Schema> inputs, int left, int right) {
        return new ComparedField(
                KeyCodec.encoders(inputs, List.of(KeyPart.ascending(left), KeyPart.ascending(right)), Set.of()));
    }

    /** The name in {@code differences} and in the report. */
    String name() {
        return field(0).name();
    }

    int position(int side) {
        return encoders.get(side).parts().get(0).field();
    }

    Field field(int side) {
        return encoders.get(side).schema().field(position(side));
    }

    /** Whether it is compared as numbers. One side may be a column without values. */
    boolean isNumeric() {
        return !encoders.get(0).isText(0)
                && (field(0).type().isNumeric() || field(1).type().isNumeric());
    }

    /** Whether two of its values can differ and yet lie within the tolerance. Whole numbers cannot within 0.5. */
    boolean isLoose(BigDecimal tolerance) {
        return tolerance.signum() > 0
                && field(0).type().isNumeric()
                && field(1).type().isNumeric()
                && (hasStepWithin(field(0), tolerance) || hasStepWithin(field(1), tolerance));
    }

    Amount amount(int side, Batch rows, int row) {
        return Amount.of(Values.get(field(side), rows.column(position(side)), row));
    }

    private static boolean hasStepWithin(Field field, BigDecimal tolerance) {
        return field.type() == FieldType.NUMBER
                || field.scale() == Field.ANY_SCALE
                || BigDecimal.ONE.movePointLeft(field.scale()).compareTo(tolerance) <= 0;
    }
}
