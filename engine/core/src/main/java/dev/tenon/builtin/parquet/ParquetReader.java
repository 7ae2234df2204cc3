package dev.tenon.builtin.parquet;

import dev.tenon.builtin.files.FileAttributes;
import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.GlobFields;
import dev.tenon.builtin.files.Headers;
import dev.tenon.builtin.files.InputFiles;
import dev.tenon.builtin.files.ReaderBinding;
import dev.tenon.builtin.files.ReaderReport;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.data.Failures;
import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.FieldType;
import dev.tenon.data.Inferred;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.ValueParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads Parquet files. */
public final class ParquetReader implements Component {
    private static final Declaration DECLARATION = Declaration.of(
                    "PARQUET_READER",
                    "Parquet reader",
                    Declaration.Group.READ,
                    "Reads the columns that the graph uses, with the file's own types. Nested members become fields such as address.city, and a list or a map becomes JSON text.")
            .outputs(Port.required("rows"))
            .attributes(
                    FileAttributes.INPUT,
                    GlobFields.UNION_BY_NAME,
                    GlobFields.SOURCE_FIELD,
                    InputFiles.STATE_FILE,
                    InputFiles.STATE_KEY,
                    InputFiles.ALLOW_NONE)
            .words("columnar", "spark", "pandas", "import", "load", "open")
            .endings("parquet")
            .reports(ReaderReport.TYPE)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        InputFiles files = InputFiles.ofBytes(binder);
        boolean unionByName = binder.settings().flag(GlobFields.UNION_BY_NAME);
        GlobFields fields = GlobFields.of(
                binder,
                ReaderBinding.schema(
                        binder, files, (found, warning) -> commonSchema(FilePart.paths(found), unionByName)));
        Schema schema = fields.output();
        ValueParser.checkFormats(schema);
        return Binding.of(context -> new ParquetReadOperator(files, fields, unionByName, context))
                .output(0, schema)
                .spreads(how -> how.inSplits(files.canBeShared()).reading(files.named()));
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FileAttributes.INPUT);
    }

    /** The fields of the first file, widened for the others, which must have the same names unless they are united. */
    private static Schema commonSchema(List<Path> files, boolean unionByName) {
        Schema common = schemaOf(files.get(0));
        for (Path file : files.subList(1, files.size())) {
            Schema other = schemaOf(file);
            FieldPairing pairing = FieldPairing.of(common.names(), other.names());
            if (!unionByName && (!pairing.isSameSize() || !pairing.namesAll())) {
                throw GlobFields.differing(pairing.describeSizes(files.get(0).toString(), file.toString())
                        + "; give the edge metadata with the fields that all files have");
            }
            List<Field> fields = new ArrayList<>(common.fields());
            for (int i = 0; i < other.size(); i++) {
                int known = pairing.namesake(i);
                if (known < 0) {
                    fields.add(other.field(i));
                } else {
                    fields.set(known, widened(fields.get(known), other.field(i), file));
                }
            }
            if (fields.size() > Headers.MAX_COLUMNS) {
                throw new TenonException(
                        file + ": the files have more than " + Headers.MAX_COLUMNS + " different columns");
            }
            common = Schema.of(common.name(), fields);
        }
        return common;
    }

    private static Field widened(Field field, Field other, Path file) {
        if (Inferred.NO_VALUES.marks(field) || Inferred.NO_VALUES.marks(other)) {
            return field.widenedFor(other);
        }
        if (field.type() != other.type() && !(isExact(field) && isExact(other))) {
            throw new TenonException("the field " + Values.quoted(field.name()) + " has the type " + other.typeName()
                    + " in " + file + ", but " + field.typeName() + " in the files before it; give the edge metadata");
        }
        Field wide = other.isLarge() ? other.withName(field.name()).widenedFor(field) : field.widenedFor(other);
        // Days and timestamps differ only in their format, and that of days would hide the times.
        return field.properties().equals(other.properties()) ? wide : wide.withoutProperties(Set.of("format"));
    }

    private static boolean isExact(Field field) {
        return field.type().isNumeric() && field.type() != FieldType.NUMBER;
    }

    private static Schema schemaOf(Path path) {
        try (ParquetFile file = ParquetFile.open(path)) {
            return file.schema();
        } catch (IOException e) {
            throw Failures.reading(path, e);
        }
    }
}
