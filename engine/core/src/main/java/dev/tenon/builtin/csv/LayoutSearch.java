package dev.tenon.builtin.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.files.DetectedFormat;
import dev.tenon.builtin.files.HeaderSearch;
import dev.tenon.builtin.files.Headers;
import dev.tenon.builtin.files.TopRows;
import dev.tenon.data.Bytes;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.text.Escapes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a file's separator and header by reading its first rows with each separator that it might have. */
final class LayoutSearch {
    private static final List<String> USUAL = List.of(",", ";", "\t", "|");

    /** Excel's way to name the separator, in the first line. */
    private static final Pattern HINT = Pattern.compile("\"?sep=([^\"\r\n])\"?[,;\t]*(?:\r\n?|\n)");

    /**
     * The first rows under one delimiter.
     *
     * @param ends the offset before the first row, then after each
     * @param nextLines the line at each of those offsets
     * @param broken the rows whose quotes make no sense under this delimiter
     */
    private record Split(
            String delimiter, List<TopRows.Row> rows, List<Integer> ends, List<Long> nextLines, BitSet broken) {}

    /** A split with its header. */
    private record Reading(Split split, HeaderSearch.Found header) {
        int width() {
            return header.names().size();
        }

        long headerLine() {
            return split.rows.get(header.start()).line();
        }

        /** The share of the rows from the header on that have the header's number of fields. */
        double fit() {
            int least = Math.max(2, Headers.extent(header.names()));
            return IntStream.range(header.start(), split.rows.size())
                    .filter(row -> !Headers.isBlank(split.rows.get(row).cells()))
                    .map(row -> {
                        List<String> cells = split.rows.get(row).cells();
                        return !split.broken.get(row) && cells.size() >= least && Headers.extent(cells) <= width()
                                ? 1
                                : 0;
                    })
                    .average()
                    .orElse(0);
        }
    }

    private final Path file;
    private final byte[] head;
    private final long firstLine;
    private final CsvDialect dialect;
    private final String stated;
    private final int hintLength;

    /**
     * @param head whole lines, the last with its line end
     * @param firstLine the line at which they start
     */
    LayoutSearch(Path file, byte[] head, long firstLine, CsvDialect dialect) {
        this.file = file;
        this.head = head;
        this.firstLine = firstLine;
        this.dialect = dialect;
        Matcher hint = HINT.matcher(new String(head, 0, Math.min(head.length, 256), UTF_8));
        this.hintLength = hint.lookingAt() ? hint.group().getBytes(UTF_8).length : 0;
        this.stated = dialect.delimiter().isEmpty() && hintLength > 0 ? hint.group(1) : dialect.delimiter();
    }

    /**
     * Empty if the text has no row that could be the header.
     *
     * @param schema the declared fields, if any
     * @throws TenonException with a question, if the rows can be read in two ways
     */
    Optional<CsvLayout> find(@Nullable Schema schema) {
        List<Split> splits = candidates(schema).stream().map(this::split).toList();
        Optional<Reading> named = schema == null ? Optional.empty() : byNames(splits, schema);
        return named.or(() -> byLooks(splits, schema)).map(this::withSpace).map(this::layout);
    }

    private Set<String> candidates(@Nullable Schema schema) {
        Set<String> candidates = new LinkedHashSet<>(stated.isEmpty() ? USUAL : List.of(stated));
        Optional.ofNullable(stated.isEmpty() ? schema : null)
                .map(known -> known.properties().get("fieldDelimiter"))
                .map(Escapes::decode)
                .filter(CsvFormatter::isUsableDelimiter)
                .ifPresent(candidates::add);
        return candidates;
    }

    private Optional<Reading> byNames(List<Split> splits, Schema schema) {
        return splits.stream()
                .flatMap(split -> search(split).byNames(schema).map(header -> new Reading(split, header)).stream())
                .min(Comparator.comparingLong(Reading::headerLine).thenComparingInt(reading -> -reading.width()))
                .map(reading -> reading.width() == 1 && stated.isEmpty()
                        ? new Reading(split(CsvLayout.ONE_COLUMN), reading.header)
                        : reading);
    }

    private Optional<Reading> byLooks(List<Split> splits, @Nullable Schema schema) {
        List<Reading> readings =
                splits.stream().flatMap(split -> read(split).stream()).toList();
        if (schema != null && !dialect.header() && stated.isEmpty()) {
            List<Reading> ofDeclaredWidth = readings.stream()
                    .filter(reading -> reading.width() == schema.size())
                    .toList();
            readings = ofDeclaredWidth.isEmpty() ? readings : ofDeclaredWidth;
        }
        List<Reading> tables =
                readings.stream().filter(reading -> reading.width() > 1).toList();
        Optional<Reading> best = tables.stream()
                .max(Comparator.comparingDouble(Reading::fit).thenComparingLong(reading -> -reading.headerLine()));
        // With declared fields, getting here means that the header lacks one. The error that names it is more useful
        // than a question about the layout.
        if (schema == null || !dialect.header()) {
            best.ifPresent(reading -> requireOnlyFit(reading, tables));
            best.filter(reading -> reading.fit() > 0.5 || reading.header.question() != null)
                    .or(readings.stream().filter(reading -> reading.header.question() != null)::findFirst)
                    .ifPresent(this::requireNoQuestion);
        }
        return best.or(() -> read(split(stated.isEmpty() ? CsvLayout.ONE_COLUMN : stated)));
    }

