package dev.tenon.data.spill;

import dev.tenon.data.Batch;
import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Turns a batch into bytes and back, for temporary files and for the members of a cluster. */
public final class BatchCodec {
    private static final int TEXT = 1;
    private static final int MASKED = 2;
    private static final int BLANK = 4;
    private static final Field ANY_LONG = Field.of("", FieldType.LONG);
    private static final Field ANY_TEXT = Field.of("", FieldType.STRING);

    private BatchCodec() {}

    /** A heap buffer that the encoded batch fills exactly. */
    public static ByteBuffer encode(Batch batch) {
        int rows = batch.size();
        ByteBuffer out = ByteBuffer.allocate(encodedSize(batch)).order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(rows).putInt(batch.width());
        for (int i = 0; i < batch.width(); i++) {
            Column column = batch.column(i);
            boolean[] nulls = column.nulls();
            out.put((byte) ((column instanceof BytesColumn ? TEXT : 0)
                    | (nulls == null ? 0 : MASKED)
                    | (column.isBlank() ? BLANK : 0)));
            if (column.isBlank()) {
                continue;
            }
            for (int row = 0; nulls != null && row < rows; row++) {
                out.put((byte) (nulls[row] ? 1 : 0));
            }
            if (column instanceof BytesColumn text) {
                out.asIntBuffer().put(text.offsets(), 0, rows + 1);
                out.position(out.position() + 4 * (rows + 1)).put(text.bytes(), 0, text.start(rows));
            } else {
                out.asLongBuffer().put(((LongColumn) column).values(), 0, rows);
                out.position(out.position() + 8 * rows);
            }
        }
        return out.flip();
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer is its whole array.
    public static byte[] toBytes(Batch batch) {
        return encode(batch).array();
    }

    public static Batch decode(ByteBuffer in) {
        int rows = in.order(ByteOrder.LITTLE_ENDIAN).getInt();
        Column[] columns = new Column[in.getInt()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = decodeColumn(in, rows);
        }
        return new Batch(rows, columns);
    }

    private static Column decodeColumn(ByteBuffer in, int rows) {
        int flags = in.get();
        if ((flags & BLANK) != 0) {
            return Column.ofNulls((flags & TEXT) != 0 ? ANY_TEXT : ANY_LONG, rows);
        }
        boolean[] nulls = (flags & MASKED) == 0 ? null : new boolean[rows];
        for (int row = 0; nulls != null && row < rows; row++) {
            nulls[row] = in.get() != 0;
        }
        if ((flags & TEXT) == 0) {
            long[] values = new long[rows];
            in.asLongBuffer().get(values);
            in.position(in.position() + 8 * rows);
            return new LongColumn(rows, values, nulls);
        }
        int[] offsets = new int[rows + 1];
        in.asIntBuffer().get(offsets);
        byte[] bytes = new byte[offsets[rows] + Bytes.SLACK];
        in.position(in.position() + 4 * offsets.length).get(bytes, 0, offsets[rows]);
        return new BytesColumn(rows, bytes, offsets, nulls);
    }

    private static int encodedSize(Batch batch) {
        long rows = batch.size();
        long size = 8L + batch.width();
        for (int i = 0; i < batch.width(); i++) {
            Column column = batch.column(i);
            if (!column.isBlank()) {
                size += column.nulls() == null ? 0 : rows;
                size += column instanceof BytesColumn text ? 4 * (rows + 1) + text.start(batch.size()) : 8 * rows;
            }
        }
        return Bytes.arraySize(size);
    }
}
