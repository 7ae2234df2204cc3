package dev.tenon.builtin.files;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Level;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.SettingException;
import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumnBuilder;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The fields of a file reader: those that its files hold, and the one that says which file a row came from. */
public final class GlobFields {
    public static final Attribute UNION_BY_NAME = Attribute.flag(
                    "unionByName",
                    "Columns may differ",
                    false,
                    "Whether the files of a glob may have different columns. They are stacked by name, and a field that a file lacks is null.")
            .with(Attribute.Trait.STACKS_FILES);
    public static final Attribute SOURCE_FIELD = Attribute.of(
                    "sourceField",
                    "Field for the file's name",
                    Attribute.Kind.TEXT,
                    "A field to add, which holds the name of each row's file. Without it: none.")
            .advanced();

    private final Schema output;
    private final Schema stored;

    /** The position of the source field in the output, or -1. */
    private final int source;

    private GlobFields(Schema output, int source) {
        this.output = output;
        this.source = source;
        this.stored = new Schema(
                output.name(),
                IntStream.range(0, output.size())
                        .filter(field -> field != source)
                        .mapToObj(output::field)
                        .toList(),
                output.properties());
    }

    /** @param schema the metadata on output 0, which must then have any source field, or else what the files show */
    public static GlobFields of(Binder binder, Schema schema) {
        String name = binder.settings().text(SOURCE_FIELD);
        if (name.isEmpty() || schema.size() == 0) {
            return new GlobFields(schema, -1);
        }
        if (binder.declaredOutput(0).isEmpty()) {
            if (schema.names().stream().anyMatch(name::equalsIgnoreCase)) {
                throw new SettingException(
                        SOURCE_FIELD,
                        "the files have a field " + Values.quoted(name) + " of their own; choose another name");
            }
            List<Field> fields = Stream.concat(schema.fields().stream(), Stream.of(Field.of(name, FieldType.STRING)))
                    .toList();
            return new GlobFields(new Schema(schema.name(), fields, schema.properties()), schema.size());
        }
        // A field that was renamed in the metadata keeps its old name as its label.
        int source = IntStream.range(0, schema.size())
                .filter(field -> name.equals(schema.field(field).property("label")))
                .findFirst()
                .orElse(schema.indexOf(name));
        if (source < 0 || schema.field(source).type() != FieldType.STRING || schema.size() == 1) {
            throw new SettingException(
                    SOURCE_FIELD,
                    "the metadata on output 0 needs a string field " + Values.quoted(name)
                            + " beside those of the files");
        }
        return new GlobFields(schema, source);
    }

    /** The failure for a file whose columns are not those of the first, which the designer can mend in a click. */
    public static TenonException differing(String fault) {
        return Question.of(
                        fault + ". If the files are meant to differ, set unionByName=\"true\"",
                        Question.Answer.setting("Stack the files by column name", UNION_BY_NAME.name(), "true"))
                .failure();
    }

    public Schema output() {
        return output;
    }

    /** The fields that are read from the files. */
    public Schema stored() {
        return stored;
    }

    /** For a file that has all the stored fields. */
    public OfFile in(Path file) {
        return new OfFile(file, IntStream.range(0, stored.size()).toArray());
    }

    /** For a file that has those of the stored fields that its header names. Fails if that is none. */
    public OfFile in(Path file, List<String> header) {
        int[] columns = Headers.columnsIfAny(header, stored, file.toString());
        return new OfFile(
                file,
                IntStream.range(0, columns.length)
                        .filter(field -> columns[field] >= 0)
                        .toArray());
    }

    /** Warns of each stored field that is not among those which some file had. */
    public void warnOfAbsent(BitSet present, OperatorContext context) {
        for (int field = present.nextClearBit(0);
                !present.isEmpty() && field < stored.size();
                field = present.nextClearBit(field + 1)) {
            context.log(
                    Level.WARNING,
                    "no file has the field " + Values.quoted(stored.field(field).name())
                            + ", so it is always null; check its name");
        }
    }

    /** The fields that one file has. Thread-safe. */
    public final class OfFile {
        private final Path file;

        /** Their positions among the stored fields. */
        private final int[] own;

        private final Schema schema;

        private OfFile(Path file, int[] own) {
            this.file = file;
            this.own = own;
            this.schema = new Schema(
                    stored.name(), Arrays.stream(own).mapToObj(stored::field).toList(), stored.properties());
        }

        public Schema schema() {
            return schema;
        }

        /** Sets the positions that its fields have among the stored ones. */
        public void markIn(BitSet present) {
            Arrays.stream(own).forEach(present::set);
        }

        /** Those of its fields that anything downstream reads. */
        public BitSet wanted(OperatorContext context) {
            BitSet wanted = new BitSet();
            IntStream.range(0, own.length)
                    .filter(field -> context.isWanted(0, inOutput(field)))
                    .forEach(wanted::set);
            return wanted;
        }

        /** Makes rows of the reader's output of rows with the file's fields. */
        public Batch complete(Batch rows) {
            if (own.length == output.size() || rows.size() == 0) {
                return rows;
            }
            Column[] columns = new Column[output.size()];
            Arrays.setAll(columns, field -> Column.ofNulls(output.field(field), rows.size()));
            for (int field = 0; field < own.length; field++) {
                columns[inOutput(field)] = rows.column(field);
            }
            if (source >= 0) {
                BytesColumnBuilder name = new BytesColumnBuilder(1, 0);
                name.add(String.valueOf(file.getFileName()));
                columns[source] = name.build().gather(new int[rows.size()], rows.size());
            }
            return new Batch(rows.size(), columns);
        }

        private int inOutput(int field) {
            return source >= 0 && own[field] >= source ? own[field] + 1 : own[field];
        }
    }
}
