package dev.tenon.builtin.join.fuzzy;

import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyEncoder;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The key of one input as texts.
 *
 * @param fields those that should be alike, and then those that must be equal
 * @param similarCount how many should be alike
 * @param block the key of those that must be equal
 */
public record KeyTexts(Schema schema, List<Integer> fields, int similarCount, KeyEncoder block) {
    /** All of the key, which is what a decision is about. A null is the empty text. */
    List<String> of(Batch batch, int row) {
        String[] texts = new String[fields.size()];
        for (int part = 0; part < texts.length; part++) {
            int field = fields.get(part);
            Object value = Values.get(schema.field(field), batch.column(field), row);
            texts[part] = value == null ? "" : Values.text(value);
        }
        return List.of(texts);
    }

    List<String> similarPart(List<String> key) {
        return key.subList(0, similarCount);
    }

    List<String> names() {
        return fields.stream().map(field -> schema.field(field).name()).toList();
    }

    public String describe(Batch batch, int row) {
        return of(batch, row).stream().map(Values::quoted).collect(Collectors.joining(", "));
    }
}
