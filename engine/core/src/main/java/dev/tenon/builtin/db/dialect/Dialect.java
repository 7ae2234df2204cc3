package dev.tenon.builtin.db.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.builtin.db.sql.SqlScript;
import dev.tenon.builtin.db.sql.SqlSyntax;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.data.Dates;
import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How Tenon talks to a database. This class does what JDBC and the SQL standard say, and serves any driver from a jar.
 * Its subclasses hold what differs for the databases that Tenon is tested with. All are stateless.
 */
public class Dialect {
    static final int CONNECT_SECONDS = 10;
    static final int FETCH_ROWS = 2048;
    private static final int MOST_DIGITS = 1_000;

    /** Reads one column of the current row, as a boxed value of any type that a {@code Converter} takes. */
    @FunctionalInterface
    public interface ColumnReader {
        @Nullable
        Object read(ResultSet result, int column) throws SQLException;
    }

    /** What a statement such as {@code create table} does to the transaction around it. */
    public enum StructureChanges {
        /** It is part of the transaction, like any other. */
        ROLL_BACK,
        /** It can be rolled back, but must be committed before the new structure can be used. */
        NEED_COMMIT,
        /** It commits the transaction, and cannot be undone. */
        COMMIT
    }

    Dialect() {}

    public static Dialect of(String url) {
        return switch (url.replaceFirst("(?s)^jdbc:(\\w+).*", "$1")) {
            case "postgresql" -> new Postgres();
            case "sqlite" -> new Sqlite();
            case "firebird", "firebirdsql" -> new Firebird();
            case "mariadb", "mysql" -> new MariaDb();
            default -> new Dialect();
        };
    }

    /** The class of the driver that comes with Tenon; empty if there is none. */
    public String driverClass() {
        return "";
    }

    /** The URL that the included driver takes for the user's. */
    public String forIncludedDriver(String url) {
        return url;
    }

    /** Whether the included driver gets its sockets from the factory that its properties name. */
    public boolean takesSocketFactory() {
        return false;
    }

    /** Options of the driver that the URL may overrule. */
    public Map<String, String> defaults(String url) {
        return Map.of();
    }

    /** Options of the driver on which right results depend. They are taken out of the URL. */
    public Map<String, String> essentials(boolean readOnly) {
        return Map.of();
    }

    /** Sets up a new connection, before its first transaction. */
    public void begin(Connection connection, boolean readOnly, Duration timeout) throws SQLException {
        try {
            connection.setReadOnly(readOnly);
        } catch (SQLException unsupported) {
            // Some drivers cannot. What such a connection changes is still rolled back, and it serves no preview.
        }
    }

    /** Called once, before a transaction that will write has read anything. */
    public void beforeFirstChange(OpenConnection open) throws SQLException {}

    /** Why it is not certain that this query leaves the database as it is; empty if it is. */
    public Optional<String> previewHazard(OpenConnection open, SqlText query) throws SQLException {
        return Optional.of("Tenon does not know whether this driver keeps a connection read-only");
    }

    static Optional<String> unlessOneQuery(SqlText query) {
        return query.isOneQuery() ? Optional.empty() : Optional.of("it is not a single, plain query");
    }

    /** Ends what the connection is doing beside its statements. Any thread. */
    public void interrupt(Connection connection, boolean readOnly) throws SQLException {}

    SqlSyntax syntax() {
        return SqlSyntax.STANDARD;
    }

    /** @param named whether {@code $name} is a parameter */
    public final SqlText parse(String statement, boolean named) {
        return SqlText.parse(statement, syntax(), named);
    }

    public final List<SqlScript.Statement> split(String script) {
        return SqlScript.split(script, syntax());
    }

    public String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public final String quote(TableName table) {
        return (table.schema().isEmpty() ? "" : quote(table.schema()) + ".") + quote(table.name());
    }

    /** The user's tables and views. One that is found without its schema is listed with it too. */
    public List<TableName> tables(OpenConnection open) throws SQLException {
        List<TableName> tables = new ArrayList<>();
        String current = open.connection().getSchema();
        try (ResultSet rows = open.connection()
                .getMetaData()
                .getTables(null, null, "%", new String[] {"TABLE", "BASE TABLE", "VIEW"})) {
            while (rows.next()) {
                String schema = requireNonNullElse(rows.getString("TABLE_SCHEM"), "");
                tables.add(new TableName(schema, rows.getString("TABLE_NAME")));
                if (!schema.isEmpty() && (current == null || schema.equals(current))) {
                    tables.add(new TableName("", rows.getString("TABLE_NAME")));
                }
            }
        }
        return tables;
    }

