package dev.tenon.builtin.db.dialect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tenon.builtin.db.sql.SqlSyntax;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Firebird. It gives each parameter the type of what it meets, and the driver cuts a value to that type. */
final class Firebird extends Dialect {
    private static final int DECIMALS_OF_SECONDS = 4;

    /** A row has at most 64 KB, a column 32 KB and an index entry about 1 KB, at four bytes a character. */
    private static final int CHARACTERS_IN_ROW = 15_000;

    private static final int CHARACTERS_IN_COLUMN = 8_000;
    private static final int CHARACTERS_IN_KEY = 240;

    /** Error codes: a domain's check or a null, and an exception that a trigger raised. */
    private static final Set<Integer> REFUSALS = Set.of(335544347, 335544517);

    /** What uses what, apart from triggers, and whether that is a sequence. A computed column stands for its table or view. */
    private static final String DEPENDENCIES = """
            select upper(trim(coalesce(f.rdb$relation_name, d.rdb$dependent_name))), upper(trim(d.rdb$depended_on_name)),
              iif(d.rdb$depended_on_type = 14, 'sequence', null)
            from rdb$dependencies d left join rdb$relation_fields f on f.rdb$field_source = d.rdb$dependent_name
            where d.rdb$dependent_type <> 2""";

    @Override
    public String driverClass() {
        return "org.firebirdsql.jdbc.FBDriver";
    }

    @Override
    public boolean takesSocketFactory() {
        return true;
    }

    @Override
    public Map<String, String> defaults(String url) {
        Map<String, String> defaults =
                new HashMap<>(Map.of("connectTimeout", String.valueOf(CONNECT_SECONDS), "sessionTimeZone", "GMT"));
        if (!url.matches("(?i).*[?&;](encoding|charSet|lc_ctype)=.*")) {
            defaults.put("encoding", "UTF8");
        }
        return defaults;
    }

    @Override
    public void begin(Connection connection, boolean readOnly, Duration timeout) throws SQLException {
        connection.setReadOnly(readOnly);
    }

    /** Sequences stand outside transactions, so even a read-only one moves them on. */
    @Override
    public Optional<String> previewHazard(OpenConnection open, SqlText query) throws SQLException {
        List<List<String>> dependencies = open.texts(DEPENDENCIES);
        Set<String> used = new HashSet<>(query.names());
        for (int known = 0; known < used.size(); ) {
            known = used.size();
            dependencies.stream().filter(row -> used.contains(row.get(0))).forEach(row -> used.add(row.get(1)));
        }
        boolean counts = used.contains("GEN_ID")
                || query.has("next", "value", "for")
                || dependencies.stream()
                        .anyMatch(
                                row -> used.contains(row.get(0)) && !row.get(2).isEmpty());
        return unlessOneQuery(query).or(() -> counts ? Optional.of("it could move a sequence on") : Optional.empty());
    }

    @Override
    SqlSyntax syntax() {
        return SqlSyntax.FIREBIRD;
    }

    @Override
    SqlType corrected(SqlType type) {
        return type.name().equals("float") ? type.readAs(Types.REAL) : type;
    }

    /** Bytes in a column of the character set NONE reach the driver unchecked, and it replaces those that it cannot decode. */
    @Override
    public ColumnReader reader(SqlType type, Field wanted) {
        if (field("", type).type() != FieldType.STRING) {
            return super.reader(type, wanted);
        }
        return (result, column) -> {
            String text = result.getString(column);
            if (text != null
                    && text.indexOf('\uFFFD') >= 0
                    && !new String(result.getBytes(column), ISO_8859_1).contains("\u00EF\u00BF\u00BD")) {
                throw new TenonException(Values.quoted(text)
                        + " is not valid in the connection's charset. The column has none of its own,"
                        + " so add the one that it was written in to the URL, such as ?encoding=WIN1252");
            }
            return text;
        };
    }

    @Override
    public Prepared prepare(OpenConnection open, SqlText statement, List<Field> fields) throws SQLException {
        return new FirebirdStatement(this, open, statement, fields);
    }

    @Override
    public Capacity capacity(SqlType type, Field source) {
        Capacity capacity = super.capacity(type, source);
        // A decimal is stored as a whole number of 16 to 128 bits, whatever precision it declares.
        return capacity.field() != null && capacity.field().type() == FieldType.DECIMAL
                ? capacity.between(null, null)
                : capacity;
    }

    @Override
    int decimalsOfSeconds(SqlType type) {
        return DECIMALS_OF_SECONDS;
    }

    @Override
    public boolean isRefusal(SQLException e) {
        return super.isRefusal(e) || REFUSALS.contains(e.getErrorCode());
    }

    @Override
    public String reason(SQLException e) {
        return super.reason(e).replaceFirst(" \\[SQLState:[^]]*]$", "");
    }

    @Override
    public StructureChanges structureChanges() {
        return StructureChanges.NEED_COMMIT;
    }

    @Override
    String columnType(OpenConnection open, Schema fields, int index, List<Integer> keys) throws SQLException {
        Field field = fields.field(index);
        long texts = fields.fields().stream()
                .filter(each -> each.type() == FieldType.STRING)
                .count();
        long length = keys.contains(index)
                ? CHARACTERS_IN_KEY / keys.size()
                : Math.min(CHARACTERS_IN_COLUMN, CHARACTERS_IN_ROW / Math.max(1, texts));
        int digits = open.connection().getMetaData().getDatabaseMajorVersion() < 4 ? Field.LONG_DIGITS : 38;
        return switch (field.type()) {
            case STRING -> "varchar(" + length + ") character set utf8";
            case BYTE -> keys.contains(index) ? "varchar(" + length + ") character set octets" : "blob";
            case DECIMAL ->
                field.scale() == Field.ANY_SCALE
                        ? "decimal(" + digits + "," + digits / 3 + ")"
                        : "decimal(" + Math.min(digits, field.length()) + "," + Math.min(digits, field.scale()) + ")";
            default -> super.columnType(open, fields, index, keys);
        };
    }
}
