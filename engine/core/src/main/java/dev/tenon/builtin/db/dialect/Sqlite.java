package dev.tenon.builtin.db.dialect;

import dev.tenon.builtin.db.sql.ParameterUses;
import dev.tenon.builtin.db.sql.SqlSyntax;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** SQLite. Its values have types of their own, whatever a column declares, and it keeps dates as text. */
final class Sqlite extends Dialect {
    /** The digits of a decimal that survive in SQLite's binary numbers. */
    static final int DIGITS = 15;

    private static final int SAMPLE_ROWS = 1_000;
    private static final int SAMPLE_SECONDS = 5;

    /** Result codes: a text too long, a constraint, and a key that is no integer. */
    private static final Set<Integer> REFUSALS = Set.of(18, 19, 20);

    @Override
    public String driverClass() {
        return "org.sqlite.JDBC";
    }

    /** Mode 1 opens read-only and 2 for writing. Neither makes a file that is missing. */
    @Override
    public Map<String, String> essentials(boolean readOnly) {
        return Map.of("open_mode", readOnly ? "1" : "2");
    }

    @Override
    public void begin(Connection connection, boolean readOnly, Duration timeout) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // A wait for a lock cannot be cancelled, so it has to end by itself.
            statement.execute("pragma busy_timeout = "
                    + Math.min(Integer.MAX_VALUE, timeout.isZero() ? CONNECT_SECONDS * 1000L : timeout.toMillis() + 1));
            // Spilling takes a lock that a reader of the same file would hold against it.
            statement.execute(readOnly ? "pragma query_only = true" : "pragma cache_spill = false");
        }
    }

    /** A transaction that has read first may not wait for another's write lock, and would fail at once. */
    @Override
    public void beforeFirstChange(OpenConnection open) throws SQLException {
        open.execute("commit");
        open.execute("begin immediate");
    }

    @Override
    public Optional<String> previewHazard(OpenConnection open, SqlText query) {
        return unlessOneQuery(query);
    }

    @Override
    SqlSyntax syntax() {
        return SqlSyntax.SQLITE;
    }

    @Override
    public List<TableName> tables(OpenConnection open) throws SQLException {
        return open
                .texts(
                        "select name from sqlite_schema where type in ('table', 'view') and name not like 'sqlite!_%' escape '!'")
                .stream()
                .flatMap(row -> Stream.of(new TableName("", row.get(0)), new TableName("main", row.get(0))))
                .toList();
    }

    /** SQLite knows the declared types of columns, but those of expressions only by their values. */
    @Override
    public List<Field> fields(OpenConnection open, SqlText query, ResultSetMetaData result, List<String> names)
            throws SQLException {
        List<Field> fields = super.fields(open, query, result, names);
        List<Integer> computed = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            if (isComputed(SqlType.of(result, i + 1))) {
                computed.add(i);
            }
        }
        if (computed.isEmpty()) {
            return fields;
        }
        Map<Integer, Set<Class<?>>> seen = new HashMap<>();
        sample(open.prepare(query.sql()), computed, seen);
        if (!query.parameters().isEmpty()) {
            // Keys are not known yet, and null matches no row. So the query is run once more, as if every row matched.
            PreparedStatement relaxed = open.prepare(new ParameterUses(query).withoutComparisons());
            CompletableFuture<Boolean> ended =
                    new CompletableFuture<Boolean>().completeOnTimeout(false, SAMPLE_SECONDS, TimeUnit.SECONDS);
            CompletableFuture<Void> cancelled = ended.thenAccept(inTime -> cancelUnless(inTime, relaxed));
            try {
                sample(relaxed, computed, seen);
            } catch (SQLException tooSlow) {
                // What has been seen so far must do.
            }
            ended.complete(true);
            cancelled.join();
        }
        computed.forEach(i -> fields.set(i, byValues(names.get(i), seen.getOrDefault(i, Set.of()))));
        return fields;
    }

    /** Notes the classes of the first values in some columns, with null for each parameter. */
    private void sample(PreparedStatement query, List<Integer> columns, Map<Integer, Set<Class<?>>> seen)
            throws SQLException {
        try (ResultSet rows = bind(
                        query, new Object[query.getParameterMetaData().getParameterCount()])
                .executeQuery()) {
            for (int row = 0; row < SAMPLE_ROWS && rows.next(); row++) {
                for (int i : columns) {
                    Optional.ofNullable(rows.getObject(i + 1))
                            .ifPresent(value -> seen.computeIfAbsent(i, first -> new HashSet<>())
                                    .add(value.getClass()));
                }
            }
        }
    }

    private static void cancelUnless(boolean done, PreparedStatement query) {
        try {
            if (!done) {
                query.cancel();
            }
        } catch (SQLException closed) {
            // Then it runs no longer.
        }
    }

    /** The driver calls an expression, and a column without a type, NUMERIC. */
    private static boolean isComputed(SqlType type) {
        return type.name().equals("numeric") && type.precision() == 0;
    }

    private static Field byValues(String name, Set<Class<?>> seen) {
        Field text = Field.of(name, FieldType.STRING);
        if (seen.isEmpty()) {
            return new Doubt(Doubt.Kind.NO_SAMPLE, "").on(text);
        }
        if (seen.contains(String.class)) {
            return text;
        }
        return seen.contains(byte[].class)
                ? Field.of(name, FieldType.BYTE)
                : seen.contains(Double.class) ? Field.anyDecimal(name) : Field.of(name, FieldType.LONG);
    }

    @Override
    public Field field(String name, SqlType type) {
        String declared = type.name();
        if (declared.startsWith("dec") || declared.equals("numeric")) {
            return decimal(name, type);
        }
        return Field.of(
                name,
                Stream.of(
                                Map.entry(".*bool.*", FieldType.BOOLEAN),
                                Map.entry(".*int.*", FieldType.LONG),
                                Map.entry(".*(date|stamp).*", FieldType.DATE),
                                Map.entry("time", FieldType.TIME),
                                Map.entry("real|floa.*|doub.*", FieldType.NUMBER),
                                Map.entry("blob", FieldType.BYTE))
                        .filter(rule -> declared.matches(rule.getKey()))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(FieldType.STRING));
    }

    @Override
    public ColumnReader reader(SqlType type, Field wanted) {
        return (result, column) -> {
            Object value = result.getObject(column);
            return wanted.type() == FieldType.DECIMAL && value instanceof Double binary && Double.isFinite(binary)
                    ? BigDecimal.valueOf(binary).round(new MathContext(DIGITS)).stripTrailingZeros()
                    : value;
        };
    }

    @Override
    public Prepared prepare(OpenConnection open, SqlText statement, List<Field> fields) throws SQLException {
        SqliteParameters parameters = new SqliteParameters(statement, fields);
        PreparedStatement prepared = open.prepare(parameters.sql());
        return values -> bind(prepared, parameters.spell(values));
    }

    /** A column takes any value, but turns text that looks like a number into one unless its type names text or a blob. */
    @Override
    public Capacity capacity(SqlType type, Field source) {
        boolean text = !type.name().contains("int") && type.name().matches(".*(char|clob|text).*");
        Capacity capacity = Capacity.of(
                text && source.type() == FieldType.DECIMAL ? Field.of("", FieldType.STRING) : null, type.name());
        if (source.type() == FieldType.NUMBER) {
            return capacity.lacking(value -> value instanceof Double binary && binary.isNaN());
        }
        return source.type() == FieldType.DECIMAL && !text && !type.name().contains("blob") && !isComputed(type)
                ? capacity.lacking(value ->
                        value instanceof BigDecimal decimal && SqliteParameters.number(decimal) instanceof String)
                : capacity;
    }

    @Override
    public boolean isRefusal(SQLException e) {
        return REFUSALS.contains(e.getErrorCode());
    }

    /** The driver puts the code and its meaning before the database's own words. */
    @Override
    public String reason(SQLException e) {
        return super.reason(e).replaceFirst("^\\[SQLITE_(?:CONSTRAINT\\w*|ERROR)] [^(]*\\((.*)\\)$", "$1");
    }

    @Override
    public StructureChanges structureChanges() {
        return StructureChanges.ROLL_BACK;
    }

    /** The word blob in a type keeps SQLite from rounding a decimal of more digits than its numbers have. */
    @Override
    String columnType(OpenConnection open, Schema fields, int index, List<Integer> keys) throws SQLException {
        Field field = fields.field(index);
        if (field.type() == FieldType.DECIMAL && (field.scale() == Field.ANY_SCALE || field.length() > DIGITS)) {
            return "decimal_blob"
                    + (field.scale() == Field.ANY_SCALE ? "" : "(" + field.length() + "," + field.scale() + ")");
        }
        return field.type() == FieldType.STRING ? "text" : super.columnType(open, fields, index, keys);
    }
}
