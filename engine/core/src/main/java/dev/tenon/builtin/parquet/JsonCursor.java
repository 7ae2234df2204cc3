package dev.tenon.builtin.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Rebuilds a list or a map from the columns of its leaves, as JSON text. */
final class JsonCursor implements FieldCursor {
    private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator(null);
    private static final int ENTRIES_AT_ONCE = 1024;
    private static final int BYTES_AT_ONCE = 1 << 20;

    /** One column, an entry at a time. */
    private static final class Leaf {
        private final ColumnCursor cursor;
        private Column values = LongColumn.counting(0, 0);
        private int entry;

        Leaf(ColumnCursor cursor) {
            this.cursor = cursor;
        }

        boolean hasNext() {
            return entry < values.size() || cursor.left() > 0;
        }

        int repetition() throws IOException {
            load();
            return cursor.repetition(entry);
        }

        int definition() throws IOException {
            load();
            return cursor.definition(entry);
        }

        @Nullable
        Object take() throws IOException {
            load();
            return Values.get(cursor.field(), values, entry++);
        }

        private void load() throws IOException {
            if (entry == values.size()) {
                if (cursor.left() == 0) {
                    throw mismatch();
                }
                long most = Math.min(ENTRIES_AT_ONCE, 1 + BYTES_AT_ONCE / cursor.bytesPerRow());
                values = cursor.read((int) Math.min(most, cursor.left()));
                entry = 0;
            }
        }
    }

    private final SchemaNode member;
    private final List<Leaf> leaves = new ArrayList<>();
    private final long entriesPerRow;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();

    JsonCursor(ParquetFile file, RowGroup group, SchemaNode member, PageBuffers buffers) {
        this.member = member;
        long entries = 0;
        for (SchemaNode leaf : member.leaves()) {
            ColumnType type = ColumnType.of(leaf);
            ColumnCursor cursor = new ColumnCursor(
                    file,
                    group,
                    leaf,
                    type.field().type() == FieldType.BYTE ? type : ColumnType.forText(leaf),
                    buffers);
            leaves.add(new Leaf(cursor));
            entries += Math.min(Pages.LARGEST, cursor.left() / group.getNum_rows());
        }
        this.entriesPerRow = entries;
    }

    @Override
    public Field field() {
        return Field.of(member.path(), FieldType.STRING);
    }

    @Override
    public long bytesPerRow() throws IOException {
        long bytes = Long.BYTES * entriesPerRow;
        for (Leaf leaf : leaves) {
            bytes += leaf.cursor.bytesPerRow();
        }
        return bytes;
    }

    @Override
    public Column read(int rows) throws IOException {
        BytesColumnBuilder column = new BytesColumnBuilder(rows, rows);
        try (JsonGenerator json = JSON.createGenerator(new OutputStreamWriter(text, UTF_8))) {
            for (int row = 0; row < rows; row++) {
                try {
                    addRow(json, column);
                } catch (BadCell bad) {
                    throw bad.inRow(row);
                }
            }
        }
        return column.build();
    }

    @Override
    public void requireEnd() {
        if (leaves.stream().anyMatch(Leaf::hasNext)) {
            throw mismatch();
        }
    }

    private void addRow(JsonGenerator json, BytesColumnBuilder column) throws IOException {
        for (Leaf leaf : leaves) {
            if (leaf.repetition() != 0) {
                throw mismatch();
            }
        }
        // A bare repeated node is an empty list at the level just below its own, and null only if its struct is.
        if (first(member).definition() < member.definition() - (member.isRepeated() ? 1 : 0)) {
            skip(member);
            column.addNull();
        } else {
            write(json, member);
            json.flush();
            column.add(text.toByteArray());
            text.reset();
        }
    }

    private void write(JsonGenerator json, SchemaNode node) throws IOException {
        if (node.isRepeated()) {
            writeArray(json, node, node);
        } else if (isAbsent(node)) {
            json.writeNull();
        } else {
            writePresent(json, node);
        }
    }

    private void writePresent(JsonGenerator json, SchemaNode node) throws IOException {
        if (node.isLeaf()) {
            writeValue(json, take(node));
        } else if (node.isList() || node.isMap()) {
            SchemaNode repeated = node.children().get(0);
            if (node.isMap() && hasSimpleKeys(repeated)) {
                writeMap(json, repeated);
            } else {
                writeArray(
                        json,
                        repeated,
                        isElement(repeated, node)
                                ? repeated
                                : repeated.children().get(0));
            }
        } else {
            json.writeStartObject();
            for (SchemaNode child : node.children()) {
                json.writeFieldName(child.element().getName());
                write(json, child);
            }
            json.writeEndObject();
        }
    }

    private static boolean hasSimpleKeys(SchemaNode pair) {
        return pair.children().size() == 2
                && pair.children().get(0).isLeaf()
                && !pair.children().get(0).isRepeated();
    }

    /** Whether a list's repeated node is itself the element, as old writers had it, and not a wrapper around it. */
    private static boolean isElement(SchemaNode repeated, SchemaNode list) {
        String name = repeated.element().getName();
        return repeated.children().size() != 1
                || repeated.children().get(0).isRepeated()
                || name.equals("array")
                || name.equals(list.element().getName() + "_tuple");
    }

    private void writeArray(JsonGenerator json, SchemaNode repeated, SchemaNode element) throws IOException {
        json.writeStartArray();
        for (boolean more = !isAbsent(repeated); more; more = continues(repeated)) {
            if (element.path().equals(repeated.path())) {
                writePresent(json, element);
            } else {
                write(json, element);
            }
        }
        json.writeEndArray();
    }

    private void writeMap(JsonGenerator json, SchemaNode pair) throws IOException {
        json.writeStartObject();
        for (boolean more = !isAbsent(pair); more; more = continues(pair)) {
            json.writeFieldName(Values.text(take(pair.children().get(0))));
            write(json, pair.children().get(1));
        }
        json.writeEndObject();
    }

    private static void writeValue(JsonGenerator json, Object value) throws IOException {
        if (value instanceof BigDecimal decimal) {
            json.writeNumber(decimal.toPlainString());
        } else {
            json.writeObject(value);
        }
    }

    private Object take(SchemaNode leaf) throws IOException {
        Object value = first(leaf).take();
        if (value == null) {
            throw mismatch();
        }
        return value;
    }

    private boolean continues(SchemaNode repeated) throws IOException {
        if (text.size() > Pages.LARGEST) {
            throw Pages.tooLarge("one value");
        }
        Leaf leaf = first(repeated);
        return leaf.hasNext() && leaf.repetition() == repeated.repetition();
    }

    /** Whether the node is null or has no elements. If so, its entries are passed over. */
    private boolean isAbsent(SchemaNode node) throws IOException {
        boolean absent = first(node).definition() < node.definition();
        if (absent) {
            skip(node);
        }
        return absent;
    }

    /** An absent node has one entry in each of its leaves. */
    private void skip(SchemaNode node) throws IOException {
        if (node.isLeaf() && first(node).take() != null) {
            throw mismatch();
        }
        for (SchemaNode child : node.children()) {
            skip(child);
        }
    }

    private Leaf first(SchemaNode node) {
        return leaves.get(node.column() - member.column());
    }

    private static Unreadable mismatch() {
        return Unreadable.damaged("the parts of a list or a map do not fit together");
    }
}
