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
import java.util.stream.Stream;

/** Makes the {@link Keys} of one input's batches. Thread-safe. */
public final class KeyEncoder implements SortKey {
    /** The most key fields that are sorted one after the other. That sort recurses once per field. */
    private static final int MOST_FIELDS_IN_TURN = 16;

    private final Schema schema;
    private final List<KeyPart> parts;
    private final List<KeyDomain> domains;
    private final Set<KeyCleanup> cleanups;

    /** How many parts, from the first, the cleanups apply to. */
    private final int cleanedParts;

    KeyEncoder(Schema schema, List<KeyPart> parts, List<KeyDomain> domains, Set<KeyCleanup> cleanups) {
        this(schema, parts, domains, cleanups, parts.size());
    }

    private KeyEncoder(
            Schema schema, List<KeyPart> parts, List<KeyDomain> domains, Set<KeyCleanup> cleanups, int cleanedParts) {
        this.cleanedParts = cleanedParts;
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
                cleanups,
                cleanedParts);
    }

    /** The same key under other cleanups. */
    public KeyEncoder with(Set<KeyCleanup> others) {
        return new KeyEncoder(schema, parts, domains, others, cleanedParts);
    }

    /**
     * This key and then the fields of another, which are compared without any cleanup. The other's schema must start with
     * the fields of this one's.
     */
    public KeyEncoder followedBy(KeyEncoder more) {
        return new KeyEncoder(
                more.schema,
                Stream.concat(parts.stream(), more.parts.stream()).toList(),
                Stream.concat(domains.stream(), more.domains.stream()).toList(),
                cleanups,
                cleanedParts);
    }

    /** Whether this part of the key is compared as text, so that cleanups apply to it. */
    public boolean isText(int part) {
        return domains.get(part).kind() == KeyDomain.Kind.TEXT;
    }

    /** One value of a part that is compared as text, before any cleanup. */
    public String text(Batch batch, int part, int row) {
        int field = parts.get(part).field();
        return ((BytesColumn) domains.get(part)
                        .normalize(
                                schema.field(field), batch.slice(row, row + 1).column(field), Set.of()))
                .text(0);
    }

    /** One row's key for a message, such as {@code 7} or {@code ("Ada", 1815)}. */
    public String describe(Batch batch, int row) {
        List<String> values = new ArrayList<>();
        for (KeyPart part : parts) {
            Object value = Values.get(schema.field(part.field()), batch.column(part.field()), row);
            values.add(Values.describe(value));
        }
        return values.size() == 1 ? values.get(0) : "(" + String.join(", ", values) + ")";
    }

    @Override
    public Keys encode(Batch batch) {
        return encode(normalized(batch), batch.size());
    }

    /**
     * The rows in key order. Keys that are only numbers without nulls are sorted field by field, which saves encoding
     * them as bytes.
     */
    @Override
    public int[] order(Batch batch) {
        Column[] columns = normalized(batch);
        if (columns.length > MOST_FIELDS_IN_TURN) {
            return KeySort.order(encode(columns, batch.size()));
        }
        long[][] numbers = new long[columns.length][];
        boolean[] descending = new boolean[columns.length];
        for (int part = 0; part < columns.length; part++) {
            if (!(columns[part] instanceof LongColumn longs) || longs.nulls() != null) {
                return KeySort.order(encode(columns, batch.size()));
            }
            numbers[part] = longs.values();
            descending[part] = parts.get(part).descending();
        }
        return KeySort.order(numbers, descending, batch.size());
    }

    private Column[] normalized(Batch batch) {
        Column[] columns = new Column[parts.size()];
        for (int part = 0; part < columns.length; part++) {
            int field = parts.get(part).field();
            columns[part] = domains.get(part)
                    .normalize(schema.field(field), batch.column(field), part < cleanedParts ? cleanups : Set.of());
        }
        return columns;
    }

    private Keys encode(Column[] columns, int rows) {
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
     * Encodes keys of several fields as byte strings whose unsigned order is the order of the keys. A null is the byte
     * 0. A number is as {@link #putNumber} writes it. A text is the byte 1, its bytes, and a closing 0; within it the
     * bytes 0 and 1 are escaped as 1 1 and 1 2, so the closing 0 sorts before any longer text. For a descending field
     * all these bytes are inverted.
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
                } else if (columns[part] instanceof BytesColumn text) {
                    out[at] = 1;
                    at = putText(text, row, escaped[part], out, at + 1);
                } else {
                    at = putNumber(((LongColumn) columns[part]).get(row), out, at);
                }
                for (int i = start; descending[part] && i < at; i += 8) {
                    Bytes.putWord(out, i, ~Bytes.word(out, i));
                }
            }
            offsets[row + 1] = at;
        }
        return new BytesKeys(rows, out, offsets, nulls, 0);
    }

    /**
     * Writes one byte that sorts by sign and length, and then the number in big-endian order without its leading zero
     * bytes (for a negative number, its leading 0xFF bytes). Short keys take fewer passes to sort.
     */
    private static int putNumber(long value, byte[] out, int at) {
        long sign = value >> 63;
        int length = (71 - Long.numberOfLeadingZeros(value ^ sign)) >>> 3;
        out[at] = (byte) ((0x80 + length) ^ sign);
        Bytes.putWord(out, at + 1, Long.reverseBytes(value << (64 - 8 * length)));
        return at + 1 + length;
    }

    private static int putText(BytesColumn text, int row, boolean escaped, byte[] out, int start) {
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

    /**
     * Whether any value has a byte 0 or 1, which must be escaped. It tests eight bytes at a time: only those two gain
     * their high bit when 2 is subtracted.
     */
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
