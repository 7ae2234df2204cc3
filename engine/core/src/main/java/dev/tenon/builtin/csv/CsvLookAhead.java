package dev.tenon.builtin.csv;

import dev.tenon.builtin.files.FilePart;
import dev.tenon.data.Schema;
import dev.tenon.data.text.DeclaredColumns;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a file a second time, as far as is needed to find the notation of a column. It opens the file on first use. */
final class CsvLookAhead implements DeclaredColumns.LookAhead {
    private final FilePart part;
    private final CsvDialect dialect;
    private final Schema schema;
    private @Nullable CsvFile file;

    CsvLookAhead(FilePart part, CsvDialect dialect, Schema schema) {
        this.part = part;
        this.dialect = dialect;
        this.schema = schema;
    }

    @Override
    public boolean advance(DeclaredColumns declared) {
        if (file == null) {
            file = new CsvFile(part, dialect);
            return file.readLayout(schema, true);
        }
        int[] columns = file.columns(schema);
        Chunker.Chunk chunk = file.next(true);
        try {
            return chunk != null
                    && file.split(chunk, file.width(schema), (cells, splitter) -> {
                        declared.show(cells, columns);
                        return true;
                    });
        } catch (CsvFile.ChunkFault fault) {
            // The main pass over the file will meet the same fault, and report it with its line.
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
