package dev.tenon.builtin.shape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.Job;
import dev.tenon.testkit.Oracle;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables, shaped by Tenon and by DuckDB. Odd seeds run with so little memory that they spill. */
class ShapingPropertyTest {
    private static final int SEEDS = 24;

    /** @param type as {@link Job#schema} takes it */
    private record Kind(String type, String sql, Function<Random, String> value) {}

    private static final Kind TEXT = new Kind("string", "varchar", random -> "t" + random.nextInt(6));
    private static final Kind CODE = new Kind("integer", "integer", random -> String.valueOf(random.nextInt(40) - 5));
    private static final List<Kind> NUMBERS = List.of(
            CODE,
            new Kind("long", "bigint", random -> String.valueOf(random.nextLong() >> 24)),
            new Kind(
                    "decimal(9,2)",
                    "decimal(9,2)",
                    random -> BigDecimal.valueOf(random.nextInt(99_999) - 5_000, 2)
                            .toPlainString()),
            new Kind(
                    "decimal(24,4)",
                    "decimal(24,4)",
                    random -> BigDecimal.valueOf(random.nextLong(), 4).toPlainString()));

    @TempDir
    Path folder;

    private static IntStream seeds() {
        return IntStream.range(0, SEEDS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void unionIsUnionAllByName(int seed) throws SQLException {
        Random random = new Random(seed);
        try (Oracle duck = new Oracle()) {
            Job job = job(seed).node("STEP", "UNION");
            List<String> selects = new ArrayList<>();
            for (int input = 0, inputs = 1 + random.nextInt(4); input < inputs; input++) {
                List<String> names = new ArrayList<>(List.of("a", "b", "c", "note", "tag"));
                Collections.shuffle(names, random);
                Map<String, Kind> fields = new LinkedHashMap<>();
                for (String name : names.subList(0, 2 + random.nextInt(4))) {
                    fields.put(
                            random.nextBoolean() ? name : name.toUpperCase(Locale.ROOT),
                            name.length() > 1 ? TEXT : any(NUMBERS, random));
                }
                table(job, duck, "T" + input, "STEP:" + input, fields, random);
                selects.add("select *, " + input + " as input from T" + input);
            }
            assertSame(
                    job,
                    duck,
                    "select * exclude (input, n) from (" + String.join(" union all by name ", selects)
                            + ") order by input, n");
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void pivotIsPivot(int seed) throws SQLException {
        Random random = new Random(seed);
        String function = any(List.of("sum", "min", "max", "count"), random);
        String key = any(List.of("k", "j", "k;j"), random);
        try (Oracle duck = new Oracle()) {
            Job job = job(seed)
                    .node(
                            "STEP",
                            "PIVOT",
                            "aggregateKey",
                            key,
                            "pivotField",
                            "p",
                            "measure",
                            function.equals("count") ? "count()" : function + "($v)");
            table(
                    job,
                    duck,
                    "T",
                    "STEP",
                    new TreeMap<>(Map.of(
                            "k", TEXT, "j", CODE, "p", random.nextBoolean() ? TEXT : CODE, "v", any(NUMBERS, random))),
                    random);
            // DuckDB sorts the columns, has none for null, and counts 0 in a cell without rows.
            String named = "(select * replace (coalesce(p::varchar, '(blank)') as p), min(n) over (partition by "
                    + key.replace(';', ',') + ") as first from T)";
            String columns = duck.rows("select p from " + named + " group by p order by min(n)").stream()
                    .collect(Collectors.joining("','", "('", "')"));
            assertSame(
                    job,
                    duck,
                    "select * exclude (first) from (pivot " + named + " on p in " + columns + " using "
                            + (function.equals("count") ? "sum(1)" : function + "(v)") + " group by "
                            + key.replace(';', ',') + ", first) order by first");
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void unpivotIsUnpivot(int seed) throws SQLException {
        Random random = new Random(seed);
        try (Oracle duck = new Oracle()) {
            Job job = job(seed).node("STEP", "UNPIVOT", "keep", "k");
            Map<String, Kind> fields = new TreeMap<>(Map.of("k", TEXT));
            boolean texts = random.nextInt(4) == 0;
            for (String name : List.of("a", "z", "b", "y", "c").subList(0, 1 + random.nextInt(5))) {
                fields.put(name, texts ? TEXT : any(NUMBERS, random));
            }
            table(job, duck, "T", "STEP", fields, random);
            assertSame(
                    job,
                    duck,
                    "select k, name, value from (unpivot T on columns(* exclude (k, n)) into name name value value) order by n, name");
        }
    }

    private Job job(int seed) {
        Job job = new Job(folder);
        job.options().memory(seed % 2 == 0 ? 1 << 26 : 1 << 12).batchRows(seed % 3 == 0 ? 7 : 4096);
        return job;
    }

    /** Gives both the same rows. In DuckDB they also have their number, as {@code n}. */
    private static void table(Job job, Oracle duck, String name, String port, Map<String, Kind> fields, Random random)
            throws SQLException {
        List<List<String>> rows = Stream.generate(() -> fields.values().stream()
                        .map(kind -> random.nextInt(6) == 0 ? "" : kind.value.apply(random))
                        .toList())
                .filter(row -> !String.join("", row).isEmpty())
                .limit(1 + random.nextInt(300))
                .toList();
        job.read(
                        name,
                        Job.lines(
                                String.join(",", fields.keySet()), rows.size(), row -> String.join(",", rows.get(row))))
                .edge(
                        name,
                        port,
                        fields.entrySet().stream()
                                .map(field -> field.getKey() + ":" + field.getValue().type)
                                .collect(Collectors.joining(" ")));
        duck.table(
                name,
                fields.entrySet().stream()
                                .map(field -> field.getKey() + " " + field.getValue().sql + ",")
                                .collect(Collectors.joining())
                        + "n integer",
                IntStream.range(0, rows.size())
                        .mapToObj(row -> rows.get(row).stream()
                                .map(value -> value.isEmpty() ? "null," : "'" + value + "',")
                                .collect(Collectors.joining("", "(", row + ")")))
                        .toList());
    }

    private static void assertSame(Job job, Oracle duck, String query) throws SQLException {
        job.write("STEP").run();
        assertThat(job.output("STEP").lines().findFirst().orElseThrow())
                .isEqualTo(String.join(",", duck.rows("select column_name from (describe " + query + ")")));
        assertThat(byValue(job.rows("STEP"))).isEqualTo(byValue(duck.rows(query)));
    }

    /**
     * DuckDB gives all numbers of a widened column one scale, where Tenon lets each keep its own. Tenon writes quotes at
     * the start of a row that would be blank.
     */
    private static List<String> byValue(List<String> rows) {
        return rows.stream()
                .map(row -> row.replaceFirst("^\"\"", "").replaceAll("\\.0+(?=,|$)|(\\.\\d*[1-9])0+(?=,|$)", "$1"))
                .toList();
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
