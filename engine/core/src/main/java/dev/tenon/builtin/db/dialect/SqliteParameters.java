package dev.tenon.builtin.db.dialect;

import dev.tenon.builtin.db.sql.ParameterUses;
import dev.tenon.builtin.db.sql.SqlText;
import dev.tenon.data.Field;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spells values for SQLite. It compares dates as text, and a stored midnight may be {@code 2025-01-01} or
 * {@code 2025-01-01 00:00:00}. So a date that is tested for equality is bound in each spelling, and a bound in the one
 * that puts all of them on the right side. A decimal may likewise be stored as a number or as text.
 */
final class SqliteParameters {
    private static final DateTimeFormatter MILLIS = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);
    private static final DateTimeFormatter MICROS = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final int DATE_SPELLINGS = 7;

    private final ParameterUses uses;
    private final ParameterUses.Use[] useOf;
    private final int[] counts;

    SqliteParameters(SqlText statement, List<Field> fields) {
        uses = new ParameterUses(statement);
        useOf = IntStream.range(0, fields.size()).mapToObj(uses::use).toArray(ParameterUses.Use[]::new);
        counts = IntStream.range(0, fields.size())
                .map(i -> useOf[i] != ParameterUses.Use.EQUALITY
                        ? 1
                        : switch (fields.get(i).type()) {
                            case DATE -> DATE_SPELLINGS;
                            case DECIMAL -> 2;
                            default -> 1;
                        })
                .toArray();
    }

    /** A whole number or a binary one if that is exact, and else text. */
    static Object number(BigDecimal decimal) {
        BigDecimal bare = decimal.stripTrailingZeros();
        if (bare.scale() <= 0
                && bare.precision() - bare.scale() <= Field.LONG_DIGITS + 1
                && bare.toBigInteger().bitLength() < Long.SIZE) {
            return bare.longValueExact();
        }
        boolean exact = bare.precision() <= Sqlite.DIGITS && Math.abs(bare.scale()) < Double.MAX_EXPONENT / 4;
        return exact ? (Object) bare.doubleValue() : decimal.toPlainString();
    }

    String sql() {
        return uses.withAlternatives(parameter -> counts[parameter]);
    }

    /** The values for the parameters of {@link #sql}. */
    @Nullable
    Object[] spell(@Nullable Object[] values) {
        List<@Nullable Object> spelled = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof LocalDateTime date) {
                spelled.addAll(
                        counts[i] > 1
                                ? spellings(date)
                                : List.of(
                                        useOf[i] == ParameterUses.Use.UPPER_BOUND ? longest(date) : Values.text(date)));
            } else if (value instanceof BigDecimal decimal) {
                // Text would compare as greater than every number, so a bound is a number even if that rounds it.
                boolean bound = useOf[i] == ParameterUses.Use.LOWER_BOUND || useOf[i] == ParameterUses.Use.UPPER_BOUND;
                Object number = number(decimal);
                spelled.add(bound && number instanceof String ? (Object) decimal.doubleValue() : number);
                spelled.addAll(Collections.nCopies(counts[i] - 1, decimal.toPlainString()));
            } else {
                spelled.addAll(Collections.nCopies(counts[i], value instanceof LocalTime ? Values.text(value) : value));
            }
        }
        return spelled.toArray();
    }

    private static String longest(LocalDateTime date) {
        return date.toLocalDate() + " " + MICROS.format(date);
    }

    private static List<String> spellings(LocalDateTime date) {
        List<String> spellings = new ArrayList<>(List.of(Values.text(date)));
        String millis = (date.toLocalTime().toNanoOfDay() % 1_000_000 == 0 ? MILLIS : MICROS).format(date);
        for (String time : List.of(Values.text(date.toLocalTime()), millis, MICROS.format(date))) {
            spellings.add(date.toLocalDate() + " " + time);
            spellings.add(date.toLocalDate() + "T" + time);
        }
        return spellings;
    }
}
