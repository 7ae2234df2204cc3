package dev.tenon.builtin.json;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.builtin.files.BadRows;
import dev.tenon.builtin.files.DetectedFormat;
import dev.tenon.builtin.files.FileAttributes;
import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.GlobFields;
import dev.tenon.builtin.files.Growth;
import dev.tenon.builtin.files.InputFiles;
import dev.tenon.builtin.files.ReaderBinding;
import dev.tenon.builtin.files.ReaderReport;
import dev.tenon.builtin.files.RowReadOperator;
import dev.tenon.builtin.files.RowSource;
import dev.tenon.builtin.files.ValueSpelling;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads an array of objects, or JSON Lines. */
public final class JsonReader implements Component {
    private static final Attribute RECORDS_AT = Attribute.of(
                    "recordsAt",
                    "Records at",
                    Attribute.Kind.TEXT,
                    "Where the array is if the file wraps it in an object, as a JSON pointer such as /data/orders.")
            .advanced();

    private static final Attribute UNNEST = Attribute.of(
            "unnest",
            "A row for each element of",
            Attribute.Kind.TEXT,
            "A list, such as lines. Its elements' members become fields such as lines.sku, and an empty list keeps its record. Without it: lists stay JSON text.");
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
                    BadRows.MOST,
                    UNNEST,
                    GlobFields.UNION_BY_NAME,
                    GlobFields.SOURCE_FIELD,
                    InputFiles.STATE_FILE,
                    InputFiles.STATE_KEY,
                    InputFiles.ALLOW_NONE,
                    RECORDS_AT,
                    ValueSpelling.NULL_VALUES,
                    ValueSpelling.DECIMAL_SEPARATOR,
                    ValueSpelling.DATE_ORDER,
                    ValueSpelling.INFER,
                    FileAttributes.FOLLOW)
            .words("jsonl", "ndjson", "unnest", "flatten", "explode", "import", "load", "open")
            .endings("json", "jsonl", "ndjson")
            .reports(ReaderReport.TYPE)
            .build();

    record Source(Charset charset, JsonPointer recordsAt, String unnest, boolean unionByName, boolean follow) {
        boolean isByLine(Path file) {
            return follow || (recordsAt.matches() && JsonWriter.isNamedAsLines(file));
        }

        /** Nothing can follow the object that {@code recordsAt} points into. */
        Growth growth(Path file) {
            return isByLine(file) ? Growth.LINES : recordsAt.matches() ? Growth.VALUES : Growth.NONE;
        }

        JsonObjects open(FilePart file) throws IOException {
            JsonObjects objects = JsonObjects.open(file, charset, recordsAt, isByLine(file.path()));
            return unnest.isEmpty() ? objects : new UnnestedObjects(objects, unnest);
        }
    }

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();

        Source source = new Source(
                settings.charset(FileAttributes.CHARSET),
                JsonRecords.pointer(settings.text(RECORDS_AT)),
                settings.text(UNNEST),
                settings.flag(GlobFields.UNION_BY_NAME),
                ReaderBinding.follows(binder));
        ValueSpelling spelling = ValueSpelling.of(settings);
        InputFiles input = InputFiles.ofText(binder, source::growth);
        GlobFields fields = GlobFields.of(
                binder,
                ReaderBinding.schema(
                        binder, input, (files, warning) -> JsonInference.infer(files, source, spelling, warning)));
        Schema schema = fields.stored();
        JsonRecords records = new JsonRecords(schema);
        return new RowReadOperator.Job(
                        input,
                        fields,
                        spelling,
                        BadRows.policy(binder),
                        source.follow,
                        file -> new Rows(source.open(file), records, schema, new BitSet()))
                .bind(binder);
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.INPUT);
    }

    private record Rows(JsonObjects objects, JsonRecords records, Schema schema, BitSet present) implements RowSource {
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
            @Nullable Object[] values;
            try {
                values = records.values(object, present);
            } catch (TenonException twice) {
                throw new BadRecord(twice.getMessage(), object.toString());
            }
            if (Arrays.stream(values).allMatch(Objects::isNull)
                    && object.valueStream().anyMatch(JsonNode::isContainerNode)
                    && object.properties().stream()
                            .allMatch(member ->
                                    schema.indexOf(member.getKey()) < 0 && !records.isParent(member.getKey()))) {
                throw new BadRecord(
                        "the object has none of the fields " + schema.names()
                                + "; if the rows lie within it, set recordsAt",
                        object.toString());
            }
            return values;
        }

        @Override
        public boolean hadField(int field) {
            return present.get(field);
        }

        @Override
        public DetectedFormat taken() {
            return new DetectedFormat(objects.file.toString(), "", 0, 0, "", Map.of());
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
