package dev.tenon.builtin.parquet;

import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.LongColumn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesReader;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/**
 * Reads a page through parquet-java's reader for its encoding. Those readers trust the sizes that a page states and
 * allocate by them, so the sizes are checked first.
 */
final class LibraryDecoder implements ValueDecoder {
    /** The most values in a block of differences. Writers use from 128 to 2,048. */
    private static final int LARGEST_BLOCK = 1 << 16;

    private final Type type;
    private final int width;
    private final Encoding encoding;
    private final ValuesReader reader;

    /** @param entries the page's values and nulls */
    LibraryDecoder(SchemaElement column, String encodingName, PageBytes page, int entries) {
        this.type = column.getType();
        this.width = PlainDecoder.width(column);
        this.encoding = Encoding.valueOf(encodingName);
        ByteBuffer bytes = page.rest();
        try {
            checkSizes(ByteBufferInputStream.wrap(bytes.duplicate()), entries);
            reader = encoding.getValuesReader(descriptor(column), ValuesType.VALUES);
            reader.initFromPage(entries, ByteBufferInputStream.wrap(bytes));
        } catch (Unreadable e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw invalid();
        }
    }

    /** The library's description of a flat column that may hold nulls. */
    static ColumnDescriptor descriptor(SchemaElement column) {
        PrimitiveTypeName stored = column.getType() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(column.getType().name());
        PrimitiveType type = new PrimitiveType(Repetition.OPTIONAL, stored, column.getType_length(), column.getName());
        return new ColumnDescriptor(new String[] {column.getName()}, type, 0, 1);
    }

    /** Takes levels in their first encoding, which only early writers used, and gives them in today's. */
    static PageBytes oldLevelsAsRuns(PageBytes page, int highest, int entries) {
        int bits = RunDecoder.width(highest);
        ByteBuffer packed = page.part(((long) entries * bits + 7) / 8).rest();
        ValuesReader levels = new ByteBitPackingValuesReader(highest, Packer.BIG_ENDIAN);
        try (var runs = new RunLengthBitPackingHybridEncoder(
                bits, Bytes.SLACK, Pages.LARGEST, HeapByteBufferAllocator.getInstance())) {
            levels.initFromPage(entries, ByteBufferInputStream.wrap(packed));
            for (int i = 0; i < entries; i++) {
                runs.writeInt(levels.readInteger());
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            runs.toBytes().writeAllTo(bytes);
            return new PageBytes(Arrays.copyOf(bytes.toByteArray(), bytes.size() + Bytes.SLACK), 0, bytes.size());
        } catch (IOException e) {
            throw Unreadable.damaged("the levels of a page are not valid");
        }
    }

    @Override
    public Column read(int count) {
        try {
            return PlainDecoder.givesBytes(type) ? bytes(count) : longs(count);
        } catch (Unreadable e) {
            throw e;
        } catch (RuntimeException e) {
            throw invalid();
        }
    }

    private Column longs(int count) {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = switch (type) {
                case BOOLEAN -> reader.readBoolean() ? 1 : 0;
                case INT32 -> reader.readInteger();
                case FLOAT -> Float.floatToRawIntBits(reader.readFloat());
                case DOUBLE -> Double.doubleToRawLongBits(reader.readDouble());
                default -> reader.readLong();
            };
        }
        return new LongColumn(count, values, null);
    }

    private Column bytes(int count) {
        BytesColumnBuilder values = new BytesColumnBuilder(count, count);
        for (int i = 0; i < count; i++) {
            byte[] value = reader.readBytes().getBytesUnsafe();
            if (width > 0 && value.length != width) {
                throw invalid();
            }
            if (values.bytesHeld() + value.length > Pages.LARGEST) {
                throw Pages.tooLarge("the text of one batch of rows");
            }
            values.add(value);
        }
        return values.build();
    }

    private void checkSizes(ByteBufferInputStream page, int entries) throws IOException {
        switch (encoding) {
            case DELTA_BINARY_PACKED, DELTA_LENGTH_BYTE_ARRAY -> checkDifferences(page, entries);
            case DELTA_BYTE_ARRAY -> {
                checkPrefixes(page, entries);
                checkDifferences(page, entries);
            }
            default -> {}
        }
    }

    /** Checks the header of a series of differences without taking it, and returns the number of its values. */
    private int checkDifferences(ByteBufferInputStream page, int entries) throws IOException {
        page.mark(page.available());
        int blockSize = BytesUtils.readUnsignedVarInt(page);
        int miniblocks = BytesUtils.readUnsignedVarInt(page);
        int count = BytesUtils.readUnsignedVarInt(page);
        page.reset();
        if (miniblocks <= 0
                || miniblocks > blockSize
                || blockSize > LARGEST_BLOCK
                || count < 0
                || count > entries
                || count / blockSize > page.available()) {
            throw invalid();
        }
        if (count > Pages.LARGEST / Long.BYTES) {
            throw Pages.tooLarge("a page");
        }
        return count;
    }

    /** Takes the lengths of what each value shares with the one before. None can be longer than the page. */
    private void checkPrefixes(ByteBufferInputStream page, int entries) throws IOException {
        int count = checkDifferences(page, entries);
        ValuesReader lengths = new DeltaBinaryPackingValuesReader();
        lengths.initFromPage(entries, page);
        for (int i = 0; i < count; i++) {
            if (lengths.readInteger() > page.available()) {
                throw invalid();
            }
        }
    }

    private Unreadable invalid() {
        return Unreadable.damaged("a page is not valid in its encoding, " + encoding);
    }
}
