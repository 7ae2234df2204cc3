package dev.tenon.rows;

import dev.tenon.data.Column;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.runtime.Sample;
import org.jspecify.annotations.Nullable;

/** Rows in memory, as one block. */
record SampleRows(Sample sample) implements Rows {
    @Override
    public Schema schema() {
        return sample.schema();
    }

    @Override
    public int blocks() {
        return 1;
    }

    @Override
    public int start(int block) {
        return block == 0 ? 0 : sample.rows().size();
    }

    @Override
    public Column column(int block, int field) {
        return sample.rows().column(field);
    }

    @Override
    public @Nullable Object value(int row, int field) {
        return Values.get(schema().field(field), column(0, field), row);
    }
}
