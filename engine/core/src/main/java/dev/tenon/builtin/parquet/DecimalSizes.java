package dev.tenon.builtin.parquet;

import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Finds a length and a scale for each decimal field whose values have a scale of their own. */
final class DecimalSizes {
    /** The most digits that most programs read as a decimal. */
    private static final int USUAL_DIGITS = 38;

    private final Schema schema;
    private final int[] open;
    private final int[] wholeDigits;
    private final int[] scales;

    DecimalSizes(Schema schema) {
        this.schema = schema;
        this.open = IntStream.range(0, schema.size())
                .filter(i -> schema.field(i).scale() == Field.ANY_SCALE)
                .toArray();
        this.wholeDigits = new int[schema.size()];
        this.scales = new int[schema.size()];
    }

    /** Whether every row must be measured before the fields are known. */
    boolean dependOnValues() {
        return open.length > 0;
    }

    void measure(Batch batch) {
        for (int field : open) {
            for (int row = 0; row < batch.size(); row++) {
                if (Values.get(schema.field(field), batch.column(field), row) instanceof BigDecimal value) {
                    wholeDigits[field] = Math.max(wholeDigits[field], value.precision() - value.scale());
                    scales[field] = Math.max(scales[field], value.scale());
                }
            }
        }
    }

    /** @param target for the message if a field is too long */
    List<StoredField> fields(Path target, Consumer<String> warning) {
        List<StoredField> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            boolean measured = field.scale() == Field.ANY_SCALE;
            int scale = measured ? scales[fields.size()] : field.scale();
            int length = measured ? Math.max(USUAL_DIGITS, wholeDigits[fields.size()] + scale) : field.length();
            if (length > DecimalTypes.MOST_DIGITS) {
                throw new TenonException("cannot write " + target + ": the field " + Values.quoted(field.name())
                        + " needs " + length + " digits, and a column holds at most " + DecimalTypes.MOST_DIGITS
                        + "; round its values");
            }
            if (length > USUAL_DIGITS) {
                warning.accept("the field " + Values.quoted(field.name()) + " is written with " + length
                        + " digits, and many programs read at most " + USUAL_DIGITS
                        + " exactly; round it or give it a shorter type");
            }
            fields.add(StoredField.of(field, length, scale));
        }
        return fields;
    }
}
