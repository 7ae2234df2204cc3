package dev.tenon.builtin.parquet;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.LongColumn;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;

/** Gives one column of a row group to parquet-java, which chooses the encoding and cuts the pages. */
final class ChunkEncoder {
    /** A page is cut some rows after it is full, so one value must leave room for those before it. */
    private static final int LONGEST_VALUE = Pages.LARGEST / 2;

    private ChunkEncoder() {}

    /** @throws BadCell if the column cannot hold a value */
    static Chunk encode(StoredField field, Column values, CompressionCodec codec) {
        Column stored = field.toStored(values);
        Type type = field.element().getType();
        ColumnDescriptor column = LibraryDecoder.descriptor(field.element());
        Chunk chunk = new Chunk(field.element(), codec);
        // The default factory is shared and keeps the properties that were built last, so each chunk gets its own.
        ColumnWriteStore store = ParquetProperties.builder()
                .withValuesWriterFactory(new DefaultV1ValuesWriterFactory())
                .withSizeStatisticsEnabled(false)
                .withMinRowCountForPageSizeCheck(1)
                .build()
                .newColumnWriteStore(new MessageType("schema", column.getPrimitiveType()), any -> chunk);
        try (store) {
            ColumnWriter writer = store.getColumnWriter(column);
            for (int row = 0; row < stored.size(); row++) {
                write(writer, type, stored, row);
                store.endRecord();
            }
            store.flush();
        }
        return chunk;
    }

    private static void write(ColumnWriter writer, Type type, Column stored, int row) {
        if (stored.isNull(row)) {
            writer.writeNull(0, 0);
        } else if (stored instanceof BytesColumn bytes) {
            int length = bytes.end(row) - bytes.start(row);
            if (length > LONGEST_VALUE) {
                throw new BadCell(row, "the value is longer than " + (LONGEST_VALUE >> 20) + " MB");
            }
            writer.write(Binary.fromConstantByteArray(bytes.bytes(), bytes.start(row), length), 0, 1);
        } else {
            long value = ((LongColumn) stored).get(row);
            switch (type) {
                case BOOLEAN -> writer.write(value != 0, 0, 1);
                case INT32 -> writer.write((int) value, 0, 1);
                case DOUBLE -> writer.write(Double.longBitsToDouble(value), 0, 1);
                default -> writer.write(value, 0, 1);
            }
        }
    }
}
