package dev.tenon.builtin.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random tables in random dialects give their own values, or a refusal that names a setting. Never other values. */
class DialectPropertyTest {
    private static final int SEEDS = 200;
    private static final List<String> WORDS =
            List.of("Oslo", "Berg, Ida", "a;b", "5\" nail", "Köln", "x|y", "two\nlines", "007");
    private static final String NAMES_A_SETTING =
            "(?s).*(decimalSeparator|dateOrder|nullValues|fieldDelimiter|skipRows|headerRows).*";

    @TempDir
    Path folder;

    /** How one file is written. */
    private record Dialect(
            String separator, boolean decimalComma, boolean grouped, String datePattern, String marker, String titles) {
        static Dialect random(Random random) {
            String separator = pick(random, List.of(",", ";", "\t", "|"));
            return new Dialect(
                    separator,
                    random.nextBoolean(),
                    random.nextBoolean(),
                    pick(random, List.of("yyyy-MM-dd", "dd.MM.yyyy", "dd/MM/yyyy", "M/d/yyyy")),
                    pick(random, List.of("", "", "NA", "#N/A", "-")),
                    pick(
                            random,
                            List.of(
                                    "",
                                    "",
                                    "Report\n",
                                    "Sales, 2025\n\n",
                                    "Report" + separator.repeat(3) + "\n",
                                    "Bank\nAccount" + separator + "DE12\n\n")));
        }

        String spell(Object value) {
            String text = value == null ? marker : value.toString();
            if (value instanceof BigDecimal number) {
                text = String.format(
                        decimalComma ? Locale.GERMANY : Locale.US,
                        "%" + (grouped ? "," : "") + "." + number.scale() + "f",
                        number);
            } else if (value instanceof LocalDate day) {
                text = DateTimeFormatter.ofPattern(datePattern, Locale.US).format(day);
            }
            return text.contains(separator) || text.matches("(?s).*[\"\n].*")
                    ? '"' + text.replace("\"", "\"\"") + '"'
                    : text;
        }
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Columns: a word, a decimal, a whole number and a day. At most one row has values that can be read in only one way. */
    private static List<List<Object>> table(Random random, boolean severalChunks) {
        int size = severalChunks ? 9_000 : pick(random, List.of(2, 5, 30, 260, 260));
        int telling = pick(random, List.of(0, size - 1, random.nextInt(size), -1));
        int scale = pick(random, List.of(2, 3, 3));
        List<List<Object>> rows = new ArrayList<>();
        for (int row = 0; row < size; row++) {
            boolean tells = row == telling;
            boolean missing = !tells && row > 0 && random.nextInt(size) == 0;
            rows.add(Arrays.asList(
                    pick(random, WORDS) + "!",
                    missing ? null : BigDecimal.valueOf(tells ? 12_345_678 : 1_000 + random.nextInt(90_000), scale),
                    BigDecimal.valueOf(tells ? 1_234_567 : random.nextInt(90_000)),
                    LocalDate.of(2025, 1 + random.nextInt(12), tells ? 25 : 1 + random.nextInt(12))));
        }
        return rows;
    }

    @Test
    void withAndWithoutMetadataTheValuesAreRightOrASettingIsNamed() {
        int read = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed * 7919L);
            Dialect dialect = Dialect.random(random);
            List<List<Object>> table = table(random, seed % 20 == 0);
            String text = dialect.titles
                    + Job.lines(
                            String.join(dialect.separator, "word", "price", "count", "day"),
                            table.size(),
                            row -> table.get(row).stream()
                                    .map(dialect::spell)
                                    .collect(Collectors.joining(dialect.separator)));
            for (boolean declared : new boolean[] {false, true}) {
                String why = "seed " + seed + (declared ? " with metadata: " : ": ") + dialect;
                Job job = job(text, declared);
                RunResult result = Job.await(job.start());
                if (result.isOk()) {
                    read++;
                } else {
                    assertThat(result.message()).as(why).matches(NAMES_A_SETTING);
                    job.set(
                                    "R",
                                    "fieldDelimiter",
                                    dialect.separator.replace("\t", "\\t"),
                                    "nullValues",
                                    dialect.marker,
                                    "decimalSeparator",
                                    dialect.decimalComma ? "," : ".",
                                    "dateOrder",
                                    dialect.datePattern.startsWith("M") ? "mdy" : "dmy")
                            .run();
                }
                assertThat(job.output("M")).as(why).isEqualTo(expected(table));
            }
        }
        assertThat(read).as("files read without a question").isGreaterThan(SEEDS * 2 / 3);
    }

    /** The code computes with every typed field, so that a field left as text cannot pass for read. */
    private Job job(String text, boolean declared) {
        Job job = new Job(folder)
                .read("R", text)
                .node("M", "MAP", "transform", """
                        function transform() {
                          $out[0].word = $in[0].word.length;
                          $out[0].price = toLong($in[0].price * 1000);
                          $out[0].count = toLong($in[0].count * 1000);
                          $out[0].day = getMonth($in[0].day) * 100 + getDay($in[0].day);
                          return ALL;
                        }""")
                .edge("R", "M")
                .write("M");
        return declared ? job.declare("R", Job.schema("word price:decimal(14,3) count:long day:date")) : job;
    }

    private static String expected(List<List<Object>> table) {
        return Job.lines("word,price,count,day", table.size(), row -> {
            List<Object> values = table.get(row);
            LocalDate day = (LocalDate) values.get(3);
            return values.get(0).toString().length() + "," + thousandths(values.get(1)) + ","
                    + thousandths(values.get(2)) + "," + (day.getMonthValue() * 100 + day.getDayOfMonth());
        });
    }

    private static String thousandths(Object number) {
        return number == null ? "" : ((BigDecimal) number).movePointRight(3).toPlainString();
    }
}
