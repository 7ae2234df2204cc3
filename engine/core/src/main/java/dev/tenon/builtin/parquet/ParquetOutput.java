package dev.tenon.builtin.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tenon.data.Failures;
import dev.tenon.data.StagedFile;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** A file that is being written: its row groups in order, and then the footer that lists them. */
final class ParquetOutput implements Closeable {
    private static final byte[] MAGIC = ParquetFile.MAGIC.getBytes(US_ASCII);

    private final Path target;
    private final List<StoredField> fields;
    private final List<RowGroup> groups = new ArrayList<>();
    private final OutputStream out;
    private long position = MAGIC.length;

    ParquetOutput(Path target, StagedFile staged, List<StoredField> fields) {
        this.target = target;
        this.fields = fields;
        try {
            out = new BufferedOutputStream(staged.open());
            out.write(MAGIC);
        } catch (IOException e) {
            throw Failures.writing(target, e);
        }
    }

    List<StoredField> fields() {
        return fields;
    }

    /** Adds a row group, given a chunk for each field. */
    void write(List<Chunk> chunks, int rows) {
        List<ColumnChunk> columns = new ArrayList<>();
        long start = position;
        long unpackedSize = 0;
        try {
            for (Chunk chunk : chunks) {
                ColumnMetaData column = chunk.writeTo(out, position);
                columns.add(new ColumnChunk(0).setMeta_data(column));
                position += column.getTotal_compressed_size();
                unpackedSize += column.getTotal_uncompressed_size();
            }
        } catch (IOException e) {
            throw Failures.writing(target, e);
        }
        groups.add(new RowGroup(columns, unpackedSize, rows)
                .setFile_offset(start)
                .setTotal_compressed_size(position - start));
    }

    /** Writes the footer and closes the file. */
    void finish() {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(fields.size()));
        fields.forEach(field -> schema.add(field.element()));
        FileMetaData footer = new FileMetaData(
                        1,
                        schema,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setCreated_by("Tenon")
                .setColumn_orders(Collections.nCopies(fields.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            Util.writeFileMetaData(footer, bytes);
            bytes.writeTo(out);
            out.write(ByteBuffer.allocate(Integer.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(bytes.size())
                    .array());
            out.write(MAGIC);
            out.close();
        } catch (IOException e) {
            throw Failures.writing(target, e);
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
