package dev.tenon.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one value of a field from text in any spelling that the field allows. Thread-safe. */
public final class ValueParser {
    private final Field field;
    private final Notation stated;
    private final NotationSource source;
    private final boolean keepsSpelling;
    private final @Nullable DateTimeFormatter dates;
    private final @Nullable DecimalFormat numbers;
    private final List<String> nullTexts;

    /** @param source what the file shows or the reader says; the field's own properties win */
    public ValueParser(Field field, NotationSource source) {
        this.field = field;
        this.stated = Notation.of(field);
        this.source = source;
        this.keepsSpelling =
                field.scale() == Field.ANY_SCALE && "true".equals(field.property(ColumnReading.KEEPS_SPELLING));
        String format = field.property("format");
        boolean temporal = field.type() == FieldType.DATE || field.type() == FieldType.TIME;
        this.dates = format != null && temporal ? Formats.dates(field, format, true) : null;
        this.numbers = format != null && field.type().isNumeric() ? Formats.numbers(field, format) : null;
        String nullValue = field.property("nullValue");
        this.nullTexts = nullValue == null ? List.of() : List.of(nullValue.split(Pattern.quote("\\\\|"), -1));
    }

    /** Fails, naming the field, if a format is not valid. */
    public static void checkFormats(Schema schema) {
        for (Field field : schema.fields()) {
            var unused = new ValueParser(field, Notation.UNKNOWN);
        }
    }

    /**
     * The value, boxed as {@link Values} boxes it.
     *
     * @throws BadValue if the text is not one
     */
    public @Nullable Object parse(String written) {
        boolean textual = field.type() == FieldType.STRING || field.type() == FieldType.BYTE;
        String text = textual && !"true".equals(field.property("trim")) ? written : Spaces.trim(written);
        if (!text.isEmpty() && !nullTexts.contains(text)) {
            return value(text);
        }
        if (!"false".equals(field.property("nullable"))) {
            return null;
        }
        String fallback = field.property("default");
        if (fallback == null) {
            throw new BadValue("is empty, but the field is not nullable");
        }
        return value(fallback);
    }

    /**
     * Whether {@link ColumnParser} may read plain cells directly. It may not if the field has texts that mean null, a
     * format that scales (such as percent), or trimming.
     */
    boolean takesPlainText() {
        return nullTexts.isEmpty()
                && (numbers == null || numbers.getMultiplier() == 1)
                && (field.storedAsLong() || !"true".equals(field.property("trim")));
    }

    /** Whether a point is known to be the decimal separator. */
    boolean readsPoint() {
        Notation known = stated.or(source.known());
        return known.mark() == Notation.Mark.POINT || (known.mark() == Notation.Mark.UNKNOWN && known.commaSeparated());
    }

    /** Adds the value that was read from this text. A field that keeps spellings gets the text itself. */
    void add(ColumnBuilder column, @Nullable Object value, String written) {
        String text = keepsSpelling && value != null ? Spaces.trim(written) : "";
        if (!text.isEmpty()
                && NumberEvidence.isVerbatim(text)
                && new BigDecimal(text).compareTo((BigDecimal) value) == 0) {
            ((BytesColumnBuilder) column).add(text);
        } else {
            Values.add(field, column, value);
        }
    }

    private Object value(String text) {
        return switch (field.type()) {
            case STRING -> text;
            case BYTE -> text.getBytes(UTF_8);
            case BOOLEAN -> truth(text);
            case INTEGER, LONG, DECIMAL -> fit(number(text, field.type() != FieldType.DECIMAL));
            case NUMBER -> binary(text);
            case DATE -> dates == null ? date(text) : formatted(text, dates);
            case TIME ->
                dates == null ? DateText.time(text) : formatted(text, dates).toLocalTime();
        };
    }

    private LocalDateTime date(String text) {
        Instant instant = Instants.parse(text);
        if (instant != null) {
            if (!instant.equals(instant.truncatedTo(ChronoUnit.MICROS))) {
                throw new BadValue("is finer than the microseconds that a date holds; read it as a string");
            }
            return LocalDateTime.ofInstant(instant, Formats.zone(field));
        }
        boolean open = stated.order() == Notation.DateOrder.UNKNOWN && DateText.needsOrder(text);
        return DateText.date(text, (open ? source.settle(text) : stated).order());
    }

