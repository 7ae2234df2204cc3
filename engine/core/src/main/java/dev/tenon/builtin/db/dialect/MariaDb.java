package dev.tenon.builtin.db.dialect;

import dev.tenon.builtin.db.sql.SqlSyntax;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.data.Batch;
import dev.tenon.data.Dates;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL, through MariaDB's driver or MySQL's own from a jar. Sessions run in UTC, and in strict mode. */
final class MariaDb extends Dialect {
    private static final int ROWS_IN_STATEMENT = 500;
    private static final int MOST_PARAMETERS = 60_000;
    private static final int BYTES_IN_STATEMENT = 1 << 20;
    private static final int CHARACTERS_IN_KEY = 760;

    /** Error codes without a fitting SQL state: a value cut, no default, a wrong value, a trigger's signal, and MySQL's checks. */
    private static final Set<Integer> REFUSALS = Set.of(1265, 1364, 1366, 1644, 3819);

    @Override
    public String driverClass() {
        // Without this the driver prints each failure, which Tenon reports in its own words.
        System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
        return "org.mariadb.jdbc.Driver";
    }

    @Override
    public String forIncludedDriver(String url) {
        return url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    }

    /** MySQL 8 lets nobody log in without TLS who does not fetch its public key. */
    @Override
    public Map<String, String> defaults(String url) {
        return Map.of("connectTimeout", String.valueOf(CONNECT_SECONDS * 1000), "allowPublicKeyRetrieval", "true");
    }

    /**
     * A tinyint(1) can hold 2, so it is no boolean. Statements that the server prepares keep every digit of a float, and
     * are described without being run. An update must count the rows that it finds, and a batch run row by row.
     */
    @Override
    public Map<String, String> essentials(boolean readOnly) {
        return Map.of(
                "tinyInt1isBit", "false",
                "yearIsDateType", "false",
                "useServerPrepStmts", "true",
                "useAffectedRows", "false",
                "useBulkStmts", "false",
                "useBulkStmtsForInserts", "false",
                "rewriteBatchedStatements", "false",
                "allowMultiQueries", "false",
                "allowLocalInfile", "false",
                "preserveInstants", "false");
    }

