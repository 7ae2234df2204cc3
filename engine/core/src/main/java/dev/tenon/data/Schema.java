package dev.tenon.data;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The fields of the records on an edge.
 *
 * @param properties every other attribute of the record, such as {@code fieldDelimiter}
 */
public record Schema(String name, List<Field> fields, Map<String, String> properties) {
    /** What a reader gives that has neither files nor metadata, and so no rows. Other rows may have no fields too. */
    public static final Schema NO_FILES = of("No files", List.of());

    public Schema {
        fields = List.copyOf(fields);
        properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
    }

    public static Schema of(String name, List<Field> fields) {
        return new Schema(name, fields, Map.of());
    }

    public int size() {
        return fields.size();
    }

    public Field field(int index) {
        return fields.get(index);
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /**
     * The position of the field that a field of metadata stands for, by its name or by its old name, or -1. See
     * {@link FieldPairing#withMetadata(Schema, List)}.
     */
    public int sourceOf(Field declared) {
        return FieldPairing.withMetadata(this, List.of(declared)).namesake(0);
    }

    /** The field with exactly this name, else its one match in another letter case, else -1. */
    public int indexOf(String fieldName) {
        int loose = -1;
        int looseCount = 0;
        for (int i = 0; i < fields.size(); i++) {
            String candidate = fields.get(i).name();
            if (candidate.equals(fieldName)) {
                return i;
            }
            if (candidate.equalsIgnoreCase(fieldName)) {
                loose = i;
                looseCount++;
            }
        }
        return looseCount == 1 ? loose : -1;
    }
}
