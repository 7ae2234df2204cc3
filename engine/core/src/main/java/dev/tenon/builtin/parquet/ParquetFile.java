package dev.tenon.builtin.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tenon.builtin.files.Headers;
import dev.tenon.builtin.files.ReaderBinding;
import dev.tenon.data.Bytes;
import dev.tenon.data.Failures;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * An open file with its footer, which has been checked.
 *
 * @param dataEnd where the pages end and the footer starts
 * @param members what becomes a field each, in the order of the file
 * @param schema those fields
 */
record ParquetFile(
        Path path, FileBytes bytes, long dataEnd, List<SchemaNode> members, Schema schema, List<RowGroup> groups)
        implements Closeable {
    /** The first and the last bytes of every file. */
    static final String MAGIC = "PAR1";

    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final String ENCRYPTED =
            "it is encrypted; have the program that wrote it save a copy without encryption";

    /** The footer's length and the magic. */
    private static final int TAIL = 8;

    static ParquetFile open(Path path) {
        try {
            FileBytes bytes = new FileBytes(path);
            try {
                return readFooter(path, bytes);
            } catch (IOException | RuntimeException e) {
                bytes.close();
                throw e;
            }
        } catch (IOException e) {
            throw Failures.reading(path, e);
        } catch (Unreadable e) {
            throw new TenonException("cannot read " + path + ": " + e.getMessage(), e);
        }
    }

    private static ParquetFile readFooter(Path path, FileBytes bytes) throws IOException {
        long footerEnd = bytes.size() - TAIL;
        long footerStart = footerEnd - footerLength(bytes);
        if (footerStart < MAGIC.length()) {
            throw Unreadable.damaged("its footer is longer than the file");
        }
        FileMetaData footer = new FileMetaData();
        Thrift.read(footer, "its footer", bytes, footerStart, footerEnd);
        if (footer.isSetEncryption_algorithm()) {
            throw new Unreadable(ENCRYPTED);
        }
        SchemaNode root = SchemaNode.tree(footer.getSchema());
        List<SchemaNode> leaves = root.leaves();
        long rows = 0;
        for (RowGroup group : footer.getRow_groups()) {
            check(group, leaves);
            rows += group.getNum_rows();
        }
        // Some old writers leave the total at 0.
        if (footer.getNum_rows() != 0 && footer.getNum_rows() != rows) {
            throw Unreadable.damaged("its row groups do not add up to its number of rows");
        }
        List<SchemaNode> members = root.members();
        List<String> names =
                Headers.names(members.stream().map(SchemaNode::path).toList());
        List<Field> fields = new ArrayList<>();
        for (SchemaNode member : members) {
            String name = names.get(fields.size());
            fields.add(field(member, footer.getRow_groups()).withName(name));
        }
        return new ParquetFile(
                path,
                bytes,
                footerStart,
                members,
                Schema.of(ReaderBinding.recordName(path), fields),
                footer.getRow_groups());
    }

    private static Field field(SchemaNode member, List<RowGroup> groups) {
        Field field = member.isFlat() ? ColumnType.of(member).field() : Field.of("", FieldType.STRING);
        if (field.type() != FieldType.LONG) {
            return field;
        }
        // The bounds in the footer tell whether some values are too large for a floating-point number.
        long sizes = 1L << Integer.SIZE;
        for (RowGroup group : groups) {
            Statistics bounds =
                    group.getColumns().get(member.column()).getMeta_data().getStatistics();
            sizes |= bounds == null ? 0 : size(bounds.getMin_value()) | size(bounds.getMax_value());
        }
        return Field.wholeNumber("", Long.SIZE - Long.numberOfLeadingZeros(sizes));
    }

    private static long size(byte @Nullable [] bound) {
        long value = bound == null || bound.length != Long.BYTES ? 0 : Bytes.word(bound, 0);
        return value < 0 ? ~value : value;
    }

    private static long footerLength(FileBytes bytes) throws IOException {
        long size = bytes.size();
        byte[] head = new byte[MAGIC.length()];
        byte[] tail = new byte[TAIL];
        bytes.read(0, head, (int) Math.min(size, head.length));
        if (size >= head.length + TAIL) {
            bytes.read(size - TAIL, tail, TAIL);
        }
        String first = new String(head, US_ASCII);
        String last = new String(tail, Integer.BYTES, head.length, US_ASCII);
        if (last.equals(ENCRYPTED_MAGIC)) {
            throw new Unreadable(ENCRYPTED);
        }
        if (!last.equals(MAGIC)) {
            throw new Unreadable(
                    first.equals(MAGIC)
                            ? "it starts as a Parquet file but has no footer, so it is cut off or still being written"
                            : size == 0 ? "it is empty" : "it is not a Parquet file");
        }
        return Bytes.word(tail, 0) & 0xFFFF_FFFFL;
    }

    private static void check(RowGroup group, List<SchemaNode> leaves) {
        if (group.getColumnsSize() != leaves.size() || group.getNum_rows() < 0) {
            throw Unreadable.damaged("a row group does not match the schema");
        }
        for (SchemaNode leaf : leaves) {
            ColumnChunk chunk = group.getColumns().get(leaf.column());
            if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
                throw new Unreadable(
                        "it only sums up other files, such as " + Values.quoted(chunk.getFile_path()) + "; read those");
            }
            ColumnMetaData column = chunk.getMeta_data();
            if (column == null
                    || column.getType() != leaf.element().getType()
                    || column.getNum_values() < group.getNum_rows()
                    || (leaf.isFlat() && column.getNum_values() != group.getNum_rows())) {
                throw Unreadable.damaged("the column " + Values.quoted(leaf.path()) + " does not match its row group");
            }
        }
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
