package dev.tenon.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The texts that a reader's {@code nullValues} setting turns into null. Spaces around a value are ignored. Thread-safe.
 */
public final class NullValues {
    public static final String SETTING = "nullValues";
    public static final NullValues NONE = new NullValues("");

    private final Set<String> spellings;

    /** Whether some spelling, or a space, starts with this byte. It spares making a string of most cells. */
    private final boolean[] mayStart = new boolean[256];

    /** @param setting spellings with {@code ;} between them */
    public NullValues(String setting) {
        spellings = Stream.of(setting.split(";", -1))
                .map(Spaces::trim)
                .filter(spelling -> !spelling.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
        Stream.concat(spellings.stream(), Stream.of(" ", "\t", "\u00A0"))
                .forEach(spelling -> mayStart[spelling.getBytes(UTF_8)[0] & 0xFF] = true);
    }

    public boolean isEmpty() {
        return spellings.isEmpty();
    }

    /**
     * Null if the value is one of the listed texts, else the value. Numbers are compared too, so -999 can be listed.
     */
    public @Nullable Object apply(@Nullable Object value) {
        return value != null && !spellings.isEmpty() && spellings.contains(Spaces.trim(Converter.describe(value)))
                ? null
                : value;
    }

    /** The cells, with those emptied that hold one of the listed texts. The given ones may be changed. */
    public Cells apply(Cells given) {
        if (spellings.isEmpty()) {
            return given;
        }
        Cells cells = given.paired();
        int[] bounds = cells.bounds();
        for (int at = 2 * cells.rows() * cells.width() - 2; at >= 0; at -= 2) {
            int length = bounds[at + 1] - bounds[at];
            if (length > 0
                    && mayStart[cells.bytes()[bounds[at]] & 0xFF]
                    && apply(new String(cells.bytes(), bounds[at], length, UTF_8)) == null) {
                bounds[at + 1] = bounds[at];
            }
        }
        return cells;
    }
}
