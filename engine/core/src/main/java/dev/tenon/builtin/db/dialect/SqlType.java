package dev.tenon.builtin.db.dialect;

import static java.util.Objects.requireNonNullElse;

import java.sql.ParameterMetaData;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;

/**
 * The type of a column or a parameter, as the driver describes it.
 *
 * @param code one of {@link Types}
 * @param name the database's own name for it, in small letters
 */
public record SqlType(int code, String name, int precision, int scale, boolean signed) {
    public static SqlType of(ResultSetMetaData result, int column) throws SQLException {
        return new SqlType(
                result.getColumnType(column),
                requireNonNullElse(result.getColumnTypeName(column), "").toLowerCase(Locale.ROOT),
                result.getPrecision(column),
                result.getScale(column),
                result.isSigned(column));
    }

    static SqlType of(ParameterMetaData parameters, int parameter) throws SQLException {
        return new SqlType(
                parameters.getParameterType(parameter),
                requireNonNullElse(parameters.getParameterTypeName(parameter), "")
                        .toLowerCase(Locale.ROOT),
                parameters.getPrecision(parameter),
                parameters.getScale(parameter),
                true);
    }

    /** The same under the code that says how to read it, where the driver gives only a near one. */
    SqlType readAs(int otherCode) {
        return new SqlType(otherCode, name, precision, scale, signed);
    }
}
