package dev.tenon.builtin.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.ColumnFormatter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How a row is written as an object: the order and nesting of its members, as a list of parts. If a list gathers rows,
 * the parts fall into those before the list's elements, those of one element, and those after. Thread-safe.
 */
final class JsonShape {
    /** One call of the generator. */
    @FunctionalInterface
    interface Part {
        void write(JsonGenerator json, Rows rows, int row) throws IOException;
    }

    /** A batch with the text of its values. */
    record Rows(Batch batch, BytesColumn[] texts) {}

    /** A member: a field's value, or an object of further members. */
    private static final class Member {
        final Map<String, Member> members = new LinkedHashMap<>();
        int field = -1;
        boolean list;
    }

    /** The most steps in a dotted name. A list's name and an element's together stay within what the reader allows. */
    private static final int MOST_STEPS = 400;

    final List<Part> before = new ArrayList<>();
    final List<Part> element = new ArrayList<>();
    final List<Part> after = new ArrayList<>();

    /** The fields that go into the list's elements. */
    final BitSet elementFields = new BitSet();

    private final Schema schema;
    private final List<ColumnFormatter> formatters;

    /**
     * @param nested whether dotted names become objects
     * @param list the name of the list that gathers rows; empty for none
     * @throws TenonException if the list has no fields, or one name would be both a value and an object
     */
    JsonShape(Schema schema, boolean nested, String list) {
        this.schema = schema;
        this.formatters = schema.fields().stream().map(ColumnFormatter::new).toList();
        Member root = new Member();
        for (int field = 0; field < schema.size(); field++) {
            String name = schema.field(field).name();
            boolean inList = !list.isEmpty() && (name.equals(list) || name.startsWith(list + "."));
            Member member = descend(root, inList ? list : name, nested);
            if (inList) {
                elementFields.set(field);
                member.list = true;
                member = name.equals(list) ? member : descend(member, name.substring(list.length() + 1), nested);
            }
            if (member.field >= 0) {
                throw new TenonException("two fields are named " + Values.quoted(name));
            }
            member.field = field;
        }
        if (!list.isEmpty() && elementFields.isEmpty()) {
            throw new TenonException("there is no field " + Values.quoted(list) + ", and none that starts with "
                    + Values.quoted(list + "."));
        }
        value(root, before);
    }

    Rows rows(Batch batch) {
        BytesColumn[] texts = new BytesColumn[schema.size()];
        Arrays.setAll(texts, i -> formatters.get(i).format(batch.column(i)));
        return new Rows(batch, texts);
    }

    static JsonGenerator generator(OutputStream out) throws IOException {
        return JsonRecords.MAPPER.createGenerator(out).setRootValueSeparator(null);
    }

    static void write(List<Part> parts, JsonGenerator json, Rows rows, int row) throws IOException {
        for (Part part : parts) {
            part.write(json, rows, row);
        }
    }

    /**
     * For a shape without a list: the rows as UTF-8 objects, each between these two texts, except that {@code
     * firstPrefix} precedes the first.
     */
    byte[] format(Batch batch, String firstPrefix, String prefix, String suffix) throws IOException {
        Rows rows = rows(batch);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator json = generator(out)) {
            for (int row = 0; row < batch.size(); row++) {
                json.writeRaw(row == 0 ? firstPrefix : prefix);
                write(before, json, rows, row);
                json.writeRaw(suffix);
            }
        }
        return out.toByteArray();
    }

    /** A name such as {@code No.} is no path, since one of its steps would be empty. */
    private static Member descend(Member from, String name, boolean nested) {
        List<String> steps = List.of(name.split("\\.", -1));
        if (nested && steps.size() > MOST_STEPS) {
            throw new TenonException("the field " + Values.quoted(name) + " would be nested too deeply");
        }
        Member member = from;
        for (String step : nested && !steps.contains("") ? steps : List.of(name)) {
            member = member.members.computeIfAbsent(step, first -> new Member());
        }
        return member;
    }

    /** Adds the parts of a member, and returns the list that the parts after it go to. */
    private List<Part> member(String name, Member member, List<Part> parts) {
        parts.add((json, rows, row) -> json.writeFieldName(name));
        if (!member.list) {
            return value(member, parts);
        }
        parts.add((json, rows, row) -> json.writeStartArray());
        value(member, element);
        after.add((json, rows, row) -> json.writeEndArray());
        return after;
    }

    private List<Part> value(Member member, List<Part> start) {
        if (member.field >= 0 && !member.members.isEmpty()) {
            String name = schema.field(member.field).name();
            throw new TenonException(Values.quoted(name) + " is a field, so it cannot also be the object that holds "
                    + Values.quoted(
                            name + "." + member.members.keySet().iterator().next()) + "; rename one of them");
        }
        if (member.field >= 0) {
            int index = member.field;
            Field field = schema.field(index);
            start.add((json, rows, row) -> writeValue(json, field, rows.batch.column(index), rows.texts[index], row));
            return start;
        }
        List<Part> parts = start;
        parts.add((json, rows, row) -> json.writeStartObject());
        for (Map.Entry<String, Member> inner : member.members.entrySet()) {
            parts = member(inner.getKey(), inner.getValue(), parts);
        }
        parts.add((json, rows, row) -> json.writeEndObject());
        return parts;
    }

    private static void writeValue(JsonGenerator json, Field field, Column column, BytesColumn text, int row)
            throws IOException {
        if (column.isNull(row)) {
            json.writeNull();
        } else if (field.type() == FieldType.STRING
                || field.type() == FieldType.DATE
                || field.type() == FieldType.TIME) {
            json.writeUTF8String(text.bytes(), text.start(row), text.end(row) - text.start(row));
        } else {
            Object value = Values.get(field, column, row);
            if (value instanceof BigDecimal decimal) {
                json.writeNumber(decimal.toPlainString());
            } else {
                json.writeObject(value);
            }
        }
    }
}
