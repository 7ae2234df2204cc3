package dev.tenon.data.key;

import dev.tenon.data.Batch;
import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes the {@link Keys} of one input's batches. Thread-safe. */
public final class KeyEncoder {
    private final Schema schema;
    private final List<KeyPart> parts;
    private final List<KeyDomain> domains;
    private final Set<KeyCleanup> cleanups;

    KeyEncoder(Schema schema, List<KeyPart> parts, List<KeyDomain> domains, Set<KeyCleanup> cleanups) {
        this.schema = schema;
        this.parts = parts;
        this.domains = domains;
        this.cleanups = cleanups;
    }

    public Schema schema() {
        return schema;
    }

    public List<KeyPart> parts() {
        return parts;
    }

    public Set<KeyCleanup> cleanups() {
        return cleanups;
    }

    /** The positions of the key's fields, in key order. */
    public int[] fields() {
        return parts.stream().mapToInt(KeyPart::field).toArray();
    }

    public BitSet fieldSet() {
        BitSet fields = new BitSet();
        parts.forEach(part -> fields.set(part.field()));
        return fields;
    }

    /** The same key on batches that hold only {@link #fields}, in that order. */
    public KeyEncoder projected() {
        return new KeyEncoder(
                Schema.of(
                        schema.name(),
                        parts.stream().map(part -> schema.field(part.field())).toList()),
                IntStream.range(0, parts.size())
                        .mapToObj(part -> new KeyPart(part, parts.get(part).descending()))
                        .toList(),
                domains,
                cleanups);
    }

    /** The same key under other cleanups. */
    public KeyEncoder with(Set<KeyCleanup> others) {
        return new KeyEncoder(schema, parts, domains, others);
    }

    /** One row's key for a message, such as {@code 7} or {@code ("Ada", 1815)}. */
    public String describe(Batch batch, int row) {
        List<String> values = new ArrayList<>();
        for (KeyPart part : parts) {
            Object value = Values.get(schema.field(part.field()), batch.column(part.field()), row);
            values.add(value instanceof String text ? Values.quoted(text) : Values.text(value));
        }
        return values.size() == 1 ? values.get(0) : "(" + String.join(", ", values) + ")";
    }

    public Keys encode(Batch batch) {
        int rows = batch.size();
        Column[] columns = new Column[parts.size()];
        for (int part = 0; part < columns.length; part++) {
            int field = parts.get(part).field();
            columns[part] = domains.get(part).normalize(schema.field(field), batch.column(field), cleanups);
        }
        if (columns.length == 0) {
            return new LongKeys(rows, new long[rows], null, -1);
        }
        if (columns.length == 1 && columns[0] instanceof LongColumn longs) {
            return single(longs, parts.get(0).descending());
        }
        if (columns.length == 1 && !parts.get(0).descending() && columns[0] instanceof BytesColumn text) {
            return new BytesKeys(rows, text.bytes(), text.offsets(), text.nulls(), -1);
        }
        return composite(columns, rows);
    }

    private static Keys single(LongColumn column, boolean descending) {
        long[] values = column.values();
        if (descending || column.nulls() != null) {
            values = new long[column.size()];
            for (int row = 0; row < values.length; row++) {
                values[row] = (column.isNull(row) ? Long.MIN_VALUE : column.get(row)) ^ (descending ? -1 : 0);
            }
        }
        return new LongKeys(column.size(), values, column.nulls(), descending ? 1 : -1);
    }

    /**
     * Each part is 0 for null, or else 1 and its value: a long in big-endian order, or text that ends with 0 and has its
     * own 0 and 1 written as 1 1 and 1 2. A descending part is inverted.
     */
    private Keys composite(Column[] columns, int rows) {
        long capacity = 2L * Bytes.SLACK;
        boolean[] escaped = new boolean[columns.length];
        boolean[] descending = new boolean[columns.length];
        for (int part = 0; part < columns.length; part++) {
            descending[part] = parts.get(part).descending();
            if (columns[part] instanceof BytesColumn text) {
                escaped[part] = hasLowBytes(text);
                capacity += 2L * rows + (escaped[part] ? 2L : 1L) * (text.start(rows) - text.start(0));
            } else {
                capacity += 9L * rows;
            }
        }
        byte[] out = new byte[Bytes.arraySize(capacity)];
        int[] offsets = new int[rows + 1];
        boolean[] nulls = null;
        int at = 0;
        for (int row = 0; row < rows; row++) {
            for (int part = 0; part < columns.length; part++) {
                int start = at;
                if (columns[part].isNull(row)) {
                    nulls = nulls == null ? new boolean[rows] : nulls;
                    nulls[row] = true;
                    out[at++] = 0;
                } else {
                    out[at] = 1;
                    at = put(columns[part], row, escaped[part], out, at + 1);
                }
                for (int i = start; descending[part] && i < at; i++) {
                    out[i] = (byte) ~out[i];
                }
            }
            offsets[row + 1] = at;
        }
        return new BytesKeys(rows, out, offsets, nulls, 0);
    }

    private static int put(Column column, int row, boolean escaped, byte[] out, int start) {
        if (!(column instanceof BytesColumn text)) {
            Bytes.putWord(out, start, Long.reverseBytes(((LongColumn) column).get(row) ^ Long.MIN_VALUE));
            return start + 8;
        }
        int at = start;
        if (escaped) {
            for (int i = text.start(row); i < text.end(row); i++) {
                byte value = text.bytes()[i];
                if ((value & 0xFE) == 0) {
                    out[at++] = 1;
                    value++;
                }
                out[at++] = value;
            }
        } else {
            Bytes.copy(text.bytes(), text.start(row), out, at, text.end(row) - text.start(row));
            at += text.end(row) - text.start(row);
        }
        out[at] = 0;
        return at + 1;
    }

    private static boolean hasLowBytes(BytesColumn text) {
        byte[] bytes = text.bytes();
        int end = text.start(text.size());
        long found = 0;
        int at = text.start(0);
        for (; at + 8 <= end; at += 8) {
            long word = Bytes.word(bytes, at);
            found |= (word - 0x0202020202020202L) & ~word & 0x8080808080808080L;
        }
        for (; at < end; at++) {
            found |= (bytes[at] & 0xFE) == 0 ? 1 : 0;
        }
        return found != 0;
    }
}
