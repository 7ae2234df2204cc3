package dev.tenon.builtin.db.dialect;

import dev.tenon.builtin.db.sql.ParameterUses;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.data.Field;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Firebird's driver from changing values. In {@code where id = ?} the parameter is an integer, so the key 2.4
 * would become 2. A value that does not fit its parameter is therefore sent to another form of the statement, in which
 * a cast gives the parameter the value's own type. If it is to be stored and not compared, it is refused.
 */
final class FirebirdStatement implements Prepared {
    private static final int LONGEST_TEXT = 8_191;
    private static final int TEXT_STEP = 256;

    private final Dialect dialect;
    private final OpenConnection open;
    private final ParameterUses uses;
    private final List<Field> fields;
    private final List<Capacity> capacities = new ArrayList<>();
    private final Map<Map<Integer, String>, PreparedStatement> byCasts = new HashMap<>();

    FirebirdStatement(Dialect dialect, OpenConnection open, SqlText statement, List<Field> fields) throws SQLException {
        this.dialect = dialect;
        this.open = open;
        this.uses = new ParameterUses(statement);
        this.fields = fields;
        PreparedStatement plain = open.prepare(statement.sql());
        byCasts.put(Map.of(), plain);
        for (int i = 0; i < fields.size(); i++) {
            SqlType type = SqlType.of(plain.getParameterMetaData(), i + 1);
            capacities.add(dialect.capacity(type, fields.get(i)).lacking(value -> overflows(type, value)));
        }
    }

    @Override
    public PreparedStatement bind(@Nullable Object[] values) throws SQLException {
        Map<Integer, String> casts = new HashMap<>();
        @Nullable Object[] sent = values.clone();
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value != null && !capacities.get(i).holds(value)) {
                ParameterUses.Use use = uses.use(i);
                Object compared = value instanceof String text && use != ParameterUses.Use.PATTERN
                        ? shortened(text, capacities.get(i).length())
                        : value;
                sent[i] = compared;
                String type = use == ParameterUses.Use.OTHER ? "" : ownType(compared);
                if (type.isEmpty()) {
                    throw new Unfit(fields.get(i), value, capacities.get(i).description());
                }
                casts.put(i, "cast(? as " + type + ")");
            }
        }
        PreparedStatement statement = byCasts.get(casts);
        if (statement == null) {
            statement = open.prepare(uses.withParameters(casts));
            byCasts.put(casts, statement);
        }
        return dialect.bind(statement, sent);
    }

    /** An index refuses a very long key. One character past the column's length compares with its values as the whole text does. */
    private static String shortened(String text, int length) {
        int end = text.offsetByCodePoints(0, length);
        return text.substring(0, end)
                + text.substring(end)
                        .codePoints()
                        .filter(c -> c != ' ')
                        .limit(1)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining());
    }

    /** A decimal must fit the whole number of 16 to 128 bits in which it is stored. */
    private static boolean overflows(SqlType type, Object value) {
        int bits = type.precision() <= 4 ? 15 : type.precision() <= 9 ? 31 : type.precision() <= 18 ? 63 : 127;
        return (type.code() == Types.NUMERIC || type.code() == Types.DECIMAL)
                && value instanceof Number number
                && Math.abs(number.doubleValue()) * Math.pow(10, type.scale()) >= Math.pow(2, bits);
    }

    /** A type that holds the value; empty if Firebird has none. */
    private static String ownType(Object value) {
        if (value instanceof String text) {
            return text.length() > LONGEST_TEXT
                    ? "blob sub_type text"
                    : "varchar(" + Math.min(LONGEST_TEXT, (text.length() / TEXT_STEP + 1) * TEXT_STEP) + ")";
        }
        if (value instanceof BigDecimal decimal) {
            int scale = Math.max(0, decimal.stripTrailingZeros().scale());
            return decimal.setScale(scale, RoundingMode.UNNECESSARY).precision() <= Field.LONG_DIGITS
                            && scale <= Field.LONG_DIGITS
                    ? "numeric(" + Field.LONG_DIGITS + "," + scale + ")"
                    : "";
        }
        if (value instanceof LocalDateTime date) {
            return date.toLocalTime().toNanoOfDay() % 100_000 == 0 ? "timestamp" : "";
        }
        return value instanceof Double ? "double precision" : value instanceof Number ? "bigint" : "";
    }
}
