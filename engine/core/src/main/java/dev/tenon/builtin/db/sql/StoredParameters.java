package dev.tenon.builtin.db.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The parameters that an {@code insert} or {@code update} stores as they are, and the columns that get them.
 *
 * @param table as the statement writes it
 * @param columns by parameter, counted from 0, for a statement that names its columns
 * @param places by parameter, the column's position in the table, for an insert that does not
 */
public record StoredParameters(String table, Map<Integer, String> columns, Map<Integer, Integer> places) {
    /** Empty for any other statement. */
    public static Optional<StoredParameters> of(SqlText statement) {
        int start = 1;
        while (start < 5
                && Set.of("or", "insert", "replace", "ignore", "abort", "fail", "rollback")
                        .contains(statement.key(start))) {
            start++;
        }
        boolean inserts =
                statement.key(start).equals("into") && !statement.verb().equals("merge");
        start += inserts ? 1 : 0;
        int end = statement.endOfName(start);
        if (end == start
                || !(inserts
                        || (statement.verb().equals("update")
                                && statement.key(end).equals("set")))) {
            return Optional.empty();
        }
        StoredParameters stored = new StoredParameters(statement.text(start, end), new TreeMap<>(), new TreeMap<>());
        if (inserts) {
            stored.readInsert(statement, end);
        } else {
            stored.readUpdate(statement);
        }
        return Optional.of(stored);
    }

    private void readInsert(SqlText statement, int afterTable) {
        List<String> names = new ArrayList<>();
        int at = afterTable;
        if (statement.key(at).equals("(")) {
            for (;
                    at + 1 < statement.size()
                            && !statement.key(at).equals(")")
                            && statement.token(at + 1).isName();
                    at += 2) {
                names.add(statement.token(at + 1).name());
            }
            at++;
        }
        if (!statement.key(at).equals("values") || !statement.key(at + 1).equals("(")) {
            return;
        }
        List<Integer> positions = statement.parameterPositions().boxed().toList();
        int place = 0;
        int depth = 1;
        for (at += 2; depth > 0 && at < statement.size(); at++) {
            String key = statement.key(at);
            boolean alone = depth == 1
                    && key.equals("?")
                    && Set.of("(", ",").contains(statement.key(at - 1))
                    && Set.of(")", ",").contains(statement.key(at + 1));
            if (alone && names.isEmpty()) {
                places.put(positions.indexOf(at), place);
            } else if (alone && place < names.size()) {
                columns.put(positions.indexOf(at), names.get(place));
            }
            depth += key.equals("(") ? 1 : key.equals(")") ? -1 : 0;
            place += depth == 1 && key.equals(",") ? 1 : 0;
        }
    }

    private void readUpdate(SqlText statement) {
        int[] positions = statement.parameterPositions().toArray();
        for (int parameter = 0; parameter < positions.length; parameter++) {
            int at = positions[parameter];
            if (statement.key(at - 1).equals("=")
                    && Set.of("set", ",").contains(statement.key(at - 3))
                    && statement.token(at - 2).isName()
                    && Set.of("", ",", "where", "from", "returning").contains(statement.key(at + 1))) {
                columns.put(parameter, statement.token(at - 2).name());
            }
        }
    }
}