    private void requireOnlyFit(Reading best, List<Reading> tables) {
        List<String> fitting = tables.stream()
                .filter(other -> other.fit() == best.fit() && other.headerLine() == best.headerLine())
                .map(other -> other.split.delimiter)
                .toList();
        if (fitting.size() > 1) {
            throw new Question(
                            "the rows can be split at "
                                    + fitting.stream()
                                            .map(DetectedFormat::spoken)
                                            .collect(Collectors.joining(" or at "))
                                    + "; set fieldDelimiter to the right one",
                            "",
                            fitting.stream()
                                    .map(separator -> Question.Answer.setting(
                                            "Split at " + DetectedFormat.spoken(separator),
                                            CsvReader.DELIMITER.name(),
                                            separator.replace("\t", "\\t")))
                                    .toList())
                    .at(file + ", line " + best.headerLine())
                    .failure();
        }
    }

    private void requireNoQuestion(Reading reading) {
        Question question = reading.header.question();
        if (question != null) {
            throw question.at(file + ", line " + reading.headerLine()).failure();
        }
    }

    /** Where the header and every first row have a space after each delimiter, the space is part of it. */
    private Reading withSpace(Reading plain) {
        if (!dialect.delimiter().isEmpty() || plain.width() < 2) {
            return plain;
        }
        Split spaced = split(plain.split.delimiter + " ");
        int start = plain.header.start();
        boolean throughout = spaced.rows.size() >= plain.header.end()
                && spaced.rows.size() > start
                && spaced.rows.stream()
                        .skip(start)
                        .allMatch(row -> row.cells().size() == plain.width() || Headers.isBlank(row.cells()));
        if (!throughout) {
            return plain;
        }
        List<String> names = dialect.header()
                ? Headers.joined(spaced.rows.subList(start, plain.header.end()).stream()
                        .map(TopRows.Row::cells)
                        .toList())
                : plain.header.names();
        return new Reading(spaced, new HeaderSearch.Found(start, plain.header.end(), names, null));
    }

    private Optional<Reading> read(Split split) {
        return search(split).byLooks().map(header -> new Reading(split, header));
    }

    private HeaderSearch search(Split split) {
        boolean mayBeData =
                stated.isEmpty() && !split.delimiter.equals("\t") && !split.delimiter.equals(CsvLayout.ONE_COLUMN);
        return new HeaderSearch(new TopRows(split.rows), dialect.shape(), mayBeData ? split.delimiter : "");
    }

    private Split split(String delimiter) {
        Splitter splitter = new Splitter(dialect.syntax(delimiter));
        splitter.begin(
                new Chunker.Chunk(Arrays.copyOf(head, head.length + Bytes.SLACK), hintLength, head.length, false));
        long first = firstLine + (hintLength > 0 ? 1 : 0);
        Split split = new Split(
                delimiter,
                new ArrayList<>(),
                new ArrayList<>(List.of(hintLength)),
                new ArrayList<>(List.of(first)),
                new BitSet());
        for (List<String> row = splitter.nextRow();
                row != null && split.rows.size() < Headers.SEARCHED_ROWS;
                row = splitter.nextRow()) {
            split.broken.set(split.rows.size(), splitter.isRowBroken());
            split.rows.add(new TopRows.Row(first + splitter.lineOfLastRow(), row));
            split.ends.add(splitter.position());
            split.nextLines.add(first + splitter.lines());
        }
        // The footer may be among these rows, and must not be taken for part of the table.
        List<TopRows.Row> rows = split.rows;
        while (rows.size() > 1 && Headers.isBlank(rows.get(rows.size() - 1).cells())) {
            rows.remove(rows.size() - 1);
        }
        rows.subList(
                        Math.min(
                                rows.size(),
                                Math.max(1, rows.size() - dialect.shape().footerRows())),
                        rows.size())
                .clear();
        return split;
    }

    private CsvLayout layout(Reading reading) {
        int body = dialect.header() ? reading.header.end() : 0;
        Split split = reading.split;
        return new CsvLayout(
                split.delimiter,
                reading.header.names(),
                reading.headerLine(),
                split.ends.get(body),
                split.nextLines.get(body),
                split.rows.stream().skip(body).map(TopRows.Row::cells).toList());
    }
}
