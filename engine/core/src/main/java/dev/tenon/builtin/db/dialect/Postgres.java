package dev.tenon.builtin.db.dialect;

import dev.tenon.builtin.db.sql.SqlSyntax;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** PostgreSQL. Sessions run in UTC, which is the zone of Tenon's dates where they meet a {@code timestamptz}. */
final class Postgres extends Dialect {
    private static final String USER_RELATIONS = " from pg_class c join pg_namespace n on n.oid = c.relnamespace"
            + " where c.relkind in ('r', 'p', 'f', 'v', 'm') and n.nspname !~ '^(pg_|information_schema$)'";

    /** Functions that change something although the transaction is read-only. */
    private static final Pattern UNBOUND_BY_TRANSACTION = Pattern.compile(
            "DBLINK.*|LO_(?:CREAT|CREATE|IMPORT|EXPORT|UNLINK|PUT|FROM_BYTEA|TRUNCATE)|LOWRITE|SET_CONFIG"
                    + "|PG_(?:TERMINATE_BACKEND|CANCEL_BACKEND|RELOAD_CONF|PROMOTE|STAT_RESET.*|.*_REPLICATION_SLOT|REPLICATION_SLOT_ADVANCE|LOGICAL_SLOT_GET.*)");

    @Override
    public String driverClass() {
        return "org.postgresql.Driver";
    }

    @Override
    public boolean takesSocketFactory() {
        return true;
    }

    @Override
    public Map<String, String> defaults(String url) {
        return Map.of(
                "loginTimeout",
                String.valueOf(CONNECT_SECONDS),
                "tcpKeepAlive",
                "true",
                "stringtype",
                "unspecified",
                "ApplicationName",
                "Tenon");
    }

    /**
     * Binary transfer, to which the driver turns after five executions, changes the text of arrays and of times with a
     * zone. Rewritten batches would make one statement of many, whose rows cannot see each other.
     */
    @Override
    public Map<String, String> essentials(boolean readOnly) {
        return Map.of(
                "binaryTransfer",
                "false",
                "binaryTransferEnable",
                "",
                "reWriteBatchedInserts",
                "false",
                "readOnlyMode",
                "transaction");
    }

