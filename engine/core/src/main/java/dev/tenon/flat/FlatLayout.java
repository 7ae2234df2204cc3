package dev.tenon.flat;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.Escapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where each field of a record stands in the text.
 *
 * @param slots the fields that are in the text, in order
 * @param recordEnds what may end a record; empty if records simply follow each other
 * @param quotes the characters that may enclose a value, the first being the one to write; empty for none
 * @param dateFormat for dates without a format of their own
 */
public record FlatLayout(Schema schema, List<Slot> slots, List<String> recordEnds, String quotes, String dateFormat) {
    /**
     * @param width the characters of a fixed field, or 0
     * @param shift the characters to pass over before a fixed field
     * @param ends what may follow the value, the first being the one to write
     * @param endsAtEof whether the end of the file may stand for its delimiter and all later fields
     */
    public record Slot(int field, int width, int shift, List<String> ends, boolean endsAtEof) {}

    /** Metadata that names no delimiter and no width gets a bar between fields and a line per record. */
    public static FlatLayout of(Schema schema, List<Integer> fields, String quotes, String dateFormat) {
        boolean fixed = "fixed".equals(schema.properties().get("type"));
        boolean described = schema.fields().stream()
                .anyMatch(field -> field.property("delimiter") != null || field.property("size") != null);
        String between = property(schema, "fieldDelimiter", described ? "" : "|");
        String after = property(
                schema,
                "recordDelimiter",
                described || !property(schema, "fieldDelimiter", "").isEmpty() ? "" : "\n");
        List<Slot> slots = new ArrayList<>();
        for (int index : fields) {
            Field field = schema.field(index);
            String own = requireNonNullElse(field.property("delimiter"), "");
            int width = fixed
                            || (own.isEmpty()
                                    && !"delimited".equals(schema.properties().get("type")))
                    ? count(field, "size")
                    : 0;
            boolean last = slots.size() == fields.size() - 1;
            List<String> ends =
                    alternatives(width > 0 ? "" : own.isEmpty() && !(last && !after.isEmpty()) ? between : own);
            if (last) {
                ends = ends.stream()
                        .flatMap(end -> alternatives(after).stream().map(end::concat))
                        .toList();
            }
            ends = ends.stream().filter(end -> !end.isEmpty()).toList();
            boolean endsAtEof = "true".equals(FieldText.inherited(field, schema, "eofAsDelimiter"));
            if (width == 0 && (fixed || (ends.isEmpty() && !endsAtEof))) {
                throw new TenonException("field " + Values.quoted(field.name()) + " of " + schema.name() + " needs a "
                        + (fixed ? "size" : "delimiter or a size"));
            }
            slots.add(new Slot(index, width, width > 0 ? count(field, "shift") : 0, ends, endsAtEof));
        }
        if (slots.isEmpty()) {
            throw new TenonException("no field of " + schema.name() + " is left for the file");
        }
        List<String> lastEnds = slots.get(slots.size() - 1).ends;
        boolean distinct = slots.subList(0, slots.size() - 1).stream().noneMatch(slot -> slot.ends.equals(lastEnds));
        return new FlatLayout(
                schema,
                slots,
                !after.isEmpty() ? alternatives(after) : distinct ? lastEnds : List.of(),
                quotes,
                dateFormat);
    }

    /** The quotes that metadata asks for, unless a node's own settings, which may be empty, say otherwise. */
    public static String quotes(Schema schema, String enabled, String character) {
        String chosen = character.isEmpty() ? property(schema, "quoteChar", "both") : character;
        boolean quoted = Boolean.parseBoolean(enabled.isEmpty() ? property(schema, "quotedStrings", "") : enabled);
        return !quoted ? "" : chosen.equals("both") ? "\"'" : chosen.substring(0, 1);
    }

    /** The same columns, of which each now holds the field that this layout has in slot {@code order[column]}. */
    FlatLayout inOrder(int[] order) {
        List<Slot> moved = new ArrayList<>();
        for (int column = 0; column < order.length; column++) {
            Slot slot = slots.get(column);
            moved.add(new Slot(slots.get(order[column]).field, slot.width, slot.shift, slot.ends, slot.endsAtEof));
        }
        return new FlatLayout(schema, moved, recordEnds, quotes, dateFormat);
    }

    /** Whether each field ends at the same delimiter, and each record at another, so that a header can say which fields a file has. */
    public boolean isPlainTable() {
        return !recordEnds.isEmpty()
                && slots.stream().allMatch(slot -> slot.width == 0)
                && slots.stream()
                        .limit(slots.size() - 1L)
                        .allMatch(slot -> !slot.ends.isEmpty() && slot.ends.equals(slots.get(0).ends));
    }

    /** For a {@linkplain #isPlainTable plain table} whose columns hold the fields of only these slots, in this order. */
    FlatLayout withOnly(int[] chosen) {
        List<Slot> kept = new ArrayList<>();
        for (int column = 0; column < chosen.length; column++) {
            Slot place = slots.get(column == chosen.length - 1 ? slots.size() - 1 : 0);
            kept.add(new Slot(slots.get(chosen[column]).field, 0, 0, place.ends, place.endsAtEof));
        }
        return new FlatLayout(schema, kept, recordEnds, quotes, dateFormat);
    }

    /** The rows that the metadata says each file starts with. */
    public long headerRows() {
        String count = property(schema, "skipSourceRows", "").strip();
        return count.matches("\\d{1,9}") ? Long.parseLong(count) : 0;
    }

    /** The fields that a file holds; the reader fills in the others. */
    public static List<Integer> storedFields(Schema schema) {
        return IntStream.range(0, schema.size())
                .filter(index -> schema.field(index).property("auto_filling") == null)
                .boxed()
                .toList();
    }

    static List<String> alternatives(String text) {
        return Arrays.stream(text.split(Pattern.quote("\\\\|"), -1))
                .map(Escapes::decode)
                .toList();
    }

    private static String property(Schema schema, String name, String otherwise) {
        String value = schema.properties().getOrDefault(name, "");
        return value.isEmpty() ? otherwise : value;
    }

    private static int count(Field field, String property) {
        String text = requireNonNullElse(field.property(property), "0").strip();
        if (!text.matches("\\d{1,7}")) {
            throw new TenonException("field " + Values.quoted(field.name()) + ": " + property + "="
                    + Values.quoted(text) + " must be a count of characters");
        }
        return Integer.parseInt(text);
    }
}
