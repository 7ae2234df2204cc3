package dev.tenon.flat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumnBuilder;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.NullValues;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Turns the cells of a {@link FlatSplitter} into a batch. Thread-safe. */
public final class FlatParser {
    private final FlatLayout layout;
    private final Charset charset;
    private final Trimming trimming;
    private final NullValues nulls;

    /** Which blanks a reader drops. Where it says nothing, the field does. */
    public record Trimming(Optional<Boolean> leading, Optional<Boolean> trailing) {
        public static final Trimming BY_FIELD = new Trimming(Optional.empty(), Optional.empty());
    }

    /** @param field empty if the record as a whole is at fault */
    public record Problem(long line, String field, String message, String record) {}

    /** The good records, in which the fields that no slot holds are null, and the others. */
    public record Parsed(Batch batch, List<Problem> problems) {}

    /** @param charset what the text was stored in, which gives byte fields their bytes back */
    public FlatParser(FlatLayout layout, Charset charset, Trimming trimming, NullValues nulls) {
        this.nulls = nulls;
        this.layout = layout;
        this.charset = charset;
        this.trimming = trimming;
    }

    public FlatParser withLayout(FlatLayout other) {
        return new FlatParser(other, charset, trimming, nulls);
    }

    public Parsed parse(FlatSplitter.Block block) {
        SortedMap<Integer, Problem> problems = new TreeMap<>();
        block.faults().forEach((row, fault) -> problems.put(row, problem(block, row, "", fault)));
        Schema schema = layout.schema();
        Column[] columns = new Column[schema.size()];
        Arrays.setAll(columns, field -> Column.ofNulls(schema.field(field), block.size()));
        for (int slot = 0; slot < layout.slots().size(); slot++) {
            columns[layout.slots().get(slot).field()] = column(block, slot, problems);
        }
        Batch batch = new Batch(block.size(), columns);
        if (!problems.isEmpty()) {
            int[] good = IntStream.range(0, block.size())
                    .filter(row -> !problems.containsKey(row))
                    .toArray();
            batch = batch.gather(good, good.length);
        }
        return new Parsed(batch, List.copyOf(problems.values()));
    }

    private Column column(FlatSplitter.Block block, int index, Map<Integer, Problem> problems) {
        FlatLayout.Slot slot = layout.slots().get(index);
        Field field = layout.schema().field(slot.field());
        FieldText text = new FieldText(field, layout.schema(), layout.dateFormat());
        boolean plain = text.isPlain() && nulls.isEmpty();
        boolean trims = Optional.ofNullable(field.property("trim"))
                .map(Boolean::parseBoolean)
                .orElse(field.type() != FieldType.BYTE && field.type() != FieldType.STRING);
        boolean leading = field.type() != FieldType.BYTE && trimming.leading.orElse(trims);
        boolean trailing = field.type() != FieldType.BYTE && trimming.trailing.orElse(trims);
        ColumnBuilder values = ColumnBuilder.of(field, block.size());
        BytesColumn cells = block.cells();
        byte[] bytes = cells.bytes();
        for (int row = 0, cell = index;
                row < block.size();
                row++, cell += layout.slots().size() + 1) {
            int from = cells.start(cell);
            int to = cells.end(cell);
            while (leading && from < to && (bytes[from] & 0xFF) <= ' ') {
                from++;
            }
            while (trailing && from < to && (bytes[to - 1] & 0xFF) <= ' ') {
                to--;
            }
            if (from < to && field.type() == FieldType.BYTE) {
                Values.add(
                        field,
                        values,
                        charset.equals(UTF_8)
                                ? Arrays.copyOfRange(bytes, from, to)
                                : new String(bytes, from, to - from, UTF_8).getBytes(charset));
            } else if (from == to || !plain || !addPlain(field, bytes, from, to, values)) {
                String written = new String(bytes, from, to - from, UTF_8);
                try {
                    checkDecoded(written, bytes, from, to);
                    Values.add(field, values, text.parse(nulls.apply(written) == null ? text.nullText() : written));
                } catch (TenonException e) {
                    values.addNull();
                    problems.putIfAbsent(
                            row, problem(block, row, field.name(), Values.quoted(written) + " " + e.getMessage()));
                }
            }
        }
        return values.build();
    }

    /** Takes ASCII text and short whole numbers straight from the bytes. */
    private static boolean addPlain(Field field, byte[] bytes, int from, int to, ColumnBuilder values) {
        boolean whole = (field.type() == FieldType.INTEGER || field.type() == FieldType.LONG) && to - from <= 9;
        if (!whole && field.type() != FieldType.STRING) {
            return false;
        }
        long number = 0;
        for (int at = from; at < to; at++) {
            if (bytes[at] < 0 || (whole && (bytes[at] < '0' || bytes[at] > '9'))) {
                return false;
            }
            number = 10 * number + bytes[at] - '0';
        }
        if (values instanceof LongColumnBuilder longs) {
            longs.add(number);
        } else {
            ((BytesColumnBuilder) values).add(bytes, from, to);
        }
        return true;
    }

    private void checkDecoded(String text, byte[] bytes, int from, int to) {
        if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(text.getBytes(UTF_8), Arrays.copyOfRange(bytes, from, to))) {
            throw new TenonException("is not valid " + charset + "; set charset to the file's encoding");
        }
    }

    private Problem problem(FlatSplitter.Block block, int row, String field, String message) {
        return new Problem(
                block.lines()[row],
                field,
                message,
                block.cells().text((row + 1) * (layout.slots().size() + 1) - 1).stripTrailing());
    }
}
