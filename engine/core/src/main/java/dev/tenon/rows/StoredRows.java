package dev.tenon.rows;

import dev.tenon.data.Column;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one output in a store's file. */
final class StoredRows implements Rows {
    record Block(int rows, List<StoredColumn> columns) {
        long end() {
            return columns.stream().mapToLong(StoredColumn::end).max().orElse(0);
        }
    }

    private final StoreFile file;
    private final Schema schema;
    private final List<Block> blocks;
    private final int[] starts;

    StoredRows(StoreFile file, Schema schema, List<Block> blocks) {
        this.file = file;
        this.schema = schema;
        this.blocks = blocks;
        this.starts = new int[blocks.size() + 1];
        for (int block = 0; block < blocks.size(); block++) {
            starts[block + 1] = starts[block] + blocks.get(block).rows;
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public int blocks() {
        return blocks.size();
    }

    @Override
    public int start(int block) {
        return starts[block];
    }

    @Override
    public Column column(int block, int field) {
        return read(block, field, 0, size(block));
    }

    @Override
    public @Nullable Object value(int row, int field) {
        int block = blockOf(row);
        int within = row - starts[block];
        return Values.get(schema.field(field), read(block, field, within, within + 1), 0);
    }

    private Column read(int block, int field, int from, int to) {
        return blocks.get(block).columns.get(field).read(file, schema.field(field), from, to);
    }
}
