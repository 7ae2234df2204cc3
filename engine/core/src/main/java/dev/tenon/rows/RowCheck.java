package dev.tenon.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.data.key.KeyTable;
import dev.tenon.data.key.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** A {@link RowFilter} made ready for the fields of one schema. Thread-safe. */
final class RowCheck {
    /** Sets the mark of each row whose cell passes, and leaves the other marks as they are. */
    interface CellCheck {
        void mark(Column column, boolean[] passed);
    }

    /** A row passes if any of these does. A field in which nothing can pass is left out, and so is never read. */
    private final Map<Integer, CellCheck> byField = new LinkedHashMap<>();

    RowCheck(RowFilter filter, Schema schema) {
        for (int index = 0; index < schema.size(); index++) {
            int field = index;
            if (filter.field() == RowFilter.ANY_FIELD || filter.field() == field) {
                of(filter, schema.field(field)).ifPresent(check -> byField.put(field, check));
            }
        }
    }

    /** @param columns gives the column of a field */
    boolean[] passed(int rows, IntFunction<Column> columns) {
        boolean[] passed = new boolean[rows];
        byField.forEach((field, check) -> check.mark(columns.apply(field), passed));
        return passed;
    }

    /** The keys of one field, in batches that have no other. */
    static KeyEncoder keysOf(Field field) {
        return KeyCodec.sortEncoder(Schema.of("", List.of(field)), List.of(new KeyPart(0, false)), Set.of());
    }

    private static Optional<CellCheck> of(RowFilter filter, Field field) {
        if (filter instanceof RowFilter.OneOf oneOf) {
            return Optional.of(oneOf(oneOf, field));
        } else if (filter instanceof RowFilter.Between range) {
            return Optional.of(between(range, field));
        } else if (filter instanceof RowFilter.Contains contains) {
            return TextSearch.of(field, contains.text());
        }
        RowFilter.Holds holds = (RowFilter.Holds) filter;
        return holds.fieldName().isEmpty() || holds.fieldName().equalsIgnoreCase(field.name())
                ? equalTo(holds.value(), field)
                : Optional.empty();
    }

    private static CellCheck oneOf(RowFilter.OneOf filter, Field field) {
        KeyEncoder encoder = keysOf(field);
        BatchBuilder values = new BatchBuilder(encoder.schema());
        filter.values().forEach(value -> values.addValues(new Object[] {value}));
        Keys listed = encoder.encode(values.take());
        KeyTable table = KeyTable.sizedFor(listed, true);
        table.add(listed);
        return (column, passed) -> {
            int[] ids = table.find(encoder.encode(new Batch(column.size(), column)));
            for (int row = 0; row < ids.length; row++) {
                passed[row] |= (ids[row] == KeyTable.NONE) == filter.inverted();
            }
        };
    }

    private static CellCheck between(RowFilter.Between range, Field field) {
        List<Cuts.Cut> ends = new ArrayList<>();
        Optional.ofNullable(range.from()).ifPresent(from -> ends.add(new Cuts.Cut(from, false)));
        int inside = ends.size();
        Optional.ofNullable(range.to()).ifPresent(to -> ends.add(new Cuts.Cut(to, range.includesEnd())));
        if (ends.size() == 2 && isGreater(ends.get(0).value(), ends.get(1).value())) {
            return (column, passed) -> {};
        }
        Cuts cuts = new Cuts(field, ends);
        return (column, passed) -> {
            int[] ranges = cuts.ranges(column);
            for (int row = 0; row < ranges.length; row++) {
                passed[row] |= ranges[row] == inside;
            }
        };
    }

    @SuppressWarnings("unchecked") // The ends of a range have one type.
    private static boolean isGreater(Object first, Object second) {
        return ((Comparable<Object>) first).compareTo(second) > 0;
    }

    private static Optional<CellCheck> equalTo(String value, Field field) {
        if (field.type() == FieldType.STRING) {
            byte[] wanted = value.getBytes(UTF_8);
            return Optional.of((column, passed) -> markEqual((BytesColumn) column, wanted, passed));
        }
        if (field.type() == FieldType.BYTE) {
            return Optional.of((column, passed) -> {
                for (int row = 0; row < passed.length; row++) {
                    passed[row] |= !column.isNull(row)
                            && Values.text(Values.get(field, column, row)).equalsIgnoreCase(value);
                }
            });
        }
        if (field.type() == FieldType.NUMBER && value.matches("NaN|-?Infinity")) {
            return Optional.of(oneOf(new RowFilter.OneOf(0, List.of(Double.valueOf(value)), false), field));
        }
        return Literals.read(field.type(), value)
                .map(literal -> between(new RowFilter.Between(0, literal, literal, true), field));
    }

    private static void markEqual(BytesColumn column, byte[] wanted, boolean[] passed) {
        for (int row = 0; row < passed.length; row++) {
            int start = column.start(row);
            passed[row] |= column.end(row) - start == wanted.length
                    && !column.isNull(row)
                    && Arrays.equals(column.bytes(), start, start + wanted.length, wanted, 0, wanted.length);
        }
    }
}
