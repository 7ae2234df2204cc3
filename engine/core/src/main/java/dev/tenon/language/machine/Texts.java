package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;

import dev.tenon.data.Values;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Values as text, and the joining of texts. */
public final class Texts {
    private Texts() {}

    public static String concat2(@Nullable String a, @Nullable String b) {
        return String.valueOf(a).concat(String.valueOf(b));
    }

    public static String concat3(@Nullable String a, @Nullable String b, @Nullable String c) {
        return a + b + c;
    }

    public static String concat4(@Nullable String a, @Nullable String b, @Nullable String c, @Nullable String d) {
        return a + b + c + d;
    }

    public static String ofLong(long value) {
        return value == NULL ? "null" : Long.toString(value);
    }

    /** As JavaScript writes it, or as CTL2 does. */
    public static String of(@Nullable Object value, boolean ctl2) {
        if (value instanceof Double number && !ctl2) {
            double size = Math.abs(number);
            boolean plain = size == 0 || (size >= 1e-6 && size < 1e21);
            return plain ? Values.text(DecimalMath.ofNumber(Double.doubleToLongBits(number))) : number.toString();
        }
        if (value instanceof LocalDateTime date && ctl2) {
            return date.toLocalDate() + " " + Values.text(date.toLocalTime().truncatedTo(ChronoUnit.SECONDS));
        }
        if (value instanceof Collection<?> elements) {
            StringJoiner text = ctl2 ? new StringJoiner(", ", "[", "]") : new StringJoiner(",");
            elements.forEach(element -> text.add(element == null && !ctl2 ? "" : of(element, ctl2)));
            return text.toString();
        }
        if (value instanceof Map<?, ?> map) {
            StringJoiner text = new StringJoiner(", ", "{", "}");
            map.forEach((key, element) -> text.add(of(key, ctl2) + "=" + of(element, ctl2)));
            return text.toString();
        }
        return Values.text(value);
    }
}
