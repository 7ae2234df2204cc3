package dev.tenon.jet;

import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host and a port that the user has named. */
public record Endpoint(String host, int port) {
    public static final String LOOPBACK = "127.0.0.1";
    public static final int DEFAULT_PORT = 5701;

    private static final Pattern FORM = Pattern.compile("(\\[[0-9A-Fa-f:.]+]|[\\w.-]+)(?::(\\d{1,5}))?");

    /** Reads {@code HOST:PORT}, or a host alone. */
    public static Endpoint parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches() || (parts.group(2) != null && Integer.parseInt(parts.group(2)) > 65_535)) {
            throw new TenonException(
                    Values.quoted(text) + " is not an address such as " + LOOPBACK + ":" + DEFAULT_PORT);
        }
        return new Endpoint(parts.group(1), parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2)));
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
