package dev.tenon.builtin.db;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out the fields of a query's result. */
final class ResultFields {
    private static final int MOST_DIGITS = 1_000;
    private static final int SQLITE_SAMPLE_ROWS = 1_000;

    private ResultFields() {}

    /** Only within the session's {@code run}. Servers describe the query without running it. */
    static Schema of(Session session, SqlText query) throws SQLException {
        PreparedStatement statement = session.prepare(query.sql());
        ResultSetMetaData result = statement.getMetaData();
        if (result == null || result.getColumnCount() == 0) {
            throw new SQLException("it gives no rows; a query is needed");
        }
        List<String> names = SqlValues.labels(result);
        if (session.database().isSqlite()) {
            return Schema.of("Result", sqliteFields(statement, query, names));
        }
        List<Field> fields = new ArrayList<>();
        for (int column = 1; column <= names.size(); column++) {
            fields.add(field(names.get(column - 1), result, column));
        }
        return Schema.of("Result", fields);
    }

    private static Field field(String name, ResultSetMetaData result, int column) throws SQLException {
        return switch (SqlValues.typeOf(result, column)) {
            case Types.TINYINT, Types.SMALLINT -> Field.of(name, FieldType.INTEGER);
            case Types.INTEGER -> Field.of(name, result.isSigned(column) ? FieldType.INTEGER : FieldType.LONG);
            case Types.BIGINT -> Field.of(name, FieldType.LONG);
            case Types.NUMERIC, Types.DECIMAL -> decimal(name, result.getPrecision(column), result.getScale(column));
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Field.of(name, FieldType.NUMBER);
            case Types.BOOLEAN, Types.BIT -> Field.of(name, FieldType.BOOLEAN);
            case Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Field.of(name, FieldType.DATE);
            case Types.TIME -> Field.of(name, FieldType.TIME);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Field.of(name, FieldType.BYTE);
            default -> Field.of(name, FieldType.STRING);
        };
    }

    /** Firebird and SQLite store more digits than a column declares, so the length is at least what a long holds. */
    private static Field decimal(String name, int precision, int scale) {
        return precision < 1 || precision > MOST_DIGITS || scale < 0 || scale > precision
                ? Field.anyDecimal(name)
                : Field.decimal(name, Math.max(precision, Field.LONG_DIGITS), scale);
    }

    /** SQLite knows the declared types of columns, but those of expressions only by their values. */
    private static List<Field> sqliteFields(PreparedStatement statement, SqlText query, List<String> names)
            throws SQLException {
        List<@Nullable Field> fields = new ArrayList<>();
        List<Set<Class<?>>> seen = new ArrayList<>();
        ResultSetMetaData result = statement.getMetaData();
        for (int column = 1; column <= names.size(); column++) {
            fields.add(sqliteField(
                    names.get(column - 1),
                    result.getColumnTypeName(column),
                    result.getPrecision(column),
                    result.getScale(column)));
            seen.add(new HashSet<>());
        }
        if (fields.contains(null)) {
            SqlValues.bind(statement, new Object[query.parameters().size()], true);
            try (ResultSet rows = statement.executeQuery()) {
                for (int row = 0; row < SQLITE_SAMPLE_ROWS && rows.next(); row++) {
                    for (int i = 0; i < names.size(); i++) {
                        Optional.ofNullable(rows.getObject(i + 1))
                                .map(Object::getClass)
                                .ifPresent(seen.get(i)::add);
                    }
                }
            }
        }
        return IntStream.range(0, names.size())
                .mapToObj(i -> requireNonNullElse(fields.get(i), byValues(names.get(i), seen.get(i))))
                .toList();
    }

    /** Null for an expression, which the driver calls NUMERIC. */
    private static @Nullable Field sqliteField(String name, String declared, int precision, int scale) {
        String type = declared.toUpperCase(Locale.ROOT);
        if (type.startsWith("DEC") || type.equals("NUMERIC")) {
            return precision > 0 || type.startsWith("DEC") ? decimal(name, precision, scale) : null;
        }
        return Field.of(
                name,
                type.contains("BOOL")
                        ? FieldType.BOOLEAN
                        : type.contains("INT")
                                ? FieldType.LONG
                                : type.contains("DATE") || type.contains("STAMP")
                                        ? FieldType.DATE
                                        : type.equals("TIME")
                                                ? FieldType.TIME
                                                : type.matches("REAL|FLOA.*|DOUB.*")
                                                        ? FieldType.NUMBER
                                                        : type.equals("BLOB") ? FieldType.BYTE : FieldType.STRING);
    }

    private static Field byValues(String name, Set<Class<?>> seen) {
        if (seen.isEmpty() || seen.contains(String.class)) {
            return Field.of(name, FieldType.STRING);
        }
        return seen.contains(byte[].class)
                ? Field.of(name, FieldType.BYTE)
                : seen.contains(Double.class) ? Field.anyDecimal(name) : Field.of(name, FieldType.LONG);
    }
}