    /** The schemas in which a new table can be made by writing {@code schema.name}. */
    public List<String> schemas(OpenConnection open) throws SQLException {
        List<String> schemas = new ArrayList<>();
        try (ResultSet rows = open.connection().getMetaData().getSchemas()) {
            while (rows.next()) {
                schemas.add(rows.getString("TABLE_SCHEM"));
            }
        }
        return schemas;
    }

    /** Makes the driver fetch rows as they are needed. */
    public void stream(PreparedStatement query) throws SQLException {
        query.setFetchSize(FETCH_ROWS);
    }

    /** The type under the code that says how to read it. */
    SqlType corrected(SqlType type) {
        return type;
    }

    /** The fields of a query's result. Servers describe a query without running it. */
    public List<Field> fields(OpenConnection open, SqlText query, ResultSetMetaData result, List<String> names)
            throws SQLException {
        List<Field> fields = new ArrayList<>();
        for (int column = 1; column <= names.size(); column++) {
            fields.add(field(names.get(column - 1), SqlType.of(result, column)));
        }
        return fields;
    }

    public Field field(String name, SqlType described) {
        SqlType type = corrected(described);
        return switch (type.code()) {
            case Types.TINYINT, Types.SMALLINT -> Field.of(name, FieldType.INTEGER);
            case Types.INTEGER -> Field.of(name, type.signed() ? FieldType.INTEGER : FieldType.LONG);
            case Types.BIGINT -> Field.of(name, FieldType.LONG);
            case Types.NUMERIC, Types.DECIMAL -> decimal(name, type);
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Field.of(name, FieldType.NUMBER);
            case Types.BOOLEAN, Types.BIT -> Field.of(name, FieldType.BOOLEAN);
            case Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Field.of(name, FieldType.DATE);
            case Types.TIME -> Field.of(name, FieldType.TIME);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Field.of(name, FieldType.BYTE);
            default -> Field.of(name, FieldType.STRING);
        };
    }

    /** Firebird and SQLite store more digits than a column declares, so the length is at least what a long holds. */
    static Field decimal(String name, SqlType type) {
        return type.precision() < 1
                        || type.precision() > MOST_DIGITS
                        || type.scale() < 0
                        || type.scale() > type.precision()
                ? Field.anyDecimal(name)
                : Field.decimal(name, Math.max(type.precision(), Field.LONG_DIGITS), type.scale());
    }

