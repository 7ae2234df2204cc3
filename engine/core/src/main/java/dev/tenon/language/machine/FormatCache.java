package dev.tenon.language.machine;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The date and number patterns and regular expressions that one instance has used. */
@SuppressWarnings("JavaUtilDate") // The patterns are SimpleDateFormat's, whose rules java.time does not share.
public final class FormatCache {
    private static final int MOST_KEPT = 256;

    private final ZoneId zone;
    private final Map<String, Pattern> patterns = new HashMap<>();
    private final Map<String, Optional<DigitPattern>> digitPatterns = new HashMap<>();
    private final Map<List<@Nullable String>, SimpleDateFormat> dates = new HashMap<>();
    private final Map<List<@Nullable String>, DecimalFormat> numbers = new HashMap<>();

    /** Dates in code are wall-clock times in this zone. */
    public FormatCache(ZoneId zone) {
        this.zone = zone;
    }

    public ZoneId zone() {
        return zone;
    }

    /** The named zone, such as {@code Europe/Prague} or {@code GMT+1}, else this one's own. */
    public ZoneId zone(@Nullable String name) {
        return name == null || name.isEmpty()
                ? zone
                : ZoneId.of(name.replaceFirst("^'?(java:|joda:)?([^';]*).*", "$2"), ZoneId.SHORT_IDS);
    }

    /** From {@code en.US}, {@code en_US} or {@code en-US}; without a name, the machine's. */
    public static Locale locale(@Nullable String name) {
        return name == null || name.isEmpty()
                ? Locale.getDefault()
                : Locale.forLanguageTag(name.strip().replace('.', '-').replace('_', '-'));
    }

    public Pattern pattern(String regex) {
        return limited(patterns).computeIfAbsent(regex, text -> Regex.compile(text, 0));
    }

    public DecimalFormat number(@Nullable String pattern, @Nullable String locale) {
        return limited(numbers).computeIfAbsent(Arrays.asList(pattern, locale), key -> {
            DecimalFormat format = pattern == null || pattern.isEmpty()
                    ? (DecimalFormat) NumberFormat.getInstance(locale(locale))
                    : new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(locale(locale)));
            format.setParseBigDecimal(true);
            DecimalFormatSymbols symbols = format.getDecimalFormatSymbols();
            if (symbols.getGroupingSeparator() == '\u202F') {
                // Files group digits with the ordinary no-break space, which older character sets also have.
                symbols.setGroupingSeparator('\u00A0');
                format.setDecimalFormatSymbols(symbols);
            }
            return format;
        });
    }

    public String formatDate(LocalDateTime date, String pattern, @Nullable String locale, @Nullable String zoneName) {
        DigitPattern digits = digits(pattern, zoneName);
        String text = digits == null ? null : digits.format(date);
        return text != null
                ? text
                : date(pattern, locale, zoneName)
                        .format(Date.from(date.atZone(zone).toInstant()));
    }

    public LocalDateTime parseDate(
            String text, String pattern, @Nullable String locale, @Nullable String zoneName, boolean strict) {
        LocalDateTime date = tryDate(text, pattern, locale, zoneName, strict);
        if (date == null) {
            throw new TenonException(Values.quoted(text) + " is not a date of the form " + pattern);
        }
        return date;
    }

    /** Null if the text is not such a date. If {@code strict}, it must be exactly what the pattern would write. */
    public @Nullable LocalDateTime tryDate(
            String text, String pattern, @Nullable String locale, @Nullable String zoneName, boolean strict) {
        DigitPattern digits = digits(pattern, zoneName);
        LocalDateTime plain = digits == null ? null : digits.parse(text);
        if (plain != null) {
            return plain;
        }
        SimpleDateFormat format = date(pattern, locale, zoneName);
        Date date = format.parse(text, new ParsePosition(0));
        if (date == null && pattern.contains("MMM")) {
            // Czech, Polish and others name a month differently within a date and on its own; both are met in files.
            return tryDate(text, pattern.replaceAll("M{3,}", "LLLL"), locale, zoneName, strict);
        }
        return date == null || (strict && !format.format(date).equals(text))
                ? null
                : LocalDateTime.ofInstant(date.toInstant(), zone);
    }

    private @Nullable DigitPattern digits(String pattern, @Nullable String zoneName) {
        return zoneName != null
                ? null
                : limited(digitPatterns)
                        .computeIfAbsent(pattern, DigitPattern::of)
                        .orElse(null);
    }

    private SimpleDateFormat date(String pattern, @Nullable String locale, @Nullable String zoneName) {
        return limited(dates).computeIfAbsent(Arrays.asList(pattern, locale, zoneName), key -> {
            SimpleDateFormat format = new SimpleDateFormat(javaPattern(pattern), locale(locale));
            GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone(zoneName)), locale(locale));
            calendar.setGregorianChange(new Date(Long.MIN_VALUE));
            calendar.setLenient(false);
            format.setCalendar(calendar);
            return format;
        });
    }

    private static String javaPattern(String pattern) {
        return switch (pattern) {
            case "iso-8601:date" -> "yyyy-MM-dd";
            case "iso-8601:time" -> "HH:mm:ss.SSSXXX";
            case "iso-8601:dateTime", "iso-8601:" -> "yyyy-MM-dd'T'HH:mm:ss.SSSXXX";
            default -> pattern.startsWith("java:") || pattern.startsWith("joda:") ? pattern.substring(5) : pattern;
        };
    }

    private static <K, V> Map<K, V> limited(Map<K, V> cache) {
        if (cache.size() > MOST_KEPT) {
            cache.clear();
        }
        return cache;
    }
}
