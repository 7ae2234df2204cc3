package dev.tenon.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One random comparison, as a graph and by trying every pair: repeated and null keys, nulls, and numbers of mixed types. */
public final class CompareTrial {
    public static final List<String> OUTPUTS = List.of("C:0", "C:1", "C:2", "C:3");

    private static final List<String> NUMBER_TYPES = List.of("decimal(9,2)", "decimal(30,3)", "number", "any");

    /** The two amounts are in hundredths. */
    private record Row(
            int id,
            String key,
            String text,
            @Nullable Integer a,
            @Nullable Integer b) {}

    private final Random random;
    private final Job job;
    private final int tolerance;
    private final boolean nullsMatch;
    private final List<Row> lefts;
    private final List<Row> rights;

    public CompareTrial(long seed, Job job) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.job = job;
        this.tolerance = random.nextInt(4);
        this.nullsMatch = random.nextInt(4) > 0;
        job.node("C", "COMPARE", "joinKey", "k", "keyCleanup", "ignoreCase")
                .set("C", "tolerance", amount(tolerance), "nullsMatch", String.valueOf(nullsMatch))
                .write(OUTPUTS.toArray(String[]::new));
        int keys = 1 + 3 * random.nextInt(3);
        int amounts = 3 + 10 * random.nextInt(3);
        this.lefts = input(0, keys, amounts);
        this.rights = input(1, keys, amounts);
    }

    /** @param inOrder whether the order of the rows is checked too */
    public void verify(boolean inOrder) {
        List<Row> free = new ArrayList<>(rights);
        Map<Row, Row> partners = new HashMap<>();
        pair(free, partners, (left, right) -> differences(left, right, 0).isEmpty());
        pair(
                free,
                partners,
                (left, right) -> differences(left, right, tolerance).isEmpty());
        pair(free, partners, (left, right) -> true);
        List<List<String>> expected =
                List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Row left : lefts) {
            Row right = partners.get(left);
            String differences = right == null ? "" : differences(left, right, tolerance);
            expected.get(right == null ? 2 : differences.isEmpty() ? 0 : 1)
                    .add(left.id + (differences.isEmpty() ? "" : " " + right.id + " " + differences));
        }
        free.forEach(right -> expected.get(3).add(String.valueOf(right.id)));
        for (int port = 0; port < OUTPUTS.size(); port++) {
            List<String> rows = job.rows(OUTPUTS.get(port)).stream()
                    .map(row -> row.split(",", -1))
                    .map(cells -> cells.length > 5 ? cells[0] + " " + cells[5] + " " + cells[10] : cells[0])
                    .toList();
            assertThat(inOrder ? rows : rows.stream().sorted().toList())
                    .as("output %d", port)
                    .isEqualTo(
                            inOrder
                                    ? expected.get(port)
                                    : expected.get(port).stream().sorted().toList());
        }
    }

    private void pair(List<Row> free, Map<Row, Row> partners, BiPredicate<Row, Row> fits) {
        for (Row left : lefts) {
            if (!partners.containsKey(left) && (nullsMatch || !left.key.isEmpty())) {
                free.stream()
                        .filter(right -> left.key.equalsIgnoreCase(right.key) && fits.test(left, right))
                        .findFirst()
                        .ifPresent(right -> {
                            partners.put(left, right);
                            free.remove(right);
                        });
            }
        }
    }

    private static String differences(Row left, Row right, int within) {
        return Stream.of(
                        left.text.equals(right.text) ? "" : "t",
                        areNear(left.a, right.a, within) ? "" : "a",
                        areNear(left.b, right.b, within) ? "" : "b")
                .filter(name -> !name.isEmpty())
                .collect(Collectors.joining(";"));
    }

    private static boolean areNear(@Nullable Integer one, @Nullable Integer other, int within) {
        return one == null || other == null ? Objects.equals(one, other) : Math.abs(one - other) <= within;
    }

    private List<Row> input(int side, int keys, int amounts) {
        List<Row> rows = new ArrayList<>();
        String csv = Job.lines("id" + side + ",k,t,a,b", random.nextInt(9) == 0 ? 0 : random.nextInt(120), id -> {
            Row row = new Row(
                    id,
                    random.nextInt(12) == 0 ? "" : (random.nextBoolean() ? "k" : "K") + random.nextInt(keys),
                    random.nextInt(6) > 0 ? "x" : random.nextBoolean() ? "X" : "",
                    random.nextInt(10) == 0 ? null : random.nextInt(amounts) - 2,
                    random.nextInt(10) == 0 ? null : random.nextInt(amounts));
            rows.add(row);
            return String.join(",", String.valueOf(id), row.key, row.text, amount(row.a), amount(row.b));
        });
        job.read("R" + side, csv)
                .edge("R" + side, "C:" + side, "id" + side + ":integer k t a:" + numberType() + " b:" + numberType());
        return rows;
    }

    private String numberType() {
        return NUMBER_TYPES.get(random.nextInt(NUMBER_TYPES.size()));
    }

    private static String amount(@Nullable Integer hundredths) {
        return hundredths == null ? "" : BigDecimal.valueOf(hundredths, 2).toPlainString();
    }
}