    /** The driver's own {@code setReadOnly} tells the server nothing. */
    @Override
    public void begin(Connection connection, boolean readOnly, Duration timeout) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // A reader may pause for long while the nodes after it are busy, and the server would hang up after a
            // minute.
            statement.execute("set time_zone = '+00:00', net_write_timeout = 86400,"
                    + " sql_mode = concat_ws(',', nullif(@@sql_mode, ''), 'STRICT_ALL_TABLES')");
            if (readOnly) {
                statement.execute("set session transaction read only");
            }
        }
    }

    @Override
    public Optional<String> previewHazard(OpenConnection open, SqlText query) {
        return unlessOneQuery(query)
                .or(() -> query.has("into", "outfile") || query.has("into", "dumpfile")
                        ? Optional.of("it writes a file")
                        : Optional.empty());
    }

    /** Closing a connection in good order would first read the rest of its result. */
    @Override
    public void interrupt(Connection connection, boolean readOnly) throws SQLException {
        if (readOnly) {
            connection.abort(Runnable::run);
        }
    }

    @Override
    SqlSyntax syntax() {
        return SqlSyntax.MARIADB;
    }

    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public List<TableName> tables(OpenConnection open) throws SQLException {
        return open
                .texts(
                        "select table_schema, table_name from information_schema.tables"
                                + " where table_schema not in ('mysql', 'sys', 'information_schema', 'performance_schema')"
                                + " union all select '', table_name from information_schema.tables where table_schema = database()")
                .stream()
                .map(row -> new TableName(row.get(0), row.get(1)))
                .toList();
    }

    @Override
    public List<String> schemas(OpenConnection open) throws SQLException {
        return open.texts("select schema_name from information_schema.schemata").stream()
                .map(row -> row.get(0))
                .toList();
    }

    /** MySQL's own driver holds the whole result unless it is given this one fetch size. */
    @Override
    public void stream(PreparedStatement query) throws SQLException {
        query.setFetchSize(
                query.getConnection().getMetaData().getDriverName().startsWith("MySQL")
                        ? Integer.MIN_VALUE
                        : FETCH_ROWS);
    }

    @Override
    SqlType corrected(SqlType type) {
        if (type.name().equals("bit")) {
            return type.precision() <= 1
                    ? type.readAs(Types.BOOLEAN)
                    : type.precision() < Long.SIZE
                            ? type.readAs(Types.BIGINT)
                            : new SqlType(Types.DECIMAL, type.name(), 20, 0, false);
        }
        if (type.name().equals("bigint unsigned")) {
            return new SqlType(Types.DECIMAL, type.name(), 20, 0, false);
        }
        return type.name().equals("year") ? type.readAs(Types.SMALLINT) : type;
    }

    /** A time can be a duration, and a date can be all zeros. As text, a field takes or refuses them by its type. */
    @Override
    public ColumnReader reader(SqlType type, Field wanted) {
        ColumnReader usual = super.reader(type, wanted);
        if (type.name().equals("bit") && type.precision() > 1) {
            return (result, column) -> Optional.ofNullable(result.getBytes(column))
                    .map(bits -> new BigDecimal(new BigInteger(1, bits)))
                    .orElse(null);
        }
        return switch (corrected(type).code()) {
            case Types.TIME ->
                (result, column) -> {
                    String text = result.getString(column);
                    return text == null || !text.matches("(?:[01]\\d|2[0-3]):.*") ? text : LocalTime.parse(text);
                };
            case Types.DATE, Types.TIMESTAMP -> (result, column) -> dateOrText(result, column, usual);
            default -> usual;
        };
    }

    private static @Nullable Object dateOrText(ResultSet result, int column, ColumnReader usual) throws SQLException {
        try {
            Object date = usual.read(result, column);
            return date != null ? date : result.getString(column);
        } catch (DateTimeException | SQLDataException partlyZero) {
            throw new TenonException("it is a date with a month or day of zero; convert it in the query", partlyZero);
        }
    }

    @Override
    public Capacity capacity(SqlType type, Field source) {
        Capacity capacity = super.capacity(type, source);
        return source.type() == FieldType.NUMBER
                ? capacity.lacking(value -> value instanceof Double binary && !Double.isFinite(binary))
                : capacity;
    }

    @Override
    int decimalsOfSeconds(SqlType type) {
        return type.scale();
    }

    /** Statements of many rows are the fast way in. LOAD DATA LOCAL would turn every refusal into a mere warning. */
    @Override
    Load insert(OpenConnection open, Load.Target target) throws SQLException {
        Load single = super.insert(open, target);
        int width = target.columns().size();
        int group = Math.max(1, Math.min(ROWS_IN_STATEMENT, MOST_PARAMETERS / width));
        PreparedStatement many = open.prepare(target.insert(group));
        return rows -> {
            for (Batch batch : rows) {
                int from = 0;
                boolean narrow = batch.bytesHeld() / batch.size() * group < BYTES_IN_STATEMENT;
                for (; narrow && from + group <= batch.size(); from += group) {
                    @Nullable Object[] values = new Object[group * width];
                    for (int row = 0; row < group; row++) {
                        System.arraycopy(
                                BatchLoad.values(target.fields(), batch, from + row), 0, values, row * width, width);
                    }
                    bind(many, values).executeUpdate();
                }
                single.write(List.of(batch.slice(from, batch.size())));
            }
        };
    }

    @Override
    public boolean isRefusal(SQLException e) {
        return super.isRefusal(e) || REFUSALS.contains(e.getErrorCode());
    }

    /** The row within a statement means nothing to the user. */
    @Override
    public String reason(SQLException e) {
        return super.reason(e).replaceFirst("^\\(conn=\\d+\\) ", "").replaceFirst(" at row \\d+$", "");
    }

    @Override
    public boolean canRollBack(OpenConnection open, String table) throws SQLException {
        return open.texts("show create table " + table).stream()
                .noneMatch(row ->
                        row.get(1).matches("(?is).*\\n\\) ENGINE=(?:MyISAM|Aria|MEMORY|CSV|ARCHIVE|MRG_MyISAM)\\b.*"));
    }

    /** Texts compare exactly, as in Tenon and the other databases. A bit(1) reads back as a boolean, which a tinyint(1) does not. */
    @Override
    String columnType(OpenConnection open, Schema fields, int index, List<Integer> keys) throws SQLException {
        Field field = fields.field(index);
        String keyLength = "(" + CHARACTERS_IN_KEY / Math.max(1, keys.size()) + ")";
        boolean mariaDb =
                open.connection().getMetaData().getDatabaseProductVersion().contains("MariaDB");
        return switch (field.type()) {
            case STRING ->
                (keys.contains(index) ? "varchar" + keyLength : "longtext") + " character set utf8mb4 collate "
                        + (mariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin");
            case BYTE -> keys.contains(index) ? "varbinary" + keyLength : "longblob";
            case BOOLEAN -> "bit(1)";
            case DATE -> Dates.holdsOnlyDays(field) ? "date" : "datetime(6)";
            case TIME -> "time(6)";
            case DECIMAL ->
                field.scale() == Field.ANY_SCALE
                        ? "decimal(65,20)"
                        : "decimal(" + Math.min(65, field.length()) + "," + Math.min(30, field.scale()) + ")";
            default -> super.columnType(open, fields, index, keys);
        };
    }
}
