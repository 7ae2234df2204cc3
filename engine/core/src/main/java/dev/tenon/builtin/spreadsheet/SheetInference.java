package dev.tenon.builtin.spreadsheet;

import dev.tenon.builtin.files.GlobFields;
import dev.tenon.builtin.files.Headers;
import dev.tenon.builtin.files.ReaderBinding;
import dev.tenon.builtin.files.UnitedNames;
import dev.tenon.builtin.files.ValueSpelling;
import dev.tenon.data.Failures;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.text.InferredColumns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads whole sheets for the names and types of their fields. Bad rows are left for the run to report. */
final class SheetInference {
    private final SheetTable.Choice choice;
    private final ValueSpelling spelling;
    private final InferredColumns columns;
    private final UnitedNames united = new UnitedNames();
    private List<String> header = List.of();
    private @Nullable Schema names;

    private SheetInference(SheetTable.Choice choice, ValueSpelling spelling) {
        this.choice = choice;
        this.spelling = spelling;
        this.columns = spelling.inferredColumns(false);
    }

    static Schema infer(List<Path> files, SheetTable.Choice choice, ValueSpelling spelling) {
        SheetInference inference = new SheetInference(choice, spelling);
        do {
            files.forEach(inference::scan);
        } while (inference.columns.needsSecondPass());
        return choice.shape().unionByName()
                ? inference.united.schema(files.get(0), inference.columns)
                : inference.schema(files.get(0));
    }

    /** A column with neither a name nor a value is no field. */
    private Schema schema(Path first) {
        List<Field> all = columns.fields(names == null ? List.of() : names.names());
        List<Field> fields = IntStream.range(0, all.size())
                .filter(i -> !header.get(i).isEmpty()
                        || columns.column(i).hasValues()
                        || !choice.shape().header())
                .mapToObj(all::get)
                .toList();
        if (fields.isEmpty()) {
            throw new TenonException(first + ": the sheet is empty; choose another with sheet");
        }
        return Schema.of(ReaderBinding.recordName(first), fields);
    }

    private void scan(Path file) {
        try (SheetTable table = SheetTable.open(file, choice, names)) {
            IntUnaryOperator target = column -> column;
            if (choice.shape().unionByName()) {
                int[] targets = united.place(table.header(), file);
                target = column -> targets[column];
            } else if (names == null && !table.header().isEmpty()) {
                header = table.header();
                names = ReaderBinding.textFields(file, header);
            } else if (names != null && Headers.extent(table.header()) > names.size()) {
                throw GlobFields.differing(file
                        + ": it has more columns than the first file; give the edge metadata to choose among them");
            }
            for (@Nullable Object[] values = table.nextSound(); values != null; values = table.nextSound()) {
                for (int i = 0; i < values.length; i++) {
                    columns.column(target.applyAsInt(i)).add(spelling.nulls().apply(values[i]));
                }
            }
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
    }
}
