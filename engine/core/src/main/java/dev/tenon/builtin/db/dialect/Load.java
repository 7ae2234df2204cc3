package dev.tenon.builtin.db.dialect;

import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** A way to get rows into a database. If it throws, the caller rolls back what it did and may try fewer rows. */
@FunctionalInterface
public interface Load {
    /**
     * A table, and what is written to it.
     *
     * @param table in SQL, quoted
     * @param columns in SQL, quoted; one for each field
     * @param keys the fields by which a row replaces an earlier one; none for a plain insert
     */
    record Target(String table, List<String> columns, Schema fields, List<Integer> keys) {
        String columnList() {
            return String.join(", ", columns);
        }

        /** The start of an insert, and the marks of this many rows. */
        String insert(int rows) {
            String marks = "(" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
            return "insert into " + table + " (" + columnList() + ") values "
                    + String.join(", ", Collections.nCopies(rows, marks));
        }

        /** The fields that an upsert changes. */
        List<Integer> others() {
            return IntStream.range(0, columns.size())
                    .filter(field -> !keys.contains(field))
                    .boxed()
                    .toList();
        }
    }

    void write(List<Batch> rows) throws SQLException;
}
