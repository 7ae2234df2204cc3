package dev.tenon.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** ISO timestamps with an offset, such as {@code 2025-10-26T02:30:00+02:00}. */
public final class Instants {
    private static final Pattern STAMP =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[Tt ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)"
                    + " ?(?:[Zz]|UTC|([-+]\\d\\d(?::?\\d\\d)?))");

    private Instants() {}

    /** Null if the text is not such a timestamp. */
    public static @Nullable Instant parse(String text) {
        Matcher parts = STAMP.matcher(Spaces.trim(text));
        try {
            return parts.matches()
                    ? LocalDate.parse(parts.group(1))
                            .atTime(LocalTime.parse(parts.group(2)))
                            .toInstant(ZoneOffset.of(requireNonNullElse(parts.group(3), "Z")))
                    : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Bytes whose unsigned order is that of the instants. Any other text comes after them all, in its own order. */
    public static byte[] orderKey(String text) {
        Instant instant = parse(text);
        return instant == null
                ? ("~" + text).getBytes(UTF_8)
                : ByteBuffer.allocate(13)
                        .put((byte) '@')
                        .putLong(instant.getEpochSecond() ^ Long.MIN_VALUE)
                        .putInt(instant.getNano())
                        .array();
    }
}
