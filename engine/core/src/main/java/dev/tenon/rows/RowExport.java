package dev.tenon.rows;

import dev.tenon.data.Counts;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.graph.GraphNode;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a view out of Tenon, as a file or as text for the clipboard. */
public final class RowExport {
    /** The most cells and the most characters in one copy. */
    public static final int MOST_CELLS = 5_000_000;

    public static final int MOST_CHARACTERS = 30_000_000;

    /** A rectangle of a view. Each range includes its start and not its end. */
    public record Cells(int firstLine, int endLine, int firstField, int endField) {
        public static Cells all(RowView view) {
            return new Cells(0, view.size(), 0, view.schema().size());
        }

        public int lines() {
            return endLine - firstLine;
        }

        public boolean contains(int line, int field) {
            return line >= firstLine && line < endLine && field >= firstField && field < endField;
        }
    }

    private RowExport() {}

    /** Writes all of the view, as the writer for the file's ending does. The file appears whole or not at all. */
    public static void save(RowView view, Path file, Progress progress) {
        String name = String.valueOf(file.getFileName());
        String ending = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        if (!ending.matches("csv|xlsx") || name.contains("${")) {
            throw new TenonException("cannot write " + file + ": the name must end in .csv or .xlsx, and have no ${");
        }
        GraphNode writer = GraphNode.of("WRITER", ending.equals("csv") ? "CSV_WRITER" : "SPREADSHEET_WRITER")
                .with("fileURL", "./" + name);
        Rows rows = view.rows();
        new RowFeed(rows, rows.schema(), rows::batch, view.order(), progress)
                .sendTo(writer, file.toAbsolutePath().resolveSibling("."));
    }

    /**
     * The cells with tabs between them, quoted as spreadsheets expect.
     *
     * @throws TenonException if they are too many; a copy is never cut short
     */
    public static String asText(RowView view, Cells cells, boolean withHeader, Progress progress) {
        if ((long) cells.lines() * (cells.endField - cells.firstField) > MOST_CELLS) {
            throw tooMuch(Counts.of(MOST_CELLS, "cell"));
        }
        progress.expect(cells.lines());
        StringBuilder text = new StringBuilder();
        if (withHeader) {
            appendLine(text, cells, field -> view.schema().field(field).name());
        }
        for (int next = cells.firstLine; next < cells.endLine; next++) {
            int line = next;
            progress.advance(1);
            appendLine(text, cells, field -> view.value(line, field));
        }
        return text.substring(0, Math.max(0, text.length() - 1));
    }

    private static void appendLine(StringBuilder text, Cells cells, IntFunction<@Nullable Object> values) {
        for (int field = cells.firstField; field < cells.endField; field++) {
            Object value = values.apply(field);
            String cell = value == null ? "" : Values.text(value);
            boolean quoted = cell.chars().anyMatch(c -> c == '\t' || c == '\n' || c == '\r' || c == '"');
            text.append(quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
            text.append(field + 1 < cells.endField ? '\t' : '\n');
        }
        if (text.length() > MOST_CHARACTERS) {
            throw tooMuch(Counts.of(MOST_CHARACTERS, "character"));
        }
    }

    private static TenonException tooMuch(String limit) {
        return new TenonException(
                "Nothing was copied: a copy holds at most " + limit + ". Save the rows as a file instead");
    }
}
