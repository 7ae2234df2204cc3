package dev.tenon.builtin.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.data.TenonException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A URL with {@code {field}} places. They can stand only after the host, and values are percent-encoded into them. */
final class UrlTemplate {
    private static final Pattern ORIGIN = Pattern.compile("(?i)https?://[^/?#{}]+(?=[/?]|$)");
    private static final Pattern PLACE = Pattern.compile("\\{([^{}]*)}");
    private static final Pattern DOT_SEGMENT = Pattern.compile("[^?]*/\\.\\.?(?:[/?].*)?");

    private final String template;
    private final List<String> names;

    UrlTemplate(String template) {
        if (!ORIGIN.matcher(template).lookingAt()) {
            throw new TenonException(
                    "it must start with http:// or https:// and a host; a {field} can stand only in the path or the query");
        }
        this.template = template;
        this.names = PLACE.matcher(template)
                .results()
                .map(place -> place.group(1).strip())
                .toList();
        try {
            URI sample = new URI(PLACE.matcher(template).replaceAll("x"));
            if (sample.getHost() == null || sample.getUserInfo() != null) {
                throw new TenonException(
                        sample.getHost() == null
                                ? "it has no valid host"
                                : "a login belongs in token or headers, not in the URL");
            }
        } catch (URISyntaxException e) {
            throw new TenonException("it is not a valid URL: " + e.getReason(), e);
        }
    }

    /** The field of each place, in order. */
    List<String> names() {
        return names;
    }

    /** Empty if a value is {@code .} or {@code ..} in the path, which would name another resource. */
    Optional<URI> with(List<String> values) {
        Iterator<String> next = values.iterator();
        String url = PLACE.matcher(template)
                .replaceAll(place -> URLEncoder.encode(next.next(), UTF_8).replace("+", "%20"));
        return DOT_SEGMENT.matcher(url).matches() ? Optional.empty() : Optional.of(URI.create(url));
    }
}
