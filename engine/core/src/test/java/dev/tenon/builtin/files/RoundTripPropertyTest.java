package dev.tenon.builtin.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.csv.CsvFormatter;
import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.Sample;
import dev.tenon.testkit.Job;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever Tenon writes, it reads back equal: with the same metadata, and as far as text can tell, without any. */
class RoundTripPropertyTest {
    private static final Schema SCHEMA =
            Job.schema("text i:integer l:long d:decimal(18,3) any:any x:number ok:boolean day:date at:time");
    private static final List<String> PIECES = List.of(
            "a", "0", "7", " ", ",", ";", ".", "\"", "\n", "\t", "é", "𝄞", "=", "<&", "_x0041_", "NA", "-", "#");
    private static final List<Double> DOUBLES = List.of(
            0.1 + 0.2, 1e-5, 1e20, 52.52, 1.234, -1e-300, Double.MAX_VALUE, Double.NaN, Double.NEGATIVE_INFINITY, 3.0);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"CSV,t.csv", "CSV,t.csv.gz", "SPREADSHEET,t.xlsx", "JSON,t.json", "JSON,t.jsonl"})
    void whatIsWrittenIsReadBackEqual(String kind, String file) {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed * 104_729L);
            BatchBuilder builder = new BatchBuilder(SCHEMA);
            for (int row = random.nextInt(25); row >= 0; row--) {
                builder.addValues(row(random, row == 0));
            }
            Batch rows = builder.take();
            CsvFormatter formatter = new CsvFormatter(SCHEMA, ",");
            Job job = new Job(folder)
                    .read("R", formatter.header() + UTF_8.decode(formatter.format(rows)))
                    .node("W", kind + "_WRITER", "fileURL", file)
                    .edge("R", "W")
                    .declare("R", SCHEMA)
                    .phase(1)
                    .node("B", kind + "_READER", "fileURL", file)
                    .node("T", "TRASH")
                    .edge("B", "T");
            job.options().sampleRows(100);
            assertThat(readBack(job, RoundTripPropertyTest::byValue))
                    .as("seed %d, inferred", seed)
                    .isEqualTo(texts(new Sample(SCHEMA, rows), RoundTripPropertyTest::byValue));
            assertThat(readBack(job.declare("B", SCHEMA), Values::text))
                    .as("seed %d", seed)
                    .isEqualTo(texts(new Sample(SCHEMA, rows), Values::text));
        }
    }

    /** @param marked gives the text field a word, without which its digits would rightly be read as numbers */
    private static Object[] row(Random random, boolean marked) {
        Object[] values = {
            (marked ? "word" : "")
                    + random.ints(1 + random.nextInt(4), 0, PIECES.size())
                            .mapToObj(PIECES::get)
                            .collect(Collectors.joining()),
            random.nextInt() >> random.nextInt(32),
            random.nextLong() >> random.nextInt(64),
            BigDecimal.valueOf(random.nextLong() >> (5 + random.nextInt(58)), 3),
            new BigDecimal(new BigInteger(1 + random.nextInt(100), random), random.nextInt(8)),
            random.nextBoolean() ? DOUBLES.get(random.nextInt(DOUBLES.size())) : random.nextGaussian(),
            random.nextBoolean(),
            LocalDate.ofEpochDay(random.nextInt(90_000) - 45_000)
                    .atTime(random.nextBoolean() ? LocalTime.MIDNIGHT : time(random)),
            time(random)
        };
        for (int i = marked ? values.length : 0; i < values.length; i++) {
            values[i] = i != 1 && random.nextInt(6) == 0 ? null : values[i];
        }
        return values;
    }

    private static LocalTime time(Random random) {
        return LocalTime.ofSecondOfDay(random.nextInt(86_400))
                .plusNanos(random.nextBoolean() ? 0 : 1000L * random.nextInt(1_000_000));
    }

    /** An inferred number may have another type, and so another spelling. */
    private static String byValue(Object value) {
        String text = Values.text(value);
        return text.matches("-?\\d+(\\.\\d+)?(E-?\\d+)?")
                ? new BigDecimal(text).stripTrailingZeros().toString()
                : text;
    }

    private static List<String> readBack(Job job, Function<Object, String> spelling) {
        Run run = job.start();
        assertThat(Job.await(run).message()).isEmpty();
        return texts(run.sample("B").orElseThrow(), spelling);
    }

    private static List<String> texts(Sample sample, Function<Object, String> spelling) {
        List<String> texts = new ArrayList<>(sample.schema().names());
        for (int row = 0; row < sample.rows().size(); row++) {
            for (int i = 0; i < sample.schema().size(); i++) {
                texts.add(spelling.apply(
                        Values.get(sample.schema().field(i), sample.rows().column(i), row)));
            }
        }
        return texts;
    }
}
