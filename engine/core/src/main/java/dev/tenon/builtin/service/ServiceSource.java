package dev.tenon.builtin.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.builtin.join.ask.KeySource;
import dev.tenon.builtin.json.JsonRecords;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a service about keys, and turns its answers into records.
 *
 * @param recordsAt where in each answer the records are
 */
record ServiceSource(JsonService service, UrlTemplate url, Schema key, JsonPointer recordsAt, JsonRecords replies)
        implements KeySource {
    @Override
    public List<List<@Nullable Object[]>> ask(List<@Nullable Object[]> keys) throws IOException, InterruptedException {
        List<@Nullable Object[]> whole =
                keys.stream().filter(ServiceSource::isWhole).toList();
        Iterator<List<JsonNode>> answers = (whole.isEmpty()
                        ? List.<List<JsonNode>>of()
                        : url.names().isEmpty() ? post(whole) : List.of(get(whole.get(0))))
                .iterator();
        return keys.stream()
                .map(values -> isWhole(values) ? records(answers.next(), values) : List.<@Nullable Object[]>of())
                .toList();
    }

    /** A key with a null or an empty text matches nothing. It is not sent, since /customers/ would name them all. */
    private static boolean isWhole(@Nullable Object[] values) {
        return Arrays.stream(values)
                .allMatch(value -> value != null && !Values.text(value).isEmpty());
    }

    private List<JsonNode> get(@Nullable Object[] values) throws InterruptedException {
        Optional<URI> uri = url.with(Arrays.stream(values).map(Values::text).toList());
        return uri.isEmpty() ? List.of() : inner(service.call(uri.get(), null));
    }

    private List<List<JsonNode>> post(List<@Nullable Object[]> keys) throws IOException, InterruptedException {
        BatchBuilder rows = new BatchBuilder(key);
        keys.forEach(rows::addValues);
        String body = new String(new JsonRecords(key).format(rows.take(), "[", ",", ""), UTF_8) + "]";
        List<JsonNode> reply = inner(service.call(url.with(List.of()).orElseThrow(), body.getBytes(UTF_8)));
        List<JsonNode> answers = reply.stream()
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .toList();
        if (answers.size() != keys.size()) {
            throw new TenonException("the service must answer " + keys.size()
                    + " keys with an array of as many, but sent "
                    + Values.quoted(reply.stream().map(JsonNode::toString).collect(Collectors.joining(" "))));
        }
        return answers.stream().map(List::of).toList();
    }

    private List<JsonNode> inner(List<JsonNode> values) {
        for (JsonNode value : values) {
            if (!value.isNull() && value.at(recordsAt).isMissingNode()) {
                throw new TenonException(
                        "the reply has nothing at recordsAt=\"" + recordsAt + "\": " + Values.quoted(value.toString()));
            }
        }
        return values.stream().map(value -> value.at(recordsAt)).toList();
    }

    private List<@Nullable Object[]> records(List<JsonNode> answer, @Nullable Object[] asked) {
        try {
            return answer.stream()
                    .flatMap(value -> replies.namedRecords(value).stream())
                    .toList();
        } catch (TenonException e) {
            throw new TenonException(
                    "the reply for the key "
                            + Arrays.stream(asked)
                                    .map(Values::text)
                                    .map(Values::quoted)
                                    .collect(Collectors.joining(", "))
                            + ": " + e.getMessage(),
                    e);
        }
    }

    @Override
    public void close() {
        service.close();
    }
}
