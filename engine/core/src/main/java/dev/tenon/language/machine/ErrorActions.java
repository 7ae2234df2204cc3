package dev.tenon.language.machine;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.language.Instance;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which negative return codes let a run go on. */
public final class ErrorActions {
    private final Map<Integer, Boolean> continues = new HashMap<>();

    /** Reads {@code CONTINUE}, {@code STOP} or a list such as {@code -3=CONTINUE;MIN_INT=STOP}. */
    public ErrorActions(String text, boolean skipNeedsListing) {
        for (String item : text.split(";", -1)) {
            if (!item.isBlank()) {
                read(item.strip().toUpperCase(Locale.ROOT));
            }
        }
        if (continues.isEmpty() || !skipNeedsListing) {
            continues.put(Instance.SKIP, true);
        }
    }

    boolean continuesAfter(int code) {
        return continues.getOrDefault(code, continues.getOrDefault(Integer.MIN_VALUE, false));
    }

    private void read(String item) {
        Matcher parts = Pattern.compile("(?:(-\\d{1,9}|MIN_INT)\\s*=\\s*)?(CONTINUE|STOP)")
                .matcher(item);
        if (!parts.matches()) {
            throw new TenonException("errorActions has " + Values.quoted(item)
                    + " where it needs the like of -3=CONTINUE or MIN_INT=STOP");
        }
        String code = parts.group(1);
        continues.put(
                code == null || code.equals("MIN_INT") ? Integer.MIN_VALUE : Integer.parseInt(code),
                parts.group(2).equals("CONTINUE"));
    }
}
