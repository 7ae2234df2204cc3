package dev.tenon.builtin.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.builtin.json.JsonRecords;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * One page of a service's answer.
 *
 * @param values the JSON values of its body, which may have several, as in JSON Lines
 * @param bytes the size of that body, unpacked
 * @param next where the {@code Link} header says that the answer goes on
 */
record Reply(List<JsonNode> values, int bytes, Optional<URI> next) {
    static final int LARGEST = 32 << 20;

    private static final Pattern LINK = Pattern.compile("<([^>]*+)>((?:[^<\"]++|\"[^\"]*+\")*+)");
    private static final Pattern NEXT = Pattern.compile("(?i);\\s*rel\\s*=\\s*(?:next\\b|\"(?:[^\"]*\\s)?next[\\s\"])");

    /** @param place the address for messages, without its query */
    static Reply of(HttpResponse<?> response, byte[] body, String place) {
        if (response.statusCode() == 206 || (response.statusCode() == 202 && body.length == 0)) {
            throw new TenonException(place + " answered " + response.statusCode()
                    + (response.statusCode() == 202
                            ? " with nothing: it has accepted the request, but has no answer yet"
                            : ", which is only a part of its answer"));
        }
        byte[] text = unpacked(response, body, place);
        List<JsonNode> values = new ArrayList<>();
        try (JsonParser parser = JsonRecords.MAPPER.createParser(text)) {
            while (parser.nextToken() != null) {
                values.add(JsonRecords.MAPPER.readTree(parser));
            }
        } catch (IOException e) {
            throw new TenonException(place + " did not answer with JSON: " + Values.quoted(new String(text, UTF_8)), e);
        }
        return new Reply(values, text.length, next(response, place));
    }

    static TenonException tooLarge(String place) {
        return new TenonException(
                place + " sent more than " + (LARGEST >> 20) + " MB, the limit for a reply with all its pages");
    }

    private static byte[] unpacked(HttpResponse<?> response, byte[] body, String place) {
        if (body.length == 0
                || !response.headers()
                        .firstValue("Content-Encoding")
                        .orElse("")
                        .toLowerCase(Locale.ROOT)
                        .endsWith("gzip")) {
            return body;
        }
        try (InputStream in = GzipCompressorInputStream.builder()
                .setByteArray(body)
                .setDecompressConcatenated(true)
                .get()) {
            byte[] text = in.readNBytes(LARGEST + 1);
            if (text.length > LARGEST) {
                throw tooLarge(place);
            }
            return text;
        } catch (IOException e) {
            throw new TenonException(place + " sent gzip data that is damaged or cut short", e);
        }
    }

    /** A page on another host would get the request's token, and leaving it out would lose rows. */
    private static Optional<URI> next(HttpResponse<?> response, String place) {
        URI asked = response.uri();
        Optional<String> link = response.headers().allValues("Link").stream()
                .flatMap(header -> LINK.matcher(header).results())
                .filter(found -> NEXT.matcher(found.group(2)).find())
                .map(found -> found.group(1).strip())
                .findFirst();
        try {
            // URI.resolve would drop the last part of the path before a bare query.
            Optional<URI> next =
                    link.map(target -> asked.resolve(target.startsWith("?") ? asked.getRawPath() + target : target));
            if (next.filter(page -> !origin(page).equalsIgnoreCase(origin(asked)))
                    .isPresent()) {
                throw new TenonException(place + " has its next page on another host, " + origin(next.orElseThrow())
                        + ", which is not asked");
            }
            return next;
        } catch (IllegalArgumentException e) {
            throw new TenonException(place + " names a next page that is no valid URL", e);
        }
    }

    private static String origin(URI uri) {
        return uri.getScheme() + "://" + uri.getHost() + ":"
                + (uri.getPort() >= 0 ? uri.getPort() : "https".equalsIgnoreCase(uri.getScheme()) ? 443 : 80);
    }
}
