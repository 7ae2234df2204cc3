package dev.tenon.builtin.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** FastCSV is the oracle. It misreads a quoted last field that ends with a carriage return, so no piece ends with one. */
class CsvPropertyTest {
    private static final List<String> PIECES = List.of(
            "a",
            "bc",
            "0",
            " ",
            ",",
            ";",
            "\"",
            "\"\"",
            "\n",
            "\r\n",
            "\rz",
            "\t",
            "é",
            "𝄞",
            "a-longer-piece-of-text");

    @TempDir
    Path folder;

    @Test
    void readsAndWritesWhatFastCsvDoesAcrossChunks() throws IOException {
        for (int seed = 0; seed < 24; seed++) {
            Random random = new Random(seed);
            List<List<String>> rows = new ArrayList<>(List.of(List.of("a", "b", "c")));
            for (int row = seed % 4 == 0 ? 30_000 : random.nextInt(40); row > 0; row--) {
                rows.add(List.of(
                        text(random),
                        "x" + text(random),
                        row == 7 && seed % 8 == 0 ? "\"\n".repeat(200_000) : text(random)));
            }
            StringWriter csv = new StringWriter();
            try (var writer = de.siegmar.fastcsv.writer.CsvWriter.builder()
                    .fieldSeparator(",;\t".charAt(seed % 3))
                    .lineDelimiter(List.of(LineDelimiter.LF, LineDelimiter.CRLF, LineDelimiter.CR)
                            .get(seed / 4 % 3))
                    .quoteStrategy(seed % 5 == 0 ? QuoteStrategies.ALWAYS : QuoteStrategies.EMPTY)
                    .build(csv)) {
                rows.forEach(writer::writeRecord);
            }
            Job job = new Job(folder).read("R", csv.toString()).write("R").declare("R", Job.schema("a b c"));
            job.run();
            // FastCSV's reader loses a line end after a quoted lone CR, so its writer is the oracle both ways.
            StringWriter expected = new StringWriter();
            try (var writer = de.siegmar.fastcsv.writer.CsvWriter.builder()
                    .lineDelimiter(LineDelimiter.LF)
                    .build(expected)) {
                rows.forEach(writer::writeRecord);
            }
            assertThat(job.output("R").contentEquals(expected.getBuffer()))
                    .as("seed %d", seed)
                    .isTrue();
        }
    }

    @Test
    void anyBytesGiveRowsOrALocatedMessage() {
        List<String> pieces = Stream.concat(
                        PIECES.stream(),
                        Stream.of(
                                "\n",
                                ",",
                                "1",
                                "2.5",
                                "1,234",
                                "-",
                                "2025-01-31",
                                "3/4/2025",
                                "\0",
                                "\uFEFF",
                                "true",
                                "1e999"))
                .toList();
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed);
            byte[] bytes = ((seed % 2 == 0 ? "a,b\n" : "")
                            + random.ints(random.nextInt(30), 0, pieces.size())
                                    .mapToObj(pieces::get)
                                    .collect(Collectors.joining()))
                    .getBytes(UTF_8);
            Job job = new Job(folder)
                    .read("R", "", "header", "" + (seed % 7 > 0), "dataPolicy", seed % 3 == 0 ? "lenient" : "strict")
                    .node("T", "TRASH")
                    .edge("R", "T")
                    .file("R.csv", Arrays.copyOf(bytes, Math.max(0, bytes.length - seed % 2)));
            if (seed % 4 == 0) {
                job.declare("R", Job.schema("a:decimal(5,2) b:date"));
            }
            RunResult result = Job.await(job.start());
            assertThat(result.message()).as("seed %d", seed).matches("(?s)|R: .*R\\.csv(, line \\d+| is empty).*");
        }
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(4), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }
}
