package dev.tenon.flat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.Instants;
import dev.tenon.language.machine.FormatCache;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One field's values as text, by CloverETL's rules. One thread uses it. */
public final class FieldText {
    private static final int MOST_DIGITS = 2000;

    private final Field field;
    private final String format;
    private final @Nullable String locale;
    private final @Nullable String zone;
    private final List<String> nullTexts;
    private final boolean required;
    private final FormatCache formats;

    /** @param dateFormat for dates without a format; if empty, they are ISO days or timestamps */
    public FieldText(Field field, Schema record, String dateFormat) {
        this.field = field;
        this.format = requireNonNullElse(field.property("format"), field.type() == FieldType.DATE ? dateFormat : "");
        this.locale = inherited(field, record, "locale");
        this.zone = inherited(field, record, "timeZone");
        this.nullTexts = FlatLayout.alternatives(requireNonNullElse(inherited(field, record, "nullValue"), ""));
        this.required = "false".equals(field.property("nullable"));
        // If neither the field nor its format has a zone, UTC is used. It has no daylight saving, so a time that the
        // local clocks skipped is still read as written.
        boolean zoned = zone != null
                || (field.type() == FieldType.DATE
                        && format.replaceAll("'[^']*'", "").matches("iso-8601:.*|.*[zZX].*"));
        this.formats = new FormatCache(zoned ? ZoneId.systemDefault() : ZoneOffset.UTC);
    }

    static @Nullable String inherited(Field field, Schema record, String property) {
        String value =
                requireNonNullElse(field.property(property), record.properties().getOrDefault(property, ""));
        return value.isEmpty() ? null : value;
    }

    /** Whether the field has no format, locale or null text, so that its text or digits can be taken as they stand. */
    boolean isPlain() {
        return format.isEmpty() && (locale == null || !field.type().isNumeric()) && nullTexts.equals(List.of(""));
    }

    String nullText() {
        return nullTexts.get(0);
    }

    /** The boxed value. A fault's message goes after the quoted text. */
    public @Nullable Object parse(String text) {
        if (!nullTexts.contains(text) && !(text.isEmpty() && field.type() != FieldType.STRING)) {
            return value(text);
        }
        String fallback = field.property("default");
        if (required && fallback == null) {
            throw new TenonException("is null, but the field is not nullable");
        }
        return required && fallback != null ? value(fallback) : null;
    }

    /** Throws whatever the pattern's own class throws, if it is not valid. */
    public void checkFormat() {
        if (field.type() == FieldType.STRING && !format.isEmpty()) {
            formats.pattern(format);
        } else if (!format.isEmpty()) {
            format(
                    field.type().isNumeric()
                            ? (Object) 0
                            : field.type() == FieldType.DATE || field.type() == FieldType.TIME ? LocalTime.NOON : null);
        }
    }

    public String format(@Nullable Object value) {
        if (value == null) {
            return nullTexts.get(0);
        }
        if (value instanceof Number && (!format.isEmpty() || locale != null)) {
            return formats.number(format, locale).format(value);
        }
        if (!format.isEmpty() && (value instanceof LocalDateTime || value instanceof LocalTime)) {
            return formats.formatDate(
                    value instanceof LocalTime time ? LocalDate.EPOCH.atTime(time) : (LocalDateTime) value,
                    format,
                    locale,
                    zone);
        }
        if (value instanceof Boolean flag && booleanForms().size() > 3) {
            return booleanForms().get(flag ? 2 : 3);
        }
        return Values.text(value);
    }

    private @Nullable Object value(String text) {
        try {
            return switch (field.type()) {
                case STRING -> matching(text);
                case BYTE -> text.getBytes(UTF_8);
                case BOOLEAN -> truth(text);
                case INTEGER -> Integer.valueOf(number(text).intValueExact());
                case LONG -> Long.valueOf(number(text).longValueExact());
                case NUMBER ->
                    text.equals("NaN")
                            ? null
                            : text.endsWith("Infinity")
                                    ? Double.valueOf(text)
                                    : Double.valueOf(number(text).doubleValue());
                case DECIMAL -> decimal(number(text));
                case DATE -> format.isEmpty() ? isoDate(text) : date(text);
                case TIME ->
                    format.isEmpty() ? LocalTime.parse(text) : date(text).toLocalTime();
            };
        } catch (NumberFormatException | ArithmeticException | DateTimeException e) {
            throw invalid();
        }
    }

    private String matching(String text) {
        if (!format.isEmpty() && !formats.pattern(format).matcher(text).matches()) {
            throw invalid();
        }
        return text;
    }

    private BigDecimal number(String text) {
        BigDecimal value = null;
        if (format.isEmpty() && locale == null) {
            value = text.length() > MOST_DIGITS ? null : new BigDecimal(text);
        } else {
            ParsePosition position = new ParsePosition(0);
            if (formats.number(format, locale).parse(text, position) instanceof BigDecimal parsed
                    && position.getIndex() == text.length()) {
                value = parsed;
            }
        }
        if (value == null || Math.abs((long) value.scale()) > MOST_DIGITS) {
            throw invalid();
        }
        return value;
    }

    private BigDecimal decimal(BigDecimal value) {
        try {
            return Decimals.fit(value, field, RoundingMode.DOWN);
        } catch (TenonException e) {
            throw new TenonException("is too large for " + field.typeName(), e);
        }
    }

    private LocalDateTime isoDate(String text) {
        Instant instant = Instants.parse(text);
        return instant != null
                ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                : LocalDateTime.parse(text.length() == 10 ? text + "T00:00" : text.replace(' ', 'T'));
    }

    private LocalDateTime date(String text) {
        return Optional.ofNullable(formats.tryDate(text, format, locale, zone, false))
                .orElseThrow(this::invalid);
    }

    private Boolean truth(String text) {
        List<String> forms = format.isEmpty() ? List.of("(?i)true|t|yes|y|1", "(?i)false|f|no|n|0") : booleanForms();
        boolean isTrue = formats.pattern(forms.get(0)).matcher(text).matches();
        if (!isTrue
                && forms.size() > 1
                && !formats.pattern(forms.get(1)).matcher(text).matches()) {
            throw invalid();
        }
        return isTrue;
    }

    /** A format such as {@code /on/off/ON/OFF/} has the patterns of true and false, then how each is written. */
    private List<String> booleanForms() {
        boolean parted = format.length() > 2
                && !Character.isLetterOrDigit(format.charAt(0))
                && format.endsWith(format.substring(0, 1));
        return parted
                ? List.of(format.substring(1, format.length() - 1).split(Pattern.quote(format.substring(0, 1)), -1))
                : List.of(format);
    }

    private TenonException invalid() {
        return new TenonException(
                "is not a valid " + field.typeName() + (format.isEmpty() ? "" : " in the format " + format));
    }
}
