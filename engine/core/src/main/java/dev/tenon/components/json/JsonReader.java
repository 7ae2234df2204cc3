package dev.tenon.components.json;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.components.files.BadRows;
import dev.tenon.components.files.FileAttributes;
import dev.tenon.components.files.Headers;
import dev.tenon.components.files.ReaderBinding;
import dev.tenon.components.files.RowReadOperator;
import dev.tenon.components.files.RowSource;
import dev.tenon.data.Failures;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.ValueGuess;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads an array of objects, or JSON Lines. */
public final class JsonReader implements Component {
    private static final Attribute RECORDS_AT = Attribute.of(
                    "recordsAt",
                    "Records at",
                    Attribute.Kind.TEXT,
                    "Where the array is if the file wraps it in an object, as a JSON pointer such as /data/orders.")
            .advanced();

    private static final Declaration DECLARATION = Declaration.of(
                    "JSON_READER",
                    "JSON reader",
                    Declaration.Group.READ,
                    "Reads an array of objects, or one object a line. Nested members become fields such as address.city, and a list stays JSON text.")
            .outputs(Port.required("rows"), Port.optional("bad rows"))
            .attributes(
                    FileAttributes.INPUT,
                    FileAttributes.CHARSET,
                    BadRows.POLICY,
                    RECORDS_AT,
                    FileAttributes.DECIMAL_SEPARATOR,
                    FileAttributes.DATE_ORDER,
                    FileAttributes.FOLLOW)
            .build();

    private record Source(Charset charset, JsonPointer recordsAt, boolean follow) {
        JsonObjects open(Path file) throws IOException {
            return JsonObjects.open(
                    file, charset, recordsAt, follow || (recordsAt.matches() && JsonWriter.isNamedAsLines(file)));
        }
    }

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        String pointer = settings.text(RECORDS_AT);
        Source source = new Source(
                settings.charset(FileAttributes.CHARSET),
                JsonPointer.compile(pointer.isEmpty() || pointer.startsWith("/") ? pointer : "/" + pointer),
                ReaderBinding.follows(binder));
        Schema schema = ReaderBinding.schema(binder, (files, warning) -> infer(files, source, warning));
        JsonRecords records = new JsonRecords(schema);
        return new RowReadOperator.Job(
                        settings.path(FileAttributes.INPUT),
                        schema,
                        FileAttributes.notation(settings),
                        BadRows.policy(binder),
                        source.follow,
                        file -> new Rows(source.open(file), records, schema))
                .bind();
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.INPUT);
    }

    private static Schema infer(List<Path> files, Source source, Consumer<String> warning) {
        Map<String, ValueGuess> guesses = new LinkedHashMap<>();
        for (Path file : files) {
            try (JsonObjects objects = source.open(file)) {
                int count = 0;
                JsonNode first = JsonRecords.MAPPER.nullNode();
                for (JsonNode object = nextSound(objects); object != null; object = nextSound(objects)) {
                    first = count++ == 0 ? object : first;
                    JsonRecords.flatten(
                            object,
                            "",
                            (name, value) -> guesses.computeIfAbsent(name, added -> new ValueGuess(true))
                                    .add(value));
                    if (guesses.size() > Headers.MAX_COLUMNS) {
                        throw new TenonException(file + ", line " + objects.line + ": the objects have more than "
                                + Headers.MAX_COLUMNS + " different members");
                    }
                }
                if (count == 1) {
                    first.properties().stream()
                            .filter(member -> member.getValue().path(0).isObject())
                            .findFirst()
                            .ifPresent(member -> warning.accept(file + " is read as one record; if its rows are in "
                                    + member.getKey() + ", set recordsAt=\"/" + member.getKey() + "\""));
                }
            } catch (IOException e) {
                throw Failures.reading(file, e);
            }
        }
        // An object that is null in some records is no field of its own.
        Set<String> parents = guesses.keySet().stream()
                .filter(name -> name.contains("."))
                .map(name -> name.substring(0, name.lastIndexOf('.')))
                .collect(Collectors.toSet());
        guesses.entrySet().removeIf(entry -> entry.getValue().isEmpty() && parents.contains(entry.getKey()));
        if (guesses.isEmpty()) {
            throw new TenonException(files.get(0) + " has no objects to take fields from; give the edge metadata");
        }
        return Schema.of(
                ReaderBinding.recordName(files.get(0)),
                guesses.entrySet().stream()
                        .map(entry -> entry.getValue().field(entry.getKey()))
                        .toList());
    }

    /** Bad records are left for the run to report. */
    private static @Nullable JsonNode nextSound(JsonObjects objects) throws IOException {
        try {
            return objects.next(true);
        } catch (RowSource.BadRecord bad) {
            return JsonRecords.MAPPER.nullNode();
        }
    }

    private record Rows(JsonObjects objects, JsonRecords records, Schema schema) implements RowSource {
        @Override
        public @Nullable Object @Nullable [] next(boolean complete) throws IOException {
            JsonNode object = objects.next(complete);
            if (object == null) {
                return null;
            }
            if (!object.isObject()) {
                throw new BadRecord(
                        "a record must be an object, not " + Values.quoted(object.toString()), object.toString());
            }
            @Nullable Object[] values = records.values(object);
            if (Arrays.stream(values).allMatch(Objects::isNull)
                    && object.valueStream().anyMatch(JsonNode::isContainerNode)
                    && object.properties().stream().allMatch(member -> schema.indexOf(member.getKey()) < 0)) {
                throw new BadRecord(
                        "the object has none of the fields " + schema.names()
                                + "; if the rows lie within it, set recordsAt",
                        object.toString());
            }
            return values;
        }

        @Override
        public long line() {
            return objects.line;
        }

        @Override
        public void close() throws IOException {
            objects.close();
        }
    }
}
