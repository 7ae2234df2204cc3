package dev.tenon.builtin.db;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.db.dialect.Dialect;
import dev.tenon.builtin.db.dialect.SqlType;
import dev.tenon.builtin.db.dialect.TableName;
import dev.tenon.component.spi.Databases;
import dev.tenon.data.Names;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds tables by the names that users write, and their columns. Only within the session's {@code run}. */
final class Tables {
    /** A column with its type. */
    record Column(String name, SqlType type) {}

    /** Each table costs a round trip. */
    private static final int MOST_DESCRIBED = 500;

    private final Session session;
    private final List<TableName> all;

    Tables(Session session) throws SQLException {
        this.session = session;
        this.all = session.dialect().tables(session);
    }

    /** The tables with their columns, for the designer. */
    List<Databases.Table> described() throws SQLException {
        Dialect dialect = session.dialect();
        List<Databases.Table> described = new ArrayList<>();
        for (TableName table : listed()) {
            List<Column> columns = List.of();
            try {
                columns = described.size() < MOST_DESCRIBED ? columns(session, dialect.quote(table)) : columns;
            } catch (SQLException forbidden) {
                session.connection().rollback();
            }
            described.add(new Databases.Table(
                    table.toString(),
                    dialect.quote(table),
                    columns.stream()
                            .map(column ->
                                    new Databases.Column(column.name, dialect.quote(column.name), column.type.name()))
                            .toList()));
        }
        return described;
    }

    /** Each table once, under the shortest name that finds it, in alphabetical order. */
    private List<TableName> listed() {
        Set<String> bare = all.stream()
                .filter(table -> table.schema().isEmpty())
                .map(TableName::name)
                .collect(Collectors.toSet());
        Map<String, Long> schemasByName = all.stream()
                .filter(table -> !table.schema().isEmpty())
                .collect(Collectors.groupingBy(TableName::name, Collectors.counting()));
        return all.stream()
                .filter(table -> table.schema().isEmpty()
                        || !bare.contains(table.name())
                        || schemasByName.getOrDefault(table.name(), 0L) > 1)
                .sorted(Comparator.comparing(
                                (TableName table) -> !table.schema().isEmpty())
                        .thenComparing(TableName::toString, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    /** The table of exactly this name, else the only one that has it in another letter case. */
    Optional<TableName> find(String written) {
        List<TableName> alike = all.stream()
                .filter(table -> table.toString().equalsIgnoreCase(written))
                .toList();
        Optional<TableName> exact =
                alike.stream().filter(table -> table.toString().equals(written)).findFirst();
        if (exact.isEmpty() && alike.size() > 1) {
            throw new TenonException("the table " + Values.quoted(written) + " may be " + alike.get(0) + " or "
                    + alike.get(1) + "; write it as one of those");
        }
        return exact.or(() -> alike.stream().findFirst());
    }

    /** The name for a new table. What stands before a dot is a schema if there is one of that name. */
    TableName newName(String written) throws SQLException {
        String prefix = written.replaceFirst("(?s)\\..*", "");
        if (prefix.equals(written)
                || session.dialect().schemas(session).stream().noneMatch(prefix::equals)) {
            return new TableName("", written);
        }
        return new TableName(prefix, written.substring(prefix.length() + 1));
    }

    String didYouMean(String written) {
        return Names.didYouMean(
                written, listed().stream().map(TableName::toString).toList());
    }

    /** @param table as in SQL */
    static List<Column> columns(Session session, String table) throws SQLException {
        List<Column> columns = new ArrayList<>();
        try (PreparedStatement query =
                session.connection().prepareStatement("select * from " + table + " where 1 = 0")) {
            ResultSetMetaData result = requireNonNull(query.getMetaData());
            for (int column = 1; column <= result.getColumnCount(); column++) {
                columns.add(new Column(result.getColumnLabel(column), SqlType.of(result, column)));
            }
        }
        return columns;
    }
}
