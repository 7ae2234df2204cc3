package dev.tenon.builtin.db.dialect;

import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.data.key.Keys;
import dev.tenon.data.key.RowKey;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An upsert from statements that every database has. The databases' own forms are no match for it: MariaDB's would
 * update a row that collides on any unique column, and not only on the key.
 */
final class UpdateThenInsert implements Load {
    private final Target target;
    private final int[] updateOrder;
    private final BatchLoad update;
    private final Load insert;

    UpdateThenInsert(Dialect dialect, OpenConnection open, Target target, Load insert) throws SQLException {
        this.target = target;
        this.insert = insert;
        List<Integer> changed = target.others().isEmpty() ? target.keys() : target.others();
        updateOrder = Stream.concat(changed.stream(), target.keys().stream())
                .mapToInt(Integer::intValue)
                .toArray();
        Schema fields = Schema.of(
                "", IntStream.of(updateOrder).mapToObj(target.fields()::field).toList());
        String sql = "update " + target.table() + " set " + equations(changed, ", ") + " where "
                + equations(target.keys(), " and ");
        update = new BatchLoad(dialect.prepare(open, dialect.parse(sql, false), fields.fields()), fields);
    }

    private String equations(List<Integer> fields, String between) {
        return fields.stream()
                .map(field -> target.columns().get(field) + " = ?")
                .collect(Collectors.joining(between));
    }

    @Override
    public void write(List<Batch> rows) throws SQLException {
        KeyEncoder key = KeyCodec.sortEncoder(
                target.fields(),
                KeyPart.ascending(
                        target.keys().stream().mapToInt(Integer::intValue).toArray()),
                Set.of());
        for (Batch batch : rows) {
            Keys keys = key.encode(batch);
            Map<RowKey, Integer> latest = new LinkedHashMap<>();
            IntStream.range(0, batch.size()).forEach(row -> latest.put(new RowKey(keys, row), row));
            int[] winners = latest.values().stream().mapToInt(Integer::intValue).toArray();
            int[] counts = update.run(IntStream.of(winners)
                    .mapToObj(row -> updateValues(batch, row))
                    .toList());
            if (IntStream.of(counts).anyMatch(count -> count < 0)) {
                throw new SQLException("its driver does not tell which rows an update found, which an upsert needs");
            }
            int[] missing = IntStream.range(0, winners.length)
                    .filter(i -> counts[i] == 0)
                    .map(i -> winners[i])
                    .toArray();
            if (missing.length > 0) {
                insert.write(List.of(batch.gather(missing, missing.length)));
            }
        }
    }

    private @Nullable Object[] updateValues(Batch batch, int row) {
        @Nullable Object[] all = BatchLoad.values(target.fields(), batch, row);
        return IntStream.of(updateOrder).mapToObj(field -> all[field]).toArray();
    }
}