    /**
     * Dates go as {@code java.time} values, so that the machine's time zone never touches them.
     *
     * @param wanted the field that the values are for
     */
    public ColumnReader reader(SqlType described, Field wanted) {
        return switch (corrected(described).code()) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> ResultSet::getLong;
            case Types.NUMERIC, Types.DECIMAL -> ResultSet::getBigDecimal;
            case Types.REAL -> (result, column) -> Double.valueOf(Float.toString(result.getFloat(column)));
            case Types.FLOAT, Types.DOUBLE ->
                (result, column) -> result.getObject(column) instanceof Float single
                        ? Double.valueOf(single.toString())
                        : (Double) result.getDouble(column);
            case Types.BOOLEAN, Types.BIT -> ResultSet::getBoolean;
            case Types.DATE ->
                (result, column) -> Optional.ofNullable(result.getObject(column, LocalDate.class))
                        .map(LocalDate::atStartOfDay)
                        .orElse(null);
            case Types.TIMESTAMP -> (result, column) -> result.getObject(column, LocalDateTime.class);
            case Types.TIMESTAMP_WITH_TIMEZONE ->
                (result, column) -> Optional.ofNullable(result.getObject(column, OffsetDateTime.class))
                        .map(instant ->
                                instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime())
                        .orElse(null);
            case Types.TIME -> (result, column) -> result.getObject(column, LocalTime.class);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> ResultSet::getBytes;
            default -> ResultSet::getString;
        };
    }

    /** @param fields those whose values the parameters get */
    public Prepared prepare(OpenConnection open, SqlText statement, List<Field> fields) throws SQLException {
        PreparedStatement prepared = open.prepare(statement.sql());
        return values -> bind(prepared, values);
    }

    final PreparedStatement bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value == null) {
                statement.setNull(i + 1, Types.NULL);
            } else {
                statement.setObject(
                        i + 1,
                        value instanceof LocalDateTime date
                                        && date.toLocalTime().equals(LocalTime.MIDNIGHT)
                                ? date.toLocalDate()
                                : value);
            }
        }
        return statement;
    }

    /** @param source the field whose values go into the column */
    public Capacity capacity(SqlType described, Field source) {
        SqlType type = corrected(described);
        Field field = field("", described);
        Capacity plain = Capacity.of(field, type.name());
        return switch (type.code()) {
            case Types.SMALLINT -> whole(plain, Short.SIZE, type.signed());
            case Types.INTEGER -> whole(plain, Integer.SIZE, type.signed());
            case Types.BIGINT -> whole(plain, Long.SIZE, true);
            case Types.NUMERIC, Types.DECIMAL -> {
                BigDecimal most = BigDecimal.TEN
                        .pow(Math.min(MOST_DIGITS, Math.max(0, type.precision())))
                        .subtract(BigDecimal.ONE)
                        .movePointLeft(type.scale());
                yield field.scale() == Field.ANY_SCALE
                        ? plain
                        : Capacity.of(field, type.name() + "(" + type.precision() + "," + type.scale() + ")")
                                .between(most.negate(), most);
            }
            case Types.CHAR, Types.VARCHAR ->
                type.name().contains("char") && type.precision() > 0 && type.precision() < Integer.MAX_VALUE
                        ? Capacity.of(field, type.name() + "(" + type.precision() + ")")
                                .upTo(type.precision())
                        : plain;
            case Types.DATE -> plain.inTicksOf(Dates.MICROS_PER_DAY);
            case Types.TIME, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> {
                int decimals = decimalsOfSeconds(type);
                yield decimals >= 6
                        ? plain
                        : Capacity.of(field, type.name() + " with " + decimals + " decimals of a second")
                                .inTicksOf(Decimals.powerOfTen(6 - decimals));
            }
            default -> plain;
        };
    }

    /** Drivers differ in what they call the scale of a time, so only a known database's is trusted. */
    int decimalsOfSeconds(SqlType type) {
        return 6;
    }

    static Capacity whole(Capacity capacity, int bits, boolean signed) {
        BigDecimal range = BigDecimal.valueOf(2).pow(signed ? bits - 1 : bits);
        return capacity.between(signed ? range.negate() : BigDecimal.ZERO, range.subtract(BigDecimal.ONE));
    }

    /** The fastest way into a table. */
    public Load load(OpenConnection open, Load.Target target) throws SQLException {
        Load insert = insert(open, target);
        return target.keys().isEmpty() ? insert : new UpdateThenInsert(this, open, target, insert);
    }

    Load insert(OpenConnection open, Load.Target target) throws SQLException {
        return new BatchLoad(
                prepare(open, parse(target.insert(1), false), target.fields().fields()), target.fields());
    }

    /** Whether a failure is about one row's values, and not about the statement or the connection. */
    public boolean isRefusal(SQLException e) {
        // The standard's classes: data, constraints, triggered changes, and a view's check option.
        return requireNonNullElse(e.getSQLState(), "").matches("(?:22|23|27|44).*");
    }

    /** What the database said, on one line. */
    public String reason(SQLException e) {
        return String.valueOf(e.getMessage()).strip().replaceAll("\\s*\\n\\s*", "; ");
    }

    /** Whether a rollback undoes changes to this table, which is given as in SQL. */
    public boolean canRollBack(OpenConnection open, String table) throws SQLException {
        return true;
    }

    public StructureChanges structureChanges() {
        return StructureChanges.COMMIT;
    }

    /** The statement that makes a table for these fields. */
    public final String createTable(OpenConnection open, TableName table, Schema fields, List<Integer> keys)
            throws SQLException {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            parts.add(quote(fields.field(i).name()) + " " + columnType(open, fields, i, keys)
                    + (keys.contains(i) ? " not null" : ""));
        }
        if (!keys.isEmpty()) {
            parts.add(keys.stream()
                    .map(key -> quote(fields.field(key).name()))
                    .collect(Collectors.joining(", ", "primary key (", ")")));
        }
        return "create table " + quote(table) + " (" + String.join(", ", parts) + ")";
    }

    String columnType(OpenConnection open, Schema fields, int index, List<Integer> keys) throws SQLException {
        Field field = fields.field(index);
        return switch (field.type()) {
            case STRING -> "varchar(4000)";
            case INTEGER -> "integer";
            case LONG -> "bigint";
            case NUMBER -> "double precision";
            case DECIMAL ->
                field.scale() == Field.ANY_SCALE
                        ? "decimal(38,10)"
                        : "decimal(" + field.length() + "," + field.scale() + ")";
            case BOOLEAN -> "boolean";
            case DATE -> Dates.holdsOnlyDays(field) ? "date" : "timestamp";
            case TIME -> "time";
            case BYTE -> "blob";
        };
    }
}
