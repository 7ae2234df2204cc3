package dev.tenon.builtin.parquet;

import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.LongColumn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Reads values that stand one after the other, many at a time and straight into a column. Not for booleans. */
final class PlainDecoder implements ValueDecoder {
    private static final int INT96_BYTES = 12;

    private final Type type;
    private final int width;
    private final PageBytes page;

    PlainDecoder(SchemaElement column, PageBytes page) {
        this.type = column.getType();
        this.width = width(column);
        this.page = page;
    }

    static boolean givesBytes(Type type) {
        return type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY || type == Type.INT96;
    }

    /** The bytes of each value; 0 for booleans and for values of varying length. */
    static int width(SchemaElement column) {
        return switch (column.getType()) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> column.getType_length();
        };
    }

    @Override
    public Column read(int count) {
        return switch (type) {
            case BOOLEAN -> throw Unreadable.damaged("a column of booleans has a dictionary");
            case INT32, FLOAT -> ints(count);
            case INT64, DOUBLE -> longs(count);
            case INT96, FIXED_LEN_BYTE_ARRAY -> fixed(count);
            case BYTE_ARRAY -> varying(count);
        };
    }

    private Column ints(int count) {
        byte[] array = page.array();
        int from = page.take((long) count * Integer.BYTES);
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = (int) Bytes.word(array, from + i * Integer.BYTES);
        }
        return new LongColumn(count, values, null);
    }

    private Column longs(int count) {
        int from = page.take((long) count * Long.BYTES);
        long[] values = new long[count];
        ByteBuffer.wrap(page.array(), from, count * Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(values);
        return new LongColumn(count, values, null);
    }

    private Column fixed(int count) {
        int from = page.take((long) count * width);
        int[] offsets = new int[count + 1];
        Arrays.setAll(offsets, i -> i * width);
        return new BytesColumn(
                count, Arrays.copyOfRange(page.array(), from, from + count * width + Bytes.SLACK), offsets, null);
    }

    private Column varying(int count) {
        int first = page.take(0);
        int[] offsets = new int[count + 1];
        for (int i = 0; i < count; i++) {
            long length = page.fixed(Integer.BYTES);
            page.take(length);
            offsets[i + 1] = offsets[i] + (int) length;
        }
        byte[] bytes = new byte[offsets[count] + Bytes.SLACK];
        for (int i = 0; i < count; i++) {
            Bytes.copy(
                    page.array(),
                    first + offsets[i] + (i + 1) * Integer.BYTES,
                    bytes,
                    offsets[i],
                    offsets[i + 1] - offsets[i]);
        }
        return new BytesColumn(count, bytes, offsets, null);
    }
}
