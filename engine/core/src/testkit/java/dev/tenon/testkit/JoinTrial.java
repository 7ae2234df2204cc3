package dev.tenon.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.data.Batch;
import dev.tenon.runtime.RunResult;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One random join, as a graph and as SQL: nulls, duplicates, empty sides, mixed key types, conditions, orders of matches and every output. */
public final class JoinTrial {
    private static final List<String> TEXTS =
            List.of("a", "A", " a", "b", "07", "7", "é", "a-long-key-0001", "a-long-key-0002");
    private static final List<String> NUMBER_TYPES =
            List.of("integer", "long", "decimal(9,2)", "decimal(30,1)", "number");

    /** Conditions on {@code m}, the master, and {@code l}, the lookup. All but the first are searched, wholly or in part. */
    private static final List<String> CONDITIONS = List.of(
            "m.v + l.v < 9",
            "l.v <= m.v",
            "m.v < l.w",
            "l.v <= m.v && m.v < l.w",
            "m.v >= l.v && (l.w == null || m.v <= l.w)",
            "(l.w > m.v || l.w == null) && l.id > 3 && m.id != 5",
            "(m.v - 1) * 2 <= l.w && l.w <= m.v + 2 && l.v < m.w",
            "l.v < m.v && l.w != m.w + 1 && l.w != null && m.w != null",
            "l.t >= m.t");

    private static final List<String> ORDERS = List.of("v(d)", "w", "w(d);v", "t(d)");

    private final Random random;
    private final String type;
    private final boolean cross;
    private final int lookups;
    private final List<String> joinTypes = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();
    private final List<String> conditions = new ArrayList<>();
    private final List<String> orders = new ArrayList<>();
    private final String duplicates;
    private final boolean nullsMatch;
    private final boolean cleanup;
    private final boolean unusedPorts;
    private final Job job;

    /** @param type HASH_JOIN, MERGE_JOIN or CROSS_JOIN */
    public JoinTrial(long seed, String type, Job job, Oracle oracle) throws SQLException {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.type = type;
        this.cross = type.equals("CROSS_JOIN");
        this.lookups = 1 + random.nextInt(4) / 2 + random.nextInt(8) / 7;
        this.duplicates = cross ? "true" : pick(List.of("true", "true", "first", "last"));
        this.nullsMatch = random.nextInt(4) == 0;
        this.cleanup = random.nextInt(4) == 0;
        this.unusedPorts = !cross && random.nextInt(3) > 0;
        this.job = job;
        for (int k = 0; k < lookups; k++) {
            joinTypes.add(cross ? "inner" : pick(List.of("inner", "inner", "leftOuter", "fullOuter")));
            keys.add(k > 0 && type.equals("MERGE_JOIN") ? keys.get(0) : pick(List.of("n", "t", "n;t", "t;n")));
            conditions.add(random.nextBoolean() ? pick(CONDITIONS) : "");
            orders.add(!cross && random.nextBoolean() ? pick(ORDERS) : "");
        }
        buildJoin();
        for (int port = 0; port <= lookups; port++) {
            buildInput(port, oracle);
        }
        job.options().batchRows(pick(List.of(1, 2, 3, 16, Batch.ROWS)));
    }

    /** The outputs that the graph writes. */
    public List<String> outputs() {
        return IntStream.range(0, cross ? 1 : unusedPorts ? 2 + lookups : 2)
                .mapToObj(port -> "J:" + port)
                .toList();
    }

    /** @param inOrder whether the order of a hash or cross join's rows is checked too */
    public void verify(RunResult result, Oracle oracle, boolean inOrder) throws SQLException {
        String with = "with " + each(this::matches, ", ") + " ";
        String joined = "select m.id, " + each(k -> "p" + k + ".l", ", ") + " from t0 m "
                + each(
                        k -> (joinTypes.get(k - 1).equals("inner") ? "" : "left ") + "join p" + k + " on p" + k
                                + ".m = m.id",
                        " ");
        List<String> expected =
                new ArrayList<>(oracle.rows(with + joined + " order by m.id, " + each(k -> "p" + k + ".place", ", ")));
        for (int k = 1; k <= lookups; k++) {
            List<String> unused = oracle.rows(
                    with + "select id from s" + k + " where id not in (select l from c" + k + ") order by id");
            if (joinTypes.get(k - 1).equals("fullOuter")) {
                for (String id : unused) {
                    expected.add(",".repeat(k) + id + ",".repeat(lookups - k));
                }
            }
            if (unusedPorts) {
                assertThat(ids("J:" + (1 + k)))
                        .as("unused rows of lookup %d", k)
                        .containsExactlyInAnyOrderElementsOf(unused);
            }
            if (result.nodes().get("J") instanceof JoinReport report) {
                JoinReport.Lookup account = report.lookups().get(k - 1);
                assertThat(account.rows()).isEqualTo(result.edges().get(source(k)));
                assertThat(account.unused()).isEqualTo(unused.size());
                assertThat(account.used())
                        .isEqualTo(oracle.rows(with + "select distinct l from p" + k)
                                .size());
                assertThat(report.matched() + report.unmatched())
                        .isEqualTo(result.edges().get(source(0)));
            }
        }
        boolean ordered = inOrder && !type.equals("MERGE_JOIN");
        assertThat(ordered ? job.rows("J:0") : job.rows("J:0").stream().sorted().toList())
                .isEqualTo(ordered ? expected : expected.stream().sorted().toList());
        if (!cross) {
            String missing = each(
                    k -> joinTypes.get(k - 1).equals("inner") ? "id not in (select m from p" + k + ")" : "false",
                    " or ");
            assertThat(ids("J:1"))
                    .as("unmatched")
                    .containsExactlyInAnyOrderElementsOf(oracle.rows(with + "select id from t0 where " + missing));
        }
    }

