package dev.tenon.components.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.component.Escapes;
import dev.tenon.components.files.Headers;
import dev.tenon.data.Bytes;
import dev.tenon.data.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The shape of one file, found from its first rows.
 *
 * @param header the header's cells; empty texts if the file has no header
 * @param headerLine the header's line, from 1
 * @param bodyOffset the bytes before the first record
 * @param bodyLine the line of the first record, from 1
 * @param sample the first records
 */
record CsvLayout(
        String delimiter,
        List<String> header,
        int headerLine,
        int bodyOffset,
        int bodyLine,
        List<List<String>> sample) {
    /** Stands for the delimiter of a file with one column. No text has it. */
    private static final String NONE = "\0";

    private static final List<String> USUAL = List.of(",", ";", "\t", "|");

    /** The first rows under one delimiter, with the offset and line count after each. */
    private record Reading(
            String delimiter,
            List<List<String>> rows,
            List<Integer> ends,
            List<Integer> lines,
            int width,
            int headerRow,
            double regularity) {}

    /**
     * Empty if the text has no row that could be the header.
     *
     * @param head whole lines, the last with its line end
     * @param schema the declared fields, if any
     */
    static Optional<CsvLayout> of(byte[] head, CsvDialect dialect, @Nullable Schema schema) {
        Set<String> candidates = new LinkedHashSet<>();
        if (dialect.delimiter().isEmpty()) {
            candidates.addAll(USUAL);
            Optional.ofNullable(schema)
                    .map(known -> known.properties().get("fieldDelimiter"))
                    .map(Escapes::decode)
                    .filter(CsvFormatter::isUsableDelimiter)
                    .ifPresent(candidates::add);
        } else {
            candidates.add(dialect.delimiter());
        }
        List<Reading> readings = candidates.stream()
                .map(delimiter -> read(head, delimiter, dialect))
                .toList();
        Reading best = schema != null && dialect.header() ? byNames(readings, schema, dialect) : null;
        if (best == null) {
            best = readings.stream()
                    .filter(reading -> reading.headerRow >= 0 && reading.width > 1)
                    .max(Comparator.comparingDouble(Reading::regularity)
                            .thenComparingInt(reading -> -reading.headerRow)
                            .thenComparingInt(Reading::width))
                    .or(() -> readings.stream()
                            .filter(reading -> reading.headerRow >= 0
                                    && reading.rows.get(reading.headerRow).size() > 1)
                            .findFirst())
                    .orElseGet(() -> read(head, dialect.delimiter().isEmpty() ? NONE : dialect.delimiter(), dialect));
        }
        return best.headerRow < 0
                ? Optional.empty()
                : Optional.of(layout(dialect.delimiter().isEmpty() ? withSpace(head, best, dialect) : best, dialect));
    }

    /** Where the header and every first row have a space after each delimiter, the space is part of it. */
    private static Reading withSpace(byte[] head, Reading plain, CsvDialect dialect) {
        Reading spaced = read(head, plain.delimiter + " ", dialect);
        int width = plain.rows.get(plain.headerRow).size();
        boolean throughout = width > 1
                && spaced.rows.size() > plain.headerRow
                && spaced.rows.get(plain.headerRow).size() == width
                && spaced.rows.stream()
                        .skip(plain.headerRow)
                        .allMatch(row -> row.size() == width || Headers.isBlank(row));
        return throughout
                ? new Reading(spaced.delimiter, spaced.rows, spaced.ends, spaced.lines, width, plain.headerRow, 1)
                : plain;
    }

    byte[] delimiterBytes() {
        return delimiter.getBytes(UTF_8);
    }

    private static @Nullable Reading byNames(List<Reading> readings, Schema schema, CsvDialect dialect) {
        Reading best = null;
        for (Reading reading : readings) {
            int row = Headers.find(reading.rows, schema);
            boolean allowed = row >= 0 && (dialect.skipRows() < 0 || row == reading.headerRow);
            if (allowed
                    && (best == null
                            || row < best.headerRow
                            || (row == best.headerRow && reading.rows.get(row).size() > best.width))) {
                int width = reading.rows.get(row).size();
                best = new Reading(
                        width == 1 && dialect.delimiter().isEmpty() ? NONE : reading.delimiter,
                        reading.rows,
                        reading.ends,
                        reading.lines,
                        width,
                        row,
                        1);
            }
        }
        return best;
    }

    private static Reading read(byte[] head, String delimiter, CsvDialect dialect) {
        Splitter splitter = new Splitter(delimiter.getBytes(UTF_8));
        splitter.begin(new Chunker.Chunk(Arrays.copyOf(head, head.length + Bytes.SLACK), 0, head.length, false));
        List<List<String>> rows = new ArrayList<>();
        List<Integer> ends = new ArrayList<>(List.of(0));
        List<Integer> lines = new ArrayList<>(List.of(0));
        Map<Integer, Integer> widths = new TreeMap<>(Comparator.reverseOrder());
        for (List<String> row = splitter.nextRow();
                row != null && rows.size() < Headers.SEARCHED_ROWS;
                row = splitter.nextRow()) {
            rows.add(row);
            ends.add(splitter.position());
            lines.add(splitter.lines());
            if (!Headers.isBlank(row)) {
                widths.merge(row.size(), 1, Integer::sum);
            }
        }
        int usual = widths.isEmpty()
                ? 0
                : Collections.max(widths.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
        // More titles than table rows must not hide the table.
        int last = rows.stream()
                .filter(row -> !Headers.isBlank(row))
                .reduce((a, b) -> b)
                .map(List::size)
                .orElse(0);
        int width =
                usual == 1 && widths.getOrDefault(last, 0) > 1 && rows.size() < 20 && isTail(rows, last) ? last : usual;
        int extent = rows.stream()
                .filter(row -> row.size() == width)
                .mapToInt(Headers::extent)
                .max()
                .orElse(0);
        int header = Headers.find(rows, dialect.header() && dialect.skipRows() < 0 ? extent : 0);
        List<List<String>> table = rows.stream()
                .skip(Math.max(header, 0))
                .filter(row -> !Headers.isBlank(row))
                .toList();
        double regular = table.stream().filter(row -> row.size() == width).count() / (double) Math.max(1, table.size());
        return new Reading(delimiter, rows, ends, lines, width, header, regular);
    }

    /** Whether a blank row sets off the rows of this width, and no other row follows them. */
    private static boolean isTail(List<List<String>> rows, int width) {
        int first = 0;
        while (rows.get(first).size() != width || Headers.isBlank(rows.get(first))) {
            first++;
        }
        return first > 0
                && Headers.isBlank(rows.get(first - 1))
                && rows.stream().skip(first).allMatch(row -> row.size() == width || Headers.isBlank(row));
    }

    private static CsvLayout layout(Reading reading, CsvDialect dialect) {
        int row = reading.headerRow;
        int body = dialect.header() ? row + 1 : 0;
        List<String> header = dialect.header()
                ? reading.rows.get(row)
                : Collections.nCopies(reading.rows.get(row).size(), "");
        return new CsvLayout(
                reading.delimiter,
                header,
                reading.lines.get(row) + 1,
                reading.ends.get(body),
                reading.lines.get(body) + 1,
                reading.rows.subList(body, reading.rows.size()));
    }
}
