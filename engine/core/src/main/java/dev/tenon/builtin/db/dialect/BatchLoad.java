package dev.tenon.builtin.db.dialect;

import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a statement once for each row, in JDBC batches. */
public final class BatchLoad implements Load {
    private final Prepared prepared;
    private final Schema fields;

    /** @param fields one for each parameter */
    public BatchLoad(Prepared prepared, Schema fields) {
        this.prepared = prepared;
        this.fields = fields;
    }

    static @Nullable Object[] values(Schema fields, Batch batch, int row) {
        @Nullable Object[] values = new Object[fields.size()];
        Arrays.setAll(values, i -> Values.get(fields.field(i), batch.column(i), row));
        return values;
    }

    @Override
    public void write(List<Batch> rows) throws SQLException {
        for (Batch batch : rows) {
            run(IntStream.range(0, batch.size())
                    .mapToObj(row -> values(fields, batch, row))
                    .toList());
        }
    }

    /** Gives for each row the number of rows that it changed, if the driver tells. */
    int[] run(List<@Nullable Object[]> rows) throws SQLException {
        IntStream.Builder counts = IntStream.builder();
        PreparedStatement waiting = null;
        try {
            for (@Nullable Object[] values : rows) {
                PreparedStatement statement = prepared.bind(values);
                if (waiting != null && !waiting.equals(statement)) {
                    IntStream.of(waiting.executeBatch()).forEach(counts);
                }
                waiting = statement;
                statement.addBatch();
            }
            if (waiting != null) {
                IntStream.of(waiting.executeBatch()).forEach(counts);
            }
            return counts.build().toArray();
        } finally {
            if (waiting != null && !waiting.isClosed()) {
                waiting.clearBatch();
            }
        }
    }
}
