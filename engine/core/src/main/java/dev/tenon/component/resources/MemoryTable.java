package dev.tenon.component.resources;

import dev.tenon.component.OperatorContext;
import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Values;
import dev.tenon.language.Host;
import dev.tenon.language.Resources;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A simple lookup table during one run. Without duplicates, a record replaces the earlier one with its key. */
public final class MemoryTable implements Host.LookupTable {
    private final Resources.Table table;
    private final Map<List<@Nullable Object>, List<@Nullable Object[]>> records = new LinkedHashMap<>();

    private MemoryTable(Resources.Table table) {
        this.table = table;
        table.contents().get().forEach(this::putAll);
    }

    /** The run's table, which is loaded on first use. */
    public static MemoryTable of(Resources.Table table, OperatorContext context) {
        return context.shared(MemoryTable.class, table.id(), () -> new MemoryTable(table));
    }

    @Override
    public synchronized List<@Nullable Object[]> find(@Nullable Object[] key) {
        return List.copyOf(records.getOrDefault(comparable(Arrays.stream(key)), List.of()));
    }

    @Override
    public synchronized boolean put(@Nullable Object[] record) {
        List<@Nullable Object[]> same = records.computeIfAbsent(
                comparable(table.key().stream().map(field -> record[field])), key -> new ArrayList<>(1));
        if (!table.duplicates()) {
            same.clear();
        }
        return same.add(record);
    }

    /** The batch's columns must fit the table's fields. */
    public void putAll(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            @Nullable Object[] record = new Object[batch.width()];
            for (int field = 0; field < record.length; field++) {
                record[field] = Values.get(table.schema().field(field), batch.column(field), row);
            }
            put(record);
        }
    }

    /** Every record, with keys in the order of their first appearance. */
    public synchronized Batch snapshot() {
        BatchBuilder all = new BatchBuilder(table.schema());
        records.values().forEach(same -> same.forEach(all::addValues));
        return all.take();
    }

    private static List<@Nullable Object> comparable(Stream<@Nullable Object> key) {
        return key.map(value -> value instanceof BigDecimal decimal
                        ? decimal.stripTrailingZeros()
                        : value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value)
                .toList();
    }
}
