package dev.tenon.builtin.db;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.builtin.files.Headers;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.text.Converter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries values between JDBC and Tenon. Dates go as {@code java.time} values, so no time zone touches them. */
final class SqlValues {
    /** The digits of a decimal that survive in SQLite's binary numbers. */
    private static final MathContext SQLITE_DIGITS = new MathContext(15);

    private final int[] columns;
    private final int[] types;
    private final Schema schema;
    private final List<Converter> converters;
    private final boolean sqlite;

    /** The fields may pick some of the columns by name or label; otherwise they must pair with all of them. */
    SqlValues(ResultSetMetaData result, Schema schema, boolean sqlite) throws SQLException {
        this.schema = schema;
        this.sqlite = sqlite;
        this.converters = schema.fields().stream().map(Converter::exact).toList();
        this.columns = IntStream.of(FieldPairing.withMetadata(labels(result), schema.fields())
                        .pickedSources("the query", "the metadata"))
                .map(column -> column + 1)
                .toArray();
        this.types = new int[columns.length];
        for (int i = 0; i < columns.length; i++) {
            types[i] = sqlite ? Types.JAVA_OBJECT : typeOf(result, columns[i]);
        }
    }

    static List<String> labels(ResultSetMetaData result) throws SQLException {
        List<String> labels = new ArrayList<>();
        for (int column = 1; column <= result.getColumnCount(); column++) {
            labels.add(requireNonNullElse(result.getColumnLabel(column), ""));
        }
        return Headers.names(labels);
    }

    /** The JDBC type, corrected where PostgreSQL's driver gives a near one. */
    static int typeOf(ResultSetMetaData result, int column) throws SQLException {
        return switch (requireNonNullElse(result.getColumnTypeName(column), "")) {
            case "timestamptz" -> Types.TIMESTAMP_WITH_TIMEZONE;
            case "bool" -> Types.BOOLEAN;
            case "timetz", "money", "bit" -> Types.VARCHAR;
            default -> result.getColumnType(column);
        };
    }

    /** The current row, as values of the schema's fields. */
    @Nullable
    Object[] read(ResultSet result) throws SQLException {
        @Nullable Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            Object value = read(result, columns[i], types[i]);
            if (sqlite
                    && value instanceof Double binary
                    && Double.isFinite(binary)
                    && schema.field(i).type() == FieldType.DECIMAL) {
                value = BigDecimal.valueOf(binary).round(SQLITE_DIGITS).stripTrailingZeros();
            }
            values[i] = converters.get(i).convertOrFail(value);
        }
        return values;
    }

    private static @Nullable Object read(ResultSet result, int column, int type) throws SQLException {
        Object value =
                switch (type) {
                    case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> result.getLong(column);
                    case Types.NUMERIC, Types.DECIMAL -> result.getBigDecimal(column);
                    case Types.REAL -> Double.valueOf(Float.toString(result.getFloat(column)));
                    case Types.FLOAT, Types.DOUBLE ->
                        result.getObject(column) instanceof Float single
                                ? Double.valueOf(single.toString())
                                : (Double) result.getDouble(column);
                    case Types.BOOLEAN, Types.BIT -> result.getBoolean(column);
                    case Types.DATE ->
                        Optional.ofNullable(result.getObject(column, LocalDate.class))
                                .map(LocalDate::atStartOfDay)
                                .orElse(null);
                    case Types.TIMESTAMP -> result.getObject(column, LocalDateTime.class);
                    case Types.TIMESTAMP_WITH_TIMEZONE ->
                        Optional.ofNullable(result.getObject(column, OffsetDateTime.class))
                                .map(instant -> instant.withOffsetSameInstant(ZoneOffset.UTC)
                                        .toLocalDateTime())
                                .orElse(null);
                    case Types.TIME -> result.getObject(column, LocalTime.class);
                    case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> result.getBytes(column);
                    case Types.JAVA_OBJECT -> result.getObject(column);
                    default -> result.getString(column);
                };
        return result.wasNull() ? null : value;
    }

    /** SQLite has no date types, so it gets ISO text. */
    static void bind(PreparedStatement statement, @Nullable Object[] values, boolean sqlite) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value == null) {
                statement.setNull(i + 1, Types.NULL);
            } else if (sqlite && (value instanceof LocalDateTime || value instanceof LocalTime)) {
                statement.setString(i + 1, Values.text(value));
            } else {
                statement.setObject(
                        i + 1,
                        value instanceof LocalDateTime date
                                        && date.toLocalTime().equals(LocalTime.MIDNIGHT)
                                ? date.toLocalDate()
                                : value);
            }
        }
    }
}
