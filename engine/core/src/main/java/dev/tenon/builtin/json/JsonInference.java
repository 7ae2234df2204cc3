package dev.tenon.builtin.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.Headers;
import dev.tenon.builtin.files.ReaderBinding;
import dev.tenon.builtin.files.RowSource;
import dev.tenon.builtin.files.ValueSpelling;
import dev.tenon.data.Failures;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.ColumnEvidence;
import dev.tenon.data.text.InferredColumns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads whole files for the names and types of their members. Bad records are left for the run to report. */
final class JsonInference {
    private final JsonReader.Source source;
    private final ValueSpelling spelling;
    private final InferredColumns columns;
    private final Map<String, Integer> positions = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    /** For a name that another file has in another letter case, the spelling of the first such file. */
    private final Map<String, String> aliases;

    /** In lower case, the names that some file has in two letter cases. Those stay two fields. */
    private final Set<String> keptApart = new HashSet<>();

    private boolean foundList;

    private JsonInference(JsonReader.Source source, ValueSpelling spelling, Map<String, String> aliases) {
        this.aliases = aliases;
        this.source = source;
        this.spelling = spelling;
        this.columns = spelling.inferredColumns(true);
    }

    static Schema infer(
            List<FilePart> files, JsonReader.Source source, ValueSpelling spelling, Consumer<String> warning) {
        JsonInference inference = new JsonInference(source, spelling, Map.of()).scanAll(files);
        if (source.unionByName() && !inference.foundAliases().isEmpty()) {
            inference = new JsonInference(source, spelling, inference.foundAliases()).scanAll(files);
        }
        if (!source.unnest().isEmpty() && !inference.foundList) {
            warning.accept("no record has the member " + Values.quoted(source.unnest()) + " that unnest names");
        }
        inference.warnings.forEach(warning);
        List<Field> fields = inference.fields();
        if (fields.isEmpty()) {
            throw new TenonException(
                    files.get(0).path() + " has no objects to take fields from; give the edge metadata");
        }
        return Schema.of(ReaderBinding.recordName(files.get(0).path()), fields);
    }

    private JsonInference scanAll(List<FilePart> files) {
        do {
            files.forEach(this::scan);
        } while (columns.needsSecondPass());
        return this;
    }

    private Map<String, String> foundAliases() {
        Map<String, String> firstByFolded = new HashMap<>();
        Map<String, String> found = new HashMap<>();
        for (String name : positions.keySet()) {
            String first = firstByFolded.putIfAbsent(folded(name), name);
            if (first != null && !keptApart.contains(folded(name))) {
                found.put(name, first);
            }
        }
        return found;
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /**
     * The fields found. A member that is an object in some records and null in the others gives only its nested fields.
     */
    private List<Field> fields() {
        Set<String> parents = new HashSet<>();
        for (String name : positions.keySet()) {
            for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
                parents.add(name.substring(0, dot));
            }
        }
        return columns.fields(List.copyOf(positions.keySet())).stream()
                .filter(field ->
                        !parents.contains(field.name()) || column(field.name()).hasValues())
                .toList();
    }

    private ColumnEvidence column(String name) {
        return columns.column(positions.computeIfAbsent(name, added -> positions.size()));
    }

    private void scan(FilePart part) {
        Path file = part.path();
        try (JsonObjects objects = source.open(part)) {
            long count = 0;
            Set<String> names = new HashSet<>();
            Set<String> foldedNames = new HashSet<>();
            JsonNode first = JsonRecords.MAPPER.nullNode();
            for (JsonNode object = nextSound(objects); object != null; object = nextSound(objects)) {
                first = count++ == 0 ? object : first;
                JsonRecords.flatten(object, "", (name, value) -> {
                    column(aliases.getOrDefault(name, name))
                            .add(spelling.nulls().apply(value));
                    if (source.unionByName() && names.add(name) && !foldedNames.add(folded(name))) {
                        keptApart.add(folded(name));
                    }
                });
                if (positions.size() > Headers.MAX_COLUMNS) {
                    throw new TenonException(file + ", line " + objects.line + ": the objects have more than "
                            + Headers.MAX_COLUMNS + " different members");
                }
            }
            foundList |= objects instanceof UnnestedObjects unnested && unnested.hasFoundList();
            if (count == 1) {
                first.properties().stream()
                        .filter(member -> member.getValue().path(0).isObject())
                        .findFirst()
                        .ifPresent(member -> warnings.add(file + " is read as one record; if its rows are in "
                                + member.getKey() + ", set recordsAt=\"/" + member.getKey() + "\""));
            }
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
    }

    private static @Nullable JsonNode nextSound(JsonObjects objects) throws IOException {
        try {
            return objects.next(true);
        } catch (RowSource.BadRecord bad) {
            return JsonRecords.MAPPER.nullNode();
        }
    }
}