    @Override
    public void begin(Connection connection, boolean readOnly, Duration timeout) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("set time zone 'UTC'");
        }
        connection.setReadOnly(readOnly);
    }

    @Override
    public Optional<String> previewHazard(OpenConnection open, SqlText query) {
        return unlessOneQuery(query)
                .or(() -> query.names().stream()
                        .filter(name -> UNBOUND_BY_TRANSACTION.matcher(name).matches())
                        .findFirst()
                        .map(name -> name.toLowerCase(Locale.ROOT) + " acts outside the read-only transaction"));
    }

    @Override
    public void interrupt(Connection connection, boolean readOnly) throws SQLException {
        if (!readOnly && PostgresCopy.isPossibleOn(connection)) {
            PostgresCopy.cancel(connection);
        }
    }

    @Override
    SqlSyntax syntax() {
        return SqlSyntax.POSTGRES;
    }

    @Override
    public List<TableName> tables(OpenConnection open) throws SQLException {
        return open
                .texts("select n.nspname, c.relname" + USER_RELATIONS + " union all select '', c.relname"
                        + USER_RELATIONS + " and pg_table_is_visible(c.oid)")
                .stream()
                .map(row -> new TableName(row.get(0), row.get(1)))
                .toList();
    }

    @Override
    SqlType corrected(SqlType type) {
        return switch (type.name()) {
            case "timestamptz" -> type.readAs(Types.TIMESTAMP_WITH_TIMEZONE);
            case "bool" -> type.readAs(Types.BOOLEAN);
            case "timetz", "money", "bit" -> type.readAs(Types.OTHER);
            default -> type;
        };
    }

    /** Values that Java has no form for are given as text, which a field takes or refuses by its type. */
    @Override
    public ColumnReader reader(SqlType type, Field wanted) {
        ColumnReader usual = super.reader(type, wanted);
        return switch (corrected(type).code()) {
            case Types.NUMERIC -> unless(text -> text.endsWith("N") || text.endsWith("y"), usual);
            case Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                unless(text -> text.endsWith("infinity"), usual);
            case Types.TIME -> unless(text -> text.startsWith("24"), usual);
            default -> usual;
        };
    }

    private static ColumnReader unless(Predicate<String> special, ColumnReader usual) {
        return (result, column) -> {
            String text = result.getString(column);
            return text == null || special.test(text) ? text : usual.read(result, column);
        };
    }

    @Override
    int decimalsOfSeconds(SqlType type) {
        return type.scale();
    }

    @Override
    public Load load(OpenConnection open, Load.Target target) throws SQLException {
        // COPY is refused by views and by row security, and passes rules by.
        boolean copies = PostgresCopy.isPossibleOn(open.connection())
                && !open.texts(
                                "select 1 from pg_class where oid = ?::regclass and relkind in ('r', 'p') and not relrowsecurity and not relhasrules",
                                target.table())
                        .isEmpty();
        if (!copies) {
            return super.load(open, target);
        }
        return target.keys().isEmpty() ? new PostgresCopy(open.connection(), target) : upsert(open, target);
    }

    /** Copies the rows into a temporary table, and takes the last of each key from there. */
    private Load upsert(OpenConnection open, Load.Target target) throws SQLException {
        String incoming = "pg_temp.tenon_" + UUID.randomUUID().toString().replace("-", "");
        open.execute("create table " + incoming + " as select " + target.columnList() + " from " + target.table()
                + " with no data");
        open.execute("alter table " + incoming + " add tenon_row bigint generated always as identity");
        Load copy = new PostgresCopy(
                open.connection(), new Load.Target(incoming, target.columns(), target.fields(), List.of()));
        String keys = each(target, target.keys(), "%s", ", ");
        String latest =
                "(select distinct on (" + keys + ") * from " + incoming + " order by " + keys + ", tenon_row desc) s";
        String sameKey = each(target, target.keys(), "t.%1$s = s.%1$s", " and ");
        return rows -> {
            open.execute("truncate " + incoming);
            copy.write(rows);
            if (!target.others().isEmpty()) {
                open.execute(
                        "update " + target.table() + " t set " + each(target, target.others(), "%1$s = s.%1$s", ", ")
                                + " from " + latest + " where " + sameKey);
            }
            open.execute(
                    "insert into " + target.table() + " (" + target.columnList() + ") overriding system value select "
                            + target.columnList() + " from " + latest + " where not exists (select 1 from "
                            + target.table() + " t where " + sameKey + ") order by tenon_row");
        };
    }

    private static String each(Load.Target target, List<Integer> fields, String pattern, String between) {
        return fields.stream()
                .map(field -> pattern.formatted(target.columns().get(field)))
                .collect(Collectors.joining(between));
    }

    /** P0001 is what a trigger raises, and 54000 a value too large for an index. */
    @Override
    public boolean isRefusal(SQLException e) {
        return super.isRefusal(e) || "P0001".equals(e.getSQLState()) || "54000".equals(e.getSQLState());
    }

    /** The line within a COPY means nothing to the user, but the column does. */
    @Override
    public String reason(SQLException e) {
        return super.reason(e)
                .replaceFirst("; Where: COPY [^;]*?, line \\d+(?:, (column [^:]*))?.*", "; $1")
                .replaceFirst("; $", "");
    }

    @Override
    public StructureChanges structureChanges() {
        return StructureChanges.ROLL_BACK;
    }

    @Override
    String columnType(OpenConnection open, Schema fields, int index, List<Integer> keys) throws SQLException {
        Field field = fields.field(index);
        return switch (field.type()) {
            case STRING -> "text";
            case BYTE -> "bytea";
            default -> field.scale() == Field.ANY_SCALE ? "numeric" : super.columnType(open, fields, index, keys);
        };
    }
}
