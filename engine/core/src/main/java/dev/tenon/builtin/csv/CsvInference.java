package dev.tenon.builtin.csv;

import dev.tenon.builtin.files.FilePart;
import dev.tenon.builtin.files.Headers;
import dev.tenon.builtin.files.ReaderBinding;
import dev.tenon.builtin.files.UnitedNames;
import dev.tenon.data.Failures;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.text.InferredColumns;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads whole files for the names and types of their fields. Bad rows are left for the run to report. */
final class CsvInference {
    private final CsvDialect dialect;
    private final InferredColumns columns;
    private final UnitedNames united = new UnitedNames();
    private @Nullable Schema names;

    /** The columns up to the last that has a name. Those after it are fields only if they have values. */
    private int named;

    private CsvInference(CsvDialect dialect) {
        this.dialect = dialect;
        this.columns = dialect.spelling().inferredColumns(false);
    }

    static Schema infer(List<FilePart> files, CsvDialect dialect) {
        CsvInference inference = new CsvInference(dialect);
        do {
            files.forEach(inference::scan);
        } while (inference.columns.needsSecondPass());
        if (dialect.shape().unionByName()) {
            return inference.united.schema(files.get(0).path(), inference.columns);
        }
        Schema names = inference.names;
        if (names == null) {
            throw new TenonException(
                    files.get(0).path() + " is empty, so it has no header to take fields from; give the edge metadata");
        }
        int count = names.size();
        while (count > inference.named && !inference.columns.column(count - 1).hasValues()) {
            count--;
        }
        return Schema.of(names.name(), inference.columns.fields(names.names().subList(0, count)));
    }

    private void scan(FilePart part) {
        try (CsvFile file = new CsvFile(part, dialect)) {
            if (file.readLayout(names, true)) {
                scan(file);
            }
        } catch (IOException e) {
            throw Failures.reading(part.path(), e);
        }
    }

    private void scan(CsvFile file) {
        List<String> header = file.layout().header();
        if (dialect.shape().unionByName()) {
            columns.alsoGiven(file.notation());
            scan(file, ReaderBinding.textFields(file.path(), header), united.place(header, file.path()));
            return;
        }
        if (names == null) {
            names = ReaderBinding.textFields(file.path(), header);
            named = dialect.header() ? Headers.extent(header) : header.size();
            columns.alsoGiven(file.notation());
        } else if (dialect.header()) {
            Headers.requireSame(
                    header, names, file.path() + ", line " + file.layout().headerLine());
        }
        scan(file, names, IntStream.range(0, names.size()).toArray());
    }

    /** @param targets for each of the fields, the column that gathers its evidence */
    private void scan(CsvFile file, Schema fields, int[] targets) {
        new ChunkScan(
                        file,
                        fields,
                        IntStream.of(targets).mapToObj(columns::column).toList())
                .run();
    }
}