    /** The lookup's rows that take part, its candidate pairs and its chosen pairs. */
    private String matches(int k) {
        List<String> fields = List.of(keys.get(k - 1).split(";"));
        String equal = cross
                ? "true"
                : fields.stream()
                        .map(field ->
                                key("m.", field) + (nullsMatch ? " is not distinct from " : " = ") + key("l.", field))
                        .collect(Collectors.joining(" and "));
        String order = Stream.of(orders.get(k - 1).split(";"))
                .filter(field -> !field.isEmpty())
                .map(field -> field.charAt(0) + (field.endsWith("(d)") ? " desc nulls last, " : " nulls first, "))
                .collect(Collectors.joining());
        String condition = conditions
                .get(k - 1)
                .replace("&&", "and")
                .replace("||", "or")
                .replace("== null", "is null")
                .replace("!= null", "is not null");
        String direction = duplicates.equals("last") ? " desc" : "";
        boolean one = !duplicates.equals("true");
        String survivors = !one || !condition.isEmpty()
                ? ""
                : " qualify row_number() over (partition by "
                        + fields.stream().map(field -> key("", field)).collect(Collectors.joining(", "))
                        + " order by place" + direction + ") = 1"
                        + (nullsMatch
                                ? ""
                                : fields.stream()
                                        .map(field -> " or " + field + " is null")
                                        .collect(Collectors.joining()));
        return "s" + k + " as (select * from (select *, row_number() over (order by " + order + "id) place from t" + k
                + ")" + survivors + "), c" + k
                + " as (select m.id m, l.id l, l.place from t0 m join s" + k + " l on " + equal
                + (condition.isEmpty() ? "" : " and " + condition) + "), p" + k + " as (select * from c" + k
                + (one ? " qualify row_number() over (partition by m order by place" + direction + ") = 1" : "") + ")";
    }

    private String key(String table, String field) {
        return cleanup && field.equals("t") ? "lower(ltrim(trim(" + table + "t), '0'))" : table + field;
    }

    private void buildJoin() {
        job.node(
                "J",
                type,
                "transform",
                "function transform() { $out[0].m = $in[0].id; "
                        + each(k -> "$out[0].l" + k + " = $in[" + k + "].id;", " ") + " return ALL; }");
        if (!cross) {
            job.set(
                    "J",
                    "joinKey",
                    type.equals("MERGE_JOIN") ? directed() : String.join("#", keys),
                    "joinType",
                    String.join("#", joinTypes),
                    "slaveDuplicates",
                    duplicates,
                    "nullsMatch",
                    String.valueOf(nullsMatch),
                    "keyCleanup",
                    cleanup ? "trim;ignoreCase;leadingZeros" : "");
        }
        for (int k = 1; k <= lookups; k++) {
            job.set(
                    "J",
                    "condition" + k,
                    conditions.get(k - 1).replace("m.", "$in[0].").replace("l.", "$in[" + k + "]."),
                    "lookupOrder" + k,
                    orders.get(k - 1));
        }
        job.write(outputs().toArray(String[]::new));
    }

    private String directed() {
        return keys.get(0).replace("n", nullsMatch ? "n(d)" : "n(a)").replace("t", lookups == 2 ? "t(d)" : "t");
    }

    private void buildInput(int port, Oracle oracle) throws SQLException {
        int most = (cross ? 40 : 90) / (lookups * lookups) + 6;
        int rows = random.nextInt(9) == 0 ? 0 : random.nextInt(most);
        int spread = pick(List.of(1, 1, 3, 30));
        long stride = pick(List.of(1L, 1L, 100_000L));
        List<String> tuples = new ArrayList<>();
        String csv = Job.lines("id,n,t,v,w", rows, id -> {
            String number = random.nextInt(8) == 0
                    ? ""
                    : String.valueOf((random.nextInt(spread) - 1) * (id % 2 == 0 ? 1 : stride));
            String text = random.nextInt(8) == 0 ? "" : TEXTS.get(random.nextInt(Math.min(3 * spread, TEXTS.size())));
            int value = random.nextInt(9);
            String end = random.nextInt(6) == 0 ? "" : String.valueOf(value + random.nextInt(4));
            tuples.add("(" + id + "," + (number.isEmpty() ? "null" : number) + ","
                    + (text.isEmpty() ? "null" : "'" + text + "'") + "," + value + "," + (end.isEmpty() ? "null" : end)
                    + ")");
            return id + "," + number + "," + text + "," + value + "," + end;
        });
        oracle.table("t" + port, "id integer, n bigint, t varchar, v integer, w integer", tuples);
        String fields = "id:integer n:" + pick(NUMBER_TYPES.subList(0, random.nextBoolean() ? 2 : NUMBER_TYPES.size()))
                + " t v:integer w:" + pick(NUMBER_TYPES);
        job.read(source(port), csv);
        if (type.equals("MERGE_JOIN")) {
            job.node(
                            "S" + port,
                            "EXT_SORT",
                            "sortKey",
                            directed(),
                            "keyCleanup",
                            cleanup ? "trim;ignoreCase;leadingZeros" : "")
                    .edge(source(port), "S" + port, fields)
                    .edge("S" + port, "J:" + port);
        } else {
            job.edge(source(port), "J:" + port, fields);
        }
    }

    private static String source(int port) {
        return "R" + port;
    }

    private List<String> ids(String output) {
        return job.rows(output).stream()
                .map(row -> row.substring(0, row.indexOf(',')))
                .toList();
    }

    private String each(IntFunction<String> ofLookup, String between) {
        return IntStream.rangeClosed(1, lookups).mapToObj(ofLookup).collect(Collectors.joining(between));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