    private static Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new BadValue("is neither true nor false");
        };
    }

    /** The number as a value of this integer, long or decimal field. */
    Number fit(BigDecimal value) {
        return field.type() == FieldType.DECIMAL ? decimal(value) : whole(value);
    }

    private Number whole(BigDecimal value) {
        if (value.stripTrailingZeros().scale() > 0) {
            throw new BadValue("is not a whole number");
        }
        try {
            return field.type() == FieldType.INTEGER ? (Number) value.intValueExact() : (Number) value.longValueExact();
        } catch (ArithmeticException e) {
            throw new BadValue("is too large for the type " + field.type());
        }
    }

    private Double binary(String text) {
        if (text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity") || text.equals("-0.0")) {
            return Double.valueOf(text);
        }
        double value = number(text, false).doubleValue();
        if (Double.isInfinite(value)) {
            throw new BadValue("is too large for a number");
        }
        return value;
    }

    private BigDecimal decimal(BigDecimal value) {
        if (field.scale() != Field.ANY_SCALE && value.signum() != 0) {
            if (value.scale() > field.scale() && value.stripTrailingZeros().scale() > field.scale()) {
                throw new BadValue("has more decimals than " + field.typeName() + " holds; raise the field's scale");
            }
            if (value.precision() - value.scale() > field.length() - field.scale()) {
                throw new BadValue("is too large for " + field.typeName() + "; raise the field's length");
            }
        }
        return value;
    }

    /**
     * Reads a number. Of the field's format it uses the prefix and suffix, but reads the digits itself:
     * {@code DecimalFormat} would take 1,5 for 15.
     */
    private BigDecimal number(String text, boolean whole) {
        boolean open = stated.mark() == Notation.Mark.UNKNOWN && (text.indexOf('.') >= 0 || text.indexOf(',') >= 0);
        Notation notation = open ? source.settle(text) : stated;
        if (numbers == null) {
            return NumberText.parse(text, notation, whole);
        }
        String negative = between(text, numbers.getNegativePrefix(), numbers.getNegativeSuffix());
        String digits = negative != null
                ? "-" + negative
                : requireNonNullElse(between(text, numbers.getPositivePrefix(), numbers.getPositiveSuffix()), text);
        return NumberText.parse(digits, notation.or(Notation.POINT), whole)
                .divide(BigDecimal.valueOf(numbers.getMultiplier()));
    }

    private static @Nullable String between(String text, String prefix, String suffix) {
        boolean has =
                text.length() > prefix.length() + suffix.length() && text.startsWith(prefix) && text.endsWith(suffix);
        return has ? Spaces.trim(text.substring(prefix.length(), text.length() - suffix.length())) : null;
    }

    private LocalDateTime formatted(String text, DateTimeFormatter format) {
        try {
            TemporalAccessor parsed = format.parse(text);
            LocalDate day = parsed.query(TemporalQueries.localDate());
            if (day == null) {
                day = LocalDate.of(
                        part(parsed, ChronoField.YEAR, 1970),
                        part(parsed, ChronoField.MONTH_OF_YEAR, 1),
                        part(parsed, ChronoField.DAY_OF_MONTH, 1));
            }
            LocalTime time = parsed.query(TemporalQueries.localTime());
            if (time == null) {
                time = LocalTime.of(
                        part(parsed, ChronoField.HOUR_OF_AMPM, 0),
                        part(parsed, ChronoField.MINUTE_OF_HOUR, 0),
                        part(parsed, ChronoField.SECOND_OF_MINUTE, 0));
            }
            ZoneId zone = parsed.query(TemporalQueries.zone());
            return zone == null
                    ? day.atTime(time)
                    : day.atTime(time)
                            .atZone(zone)
                            .withZoneSameInstant(Formats.zone(field))
                            .toLocalDateTime();
        } catch (DateTimeException e) {
            throw new BadValue(
                    "is not a valid " + field.type() + " in the field's format, " + field.property("format"));
        }
    }

    private static int part(TemporalAccessor parsed, ChronoField part, int absent) {
        return parsed.isSupported(part) ? parsed.get(part) : absent;
    }
}
