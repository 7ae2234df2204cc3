package dev.tenon.components.csv;

import dev.tenon.components.files.Headers;
import dev.tenon.components.files.ReaderBinding;
import dev.tenon.data.Failures;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Globs;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.text.TypeGuess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads whole files for the names and types of their fields. Bad rows are left for the run to report. */
final class CsvInference {
    private final CsvDialect dialect;
    private final List<TypeGuess> guesses = new ArrayList<>();
    private @Nullable Schema names;
    private int named;

    private CsvInference(CsvDialect dialect) {
        this.dialect = dialect;
    }

    static Schema infer(List<Path> files, CsvDialect dialect, Consumer<String> warning) {
        CsvInference inference = new CsvInference(dialect);
        for (Path path : files) {
            try (CsvFile file = new CsvFile(path, dialect)) {
                if (file.readLayout(inference.names, true)) {
                    inference.scan(file);
                }
            } catch (IOException e) {
                throw Failures.reading(path, e);
            }
        }
        if (inference.names == null) {
            throw new TenonException(
                    files.get(0) + " is empty, so it has no header to take fields from; give the edge metadata");
        }
        return TypeGuess.schema(inference.names, inference.guesses, inference.named, warning);
    }

    /** The separator of the first file. A pipe is left alone, since it can be read only once. */
    static Optional<String> delimiter(Path files, CsvDialect dialect, Schema schema) {
        return Globs.files(files).stream()
                .findFirst()
                .filter(Files::isRegularFile)
                .flatMap(path -> {
                    try (CsvFile file = new CsvFile(path, dialect)) {
                        return file.readLayout(schema, true)
                                ? Optional.of(file.layout().delimiter())
                                : Optional.empty();
                    } catch (IOException e) {
                        throw Failures.reading(path, e);
                    }
                });
    }

    private void scan(CsvFile file) {
        List<String> header = file.layout().header();
        if (names == null) {
            names = Schema.of(
                    ReaderBinding.recordName(file.path()),
                    Headers.names(header).stream()
                            .map(name -> Field.of(name, FieldType.STRING))
                            .toList());
            named = dialect.header() ? Headers.extent(header) : header.size();
            header.forEach(cell -> guesses.add(new TypeGuess(file.notation())));
        } else if (Headers.extent(header) > names.size()) {
            throw file.faultAt(
                    file.layout().headerLine(),
                    "it has more columns than the first file; give the edge metadata to choose among them");
        }
        int[] columns = file.columns(names);
        long line = file.bodyLine();
        for (Chunker.Chunk chunk = file.next(true); chunk != null; chunk = file.next(true)) {
            try {
                line += file.split(chunk, dialect.header() ? header.size() : columns.length, (cells, splitter) -> {
                    for (int i = 0; i < columns.length; i++) {
                        guesses.get(i).add(cells, columns[i]);
                    }
                    return splitter.lines();
                });
            } catch (CsvFile.ChunkFault fault) {
                throw fault.in(file, line);
            }
        }
    }
}
