package dev.tenon.builtin.service;

import com.fasterxml.jackson.core.JsonPointer;
import dev.tenon.builtin.join.JoinAttributes;
import dev.tenon.builtin.join.ask.AskingJoin;
import dev.tenon.builtin.join.match.JoinSpec;
import dev.tenon.builtin.join.match.JoinTransform;
import dev.tenon.builtin.json.JsonRecords;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import java.net.URL;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Joins each master to what an HTTP service answers for its key. */
public final class ServiceJoin implements Component {
    private static final Attribute URL = Attribute.of(
                    "url",
                    "URL",
                    Attribute.Kind.TEXT,
                    "Such as https://example.org/rates/{currency}. Each {field} of the master is encoded into the path or the query.")
            .required();
    private static final Attribute METADATA = Attribute.of(
                    "metadata",
                    "Reply fields",
                    Attribute.Kind.METADATA,
                    "The id of the metadata of the reply's objects, which are input 1 of the transform.")
            .required()
            .with(Attribute.Trait.LOOKUP_METADATA);
    private static final Attribute KEY = Attribute.of(
                    "joinKey",
                    "Batch key",
                    Attribute.Kind.FIELDS,
                    "Sends these fields in batches instead: a POST of an array of objects, answered by an array in the same order.")
            .advanced();
    private static final Attribute RECORDS_AT = Attribute.of(
                    "recordsAt",
                    "Records at",
                    Attribute.Kind.TEXT,
                    "Where the records are if the reply wraps them in an object, as a JSON pointer such as /data.")
            .advanced();
    private static final Attribute BATCH_SIZE = Attribute.of(
                    "batchSize", "Batch size", Attribute.Kind.INTEGER, "The most keys in one POST.")
            .byDefault("100")
            .advanced();
    private static final Attribute CONCURRENCY = Attribute.of(
                    "concurrency", "Concurrency", Attribute.Kind.INTEGER, "The most requests at once.")
            .byDefault("8");
    private static final Attribute TIMEOUT = Attribute.of(
                    "timeout", "Timeout", Attribute.Kind.TEXT, "How long one request may take, such as 500ms or 30s.")
            .byDefault("30s")
            .advanced();
    private static final Attribute RETRIES = Attribute.of(
                    "retries",
                    "Retries",
                    Attribute.Kind.INTEGER,
                    "How often to try again after a timeout, a lost connection, 429 or a passing 5xx. Retry-After is honoured.")
            .byDefault("3")
            .advanced();
    private static final Attribute TOKEN = Attribute.of(
                    "token", "Bearer token", Attribute.Kind.TEXT, "Give it as a parameter, such as ${API_TOKEN}.")
            .advanced();
    private static final Attribute HEADERS = Attribute.of(
                    "headers",
                    "Headers",
                    Attribute.Kind.ESCAPED_TEXT,
                    "Further request headers, as Name: value, one a line.")
            .advanced();
    private static final int MOST_REQUESTS = 256;
    private static final int MOST_RETRIES = 100;

    private static final Declaration DECLARATION = Declaration.of(
                    "SERVICE_JOIN",
                    "Service join",
                    Declaration.Group.JOIN,
                    "Asks an HTTP JSON service for each master's key, in master order and with a cache. An object is a match, a list gives a record for each, and 404 or null is no match. Pages that a Link header names are read too.")
            .inputs(Port.required("master"))
            .outputs(Port.required("joined"), Port.optional("unmatched"))
            .attributes(
                    URL,
                    METADATA,
                    JoinAttributes.INNER_OR_LEFT,
                    Transforms.PREFILLED_TRANSFORM,
                    CONCURRENCY,
                    RECORDS_AT,
                    KEY,
                    BATCH_SIZE,
                    AskingJoin.MAX_CACHED,
                    TIMEOUT,
                    RETRIES,
                    TOKEN,
                    HEADERS,
                    Transforms.TRANSFORM_URL,
                    Transforms.CHARSET,
                    Transforms.ERROR_ACTIONS)
            .words("http", "rest", "api", "web", "url", "enrich")
            .reports(AskingJoin.Report.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        boolean batched = settings.has(KEY);
        String written = settings.text(URL);
        UrlTemplate url = SettingException.about(URL, () -> new UrlTemplate(written));
        if (batched != url.names().isEmpty()) {
            throw new SettingException(
                    URL,
                    batched
                            ? "with joinKey the keys go in the body, so it takes no {field}"
                            : "it needs a {field}, or else joinKey for batches");
        }
        List<KeyPart> parts = batched
                ? KeySettings.parts(settings, KEY, binder.input(0))
                : SettingException.about(
                        URL,
                        () -> KeyPart.ascending(url.names().stream()
                                .mapToInt(name -> KeySettings.field(binder.input(0), name, 0))
                                .toArray()));
        KeyEncoder key = KeyCodec.encoder(binder.input(0), parts, Set.of());
        List<Schema> inputs = List.of(binder.input(0), binder.project().schema(settings.text(METADATA)));
        JoinSpec spec = JoinSpec.toSource(
                inputs,
                JoinAttributes.types(settings, JoinAttributes.INNER_OR_LEFT, 1).get(0),
                key,
                JoinTransform.of(binder, inputs, 0));
        JoinAttributes.checkRowPorts(binder, spec);
        JsonPointer recordsAt = JsonRecords.pointer(settings.text(RECORDS_AT));
        JsonService.Terms terms = new JsonService.Terms(
                settings.duration(TIMEOUT),
                (int) Math.min(MOST_RETRIES, settings.number(RETRIES, 0, 0)),
                headers(settings));
        if (terms.timeout().isZero()) {
            throw new SettingException(TIMEOUT, "it must be more than 0");
        }
        AskingJoin.Policy policy = new AskingJoin.Policy(
                (int) Math.min(MOST_REQUESTS, settings.number(CONCURRENCY, 1, 1)),
                batched ? (int) Math.min(Batch.ROWS, settings.number(BATCH_SIZE, 1, 1)) : 1,
                settings.number(AskingJoin.MAX_CACHED, 0, -1));
        return spec.bind(context -> {
                    ServiceSource source = new ServiceSource(
                            new JsonService(terms),
                            url,
                            key.projected().schema(),
                            recordsAt,
                            new JsonRecords(inputs.get(1)));
                    return new AskingJoin(spec, policy, () -> source, context);
                })
                .reaches(Binding.Reach.SERVER);
    }

    @Override
    public String summary(Settings settings) {
        return settings.unexpanded(URL).replaceFirst("^\\w+://([^/]*@)?", "").replaceFirst("\\?.*", "");
    }

    /** Names and values in turn. */
    private static List<String> headers(Settings settings) {
        List<String> headers = new ArrayList<>(
                settings.has(TOKEN) ? List.of("Authorization", "Bearer " + settings.text(TOKEN)) : List.of());
        for (String line :
                settings.text(HEADERS).lines().filter(text -> !text.isBlank()).toList()) {
            String[] parts = line.split(":", 2);
            if (parts.length < 2) {
                throw new SettingException(HEADERS, "a line has no colon");
            }
            headers.addAll(List.of(parts[0].strip(), parts[1].strip()));
        }
        for (int i = 0; i < headers.size(); i += 2) {
            try {
                HttpRequest.newBuilder().header(headers.get(i), headers.get(i + 1));
            } catch (IllegalArgumentException e) {
                throw new SettingException(
                        HEADERS, "the header " + Values.quoted(headers.get(i)) + " or its value cannot be sent");
            }
        }
        return headers;
    }
}
