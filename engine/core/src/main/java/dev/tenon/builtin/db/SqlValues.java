package dev.tenon.builtin.db;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.builtin.db.dialect.Dialect;
import dev.tenon.builtin.db.dialect.SqlType;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.builtin.files.Headers;
import dev.tenon.data.Dates;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.BadValue;
import dev.tenon.data.text.Converter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a query as values of a schema's fields. */
final class SqlValues {
    private final Schema schema;
    private final int[] columns;
    private final Dialect.ColumnReader[] readers;
    private final List<Converter> converters;

    /** The fields may pick some of the columns by name or label; otherwise they must pair with all of them. */
    SqlValues(ResultSetMetaData result, Schema schema, Dialect dialect) throws SQLException {
        this.schema = schema;
        this.converters = schema.fields().stream().map(Converter::exact).toList();
        this.columns = IntStream.of(FieldPairing.withMetadata(labels(result), schema.fields())
                        .pickedSources("the query", "the metadata"))
                .map(column -> column + 1)
                .toArray();
        this.readers = new Dialect.ColumnReader[columns.length];
        for (int i = 0; i < columns.length; i++) {
            readers[i] = dialect.reader(SqlType.of(result, columns[i]), schema.field(i));
        }
    }

    /** The fields of a query's result. Only within the session's {@code run}. */
    static Schema fields(Session session, SqlText query) throws SQLException {
        ResultSetMetaData result = session.prepare(query.sql()).getMetaData();
        if (result == null || result.getColumnCount() == 0) {
            throw new SQLException("it gives no rows; a query is needed");
        }
        return Schema.of("Result", session.dialect().fields(session, query, result, labels(result)));
    }

    private static List<String> labels(ResultSetMetaData result) throws SQLException {
        List<String> labels = new ArrayList<>();
        for (int column = 1; column <= result.getColumnCount(); column++) {
            labels.add(requireNonNullElse(result.getColumnLabel(column), ""));
        }
        return Headers.names(labels);
    }

    /**
     * The current row.
     *
     * @param place names the row, if one of its values is at fault
     */
    @Nullable
    Object[] read(ResultSet result, Supplier<String> place) throws SQLException {
        @Nullable Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            Object value = null;
            try {
                value = readers[i].read(result, columns[i]);
                values[i] = converters.get(i).convert(result.wasNull() ? null : value);
                if (values[i] instanceof LocalDateTime date) {
                    // It fails for a year that no column can store.
                    var unused = Dates.toMicros(date);
                }
            } catch (BadValue bad) {
                throw fault(
                        place, i, Values.quoted(Converter.describe(value)) + " " + unrepresentable(bad, value, i), bad);
            } catch (TenonException | DateTimeException | SQLDataException e) {
                throw fault(place, i, String.valueOf(e.getMessage()), e);
            }
        }
        return values;
    }

    /** The advice for a file, to give the field a format, does not help with a database's infinity or duration. */
    private String unrepresentable(BadValue bad, @Nullable Object value, int field) {
        FieldType type = schema.field(field).type();
        return value instanceof String && !bad.isAmbiguous() && (type == FieldType.DATE || type == FieldType.TIME)
                ? "is no " + type + " that Tenon can hold; make the field a string, or convert the value in the query"
                : bad.getMessage();
    }

    private TenonException fault(Supplier<String> place, int field, String reason, Exception cause) {
        return new TenonException(
                place.get() + ", field " + Values.quoted(schema.field(field).name()) + ": " + reason, cause);
    }
}
