package dev.tenon.builtin.shape;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.builtin.files.Headers;
import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.data.key.KeyTable;
import dev.tenon.data.key.Keys;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives each value of the pivoted field its column, and each column its name. */
final class PivotColumns {
    private static final String NULL_NAME = "(blank)";
    private static final String EMPTY_NAME = "(empty text)";

    /** A value can be megabytes long, and all names are held outside the memory budget. */
    private static final int LONGEST_NAME = 1_000;

    private final Field field;
    private final int position;
    private final KeyEncoder encoder;
    private final boolean fixed;
    private final Set<String> rowKey;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> columnByName = new HashMap<>();
    private final List<Integer> columnByValue = new ArrayList<>();
    private @Nullable KeyTable values;

    /** @param position that of the pivoted field in batches of {@code schema} */
    PivotColumns(PivotSpec spec, Schema schema, int position) {
        this.field = schema.field(position);
        this.position = position;
        this.encoder = KeyCodec.encoder(schema, List.of(new KeyPart(position, false)), Set.of());
        this.fixed = spec.columns() != null;
        this.rowKey = spec.rowKey().stream().map(Field::name).collect(Collectors.toSet());
        requireNonNullElse(spec.columns(), List.<String>of()).forEach(this::add);
    }

    List<String> names() {
        return names;
    }

    /** The column of each row, counted from 0 after the row's key. */
    long[] place(Batch batch) {
        Keys keys = encoder.encode(batch);
        values = values == null ? KeyTable.like(keys, true) : values;
        int[] ids = values.find(keys);
        long[] columns = new long[ids.length];
        for (int row = 0; row < ids.length; row++) {
            int id = ids[row] == KeyTable.NONE ? values.add(keys, row) : ids[row];
            if (id == columnByValue.size()) {
                String name = name(Values.get(field, batch.column(position), row));
                columnByValue.add(fixed ? listed(name) : add(name));
            }
            columns[row] = columnByValue.get(id);
        }
        return columns;
    }

    private static String name(@Nullable Object value) {
        return value == null ? NULL_NAME : value.equals("") ? EMPTY_NAME : Values.text(value);
    }

    private int listed(String name) {
        Integer column = columnByName.get(comparable(name));
        if (column == null) {
            throw refusal("has the value " + Values.quoted(name) + ", which is not among the columns "
                    + Names.list(names.stream().map(Values::quoted).toList(), 12)
                    + "; list it too, or filter its rows out");
        }
        if (columnByValue.contains(column)) {
            throw twice(name);
        }
        return column;
    }

    private int add(String name) {
        if (rowKey.size() + names.size() >= Headers.MAX_COLUMNS) {
            throw refusal(String.format(
                    Locale.ROOT,
                    "has too many different values to give each a column; the limit is %,d columns",
                    Headers.MAX_COLUMNS));
        }
        if (name.length() > LONGEST_NAME) {
            throw refusal(String.format(
                    Locale.ROOT,
                    "has the value %s, which is too long to name a column; the limit is %,d characters",
                    Values.quoted(name),
                    LONGEST_NAME));
        }
        if (rowKey.contains(name) || columnByName.putIfAbsent(comparable(name), names.size()) != null) {
            throw twice(name);
        }
        names.add(name);
        return names.size() - 1;
    }

    /** A listed {@code 1.5} is the column of the number {@code 1.50}. */
    private String comparable(String name) {
        return field.type().isNumeric() && name.contains(".") && name.matches("-?\\d+\\.\\d+")
                ? new BigDecimal(name).stripTrailingZeros().toPlainString()
                : name;
    }

    private TenonException twice(String name) {
        return refusal("would give two fields the name " + Values.quoted(name));
    }

    private TenonException refusal(String reason) {
        return new TenonException("field " + Values.quoted(field.name()) + " " + reason);
    }
}
