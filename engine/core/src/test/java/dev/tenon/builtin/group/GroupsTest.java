package dev.tenon.builtin.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.Job;
import dev.tenon.testkit.Oracle;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupsTest {
    private static final String FIELDS = "id:integer k:long t price:decimal(9,2)";

    @TempDir
    Path folder;

    private static Oracle oracle;
    private static String csv;
    private Job job;

    @BeforeAll
    static void makeRows() throws SQLException {
        Random random = new Random(11);
        csv = Job.lines(
                "id,k,t,price",
                3000,
                id -> id + ","
                        + (random.nextInt(40) == 0 ? "" : String.valueOf((random.nextInt(300) - 150) * 1_000_000_007L))
                        + ","
                        + (random.nextInt(9) == 0 ? "" : "same-prefix-" + "é𝄞ｚab".substring(3, 3 + random.nextInt(4)))
                        + ","
                        + (random.nextInt(9) == 0
                                ? ""
                                : BigDecimal.valueOf(random.nextInt(9999) - 999, 2)
                                        .toString()));
        oracle = new Oracle();
        oracle.table(
                "r",
                "id int, k bigint, t varchar, price decimal(9,2)",
                csv.lines()
                        .skip(1)
                        .map(line -> ("('" + line.replace(",", "','") + "')").replace("''", "null"))
                        .toList());
    }

    @BeforeEach
    void readRows() {
        job = new Job(folder).read("R", csv);
    }

    @AfterAll
    static void closeOracle() throws SQLException {
        oracle.close();
    }

    private void assertGivesAtAnyBudget(String output, String query) throws SQLException {
        for (long memory : new long[] {1 << 26, 20_000, 1}) {
            job.options().memory(memory).batchRows(memory == 1 ? 5 : 50);
            job.run();
            assertThat(job.rows(output))
                    .as("with %d bytes", memory)
                    .isNotEmpty()
                    .isEqualTo(oracle.rows(query));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "k~k nulls first",
                "k(d)~k desc nulls last",
                "t~t nulls first",
                "t(d);price~t desc nulls last, price nulls first",
                "price(d);k(a)~price desc nulls last, k nulls first"
            })
    void sortIsStable(String key, String order) throws SQLException {
        job.node("N", "EXT_SORT", "sortKey", key).edge("R", "N", FIELDS).write("N");
        assertGivesAtAnyBudget("N", "select * from r order by " + order + ", id");
    }

    @ParameterizedTest
    @CsvSource({"k,true,false", "k;t,true,false", "t,false,false", "k;t,true,true", "k,false,true"})
    void aggregatesInOrderOfFirstAppearance(String key, boolean equalNull, boolean sorted) throws SQLException {
        job.node("S", sorted ? "EXT_SORT" : "SIMPLE_COPY", "sortKey", key)
                .node(
                        "N",
                        "AGGREGATE",
                        "aggregateKey",
                        key,
                        "equalNULL",
                        "" + equalNull,
                        "sorted",
                        "" + sorted,
                        "mapping",
                        "$id:=first($id);$n:=count();$p:=countnonnull($price);$s:=sum($price);$lo:=min($t);$hi:=max($price);$u:=countunique($t);$l:=last($price);$f:=firstnonnull($t);$a:=min($price);$b:=min($k);$c:=max($id)")
                .edge("R", "S", FIELDS)
                .edge("S", "N")
                .write("N");
        String group = key.replace(';', ',');
        assertGivesAtAnyBudget(
                "N",
                "select min(id), count(*), count(price), sum(price), min(t), max(price), count(distinct t), last(price order by id), any_value(t order by id), min(price), min(k), max(id) from r group by "
                        + group + (equalNull ? "" : ", case when " + key + " is null then id end") + " order by "
                        + (sorted ? key.replace(";", " nulls first,") + " nulls first, " : "") + "1");
    }

    @Test
    void aRollingAggregateGivesARecordPerRow() throws SQLException {
        job.node(
                        "N",
                        "AGGREGATE",
                        "aggregateKey",
                        "t",
                        "equalNULL",
                        "true",
                        "rolling",
                        "true",
                        "mapping",
                        "$t:=$t;$n:=count();$s:=sum($price)")
                .edge("R", "N", FIELDS)
                .write("N");
        assertGivesAtAnyBudget(
                "N",
                "select t, count(*) over w, sum(price) over w from r window w as (partition by t order by id) order by id");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "first~1~row_number() over (partition by k, t order by id) <= 1",
                "last~2~row_number() over (partition by k, t order by id desc) <= 2",
                "unique~1~count(*) over (partition by k, t) = 1"
            })
    void dedupKeepsInputOrder(String keep, String count, String kept) throws SQLException {
        job.node("N", "DEDUP", "dedupKey", "k;t", "keep", keep, "noDupRecord", count)
                .edge("R", "N", FIELDS)
                .write("N", "N:1");
        assertGivesAtAnyBudget("N", "select * from r qualify " + kept + " order by id");
        assertThat(job.rows("N:1")).isEqualTo(oracle.rows("select * from r qualify not (" + kept + ") order by id"));
    }

    @Test
    void mergePrefersTheLowerPortAndSortWithinGroupsKeepsGroups() throws SQLException {
        job.node("F", "FILTER", "filterExpression", "$in[0].id < 1000")
                .node("S0", "EXT_SORT", "sortKey", "t")
                .node("S1", "EXT_SORT", "sortKey", "t")
                .node("M", "MERGE", "mergeKey", "t")
                .node("N", "SORT_WITHIN_GROUPS", "groupKey", "t", "sortKey", "k(d)")
                .edge("R", "F", FIELDS)
                .edge("F:0", "S0")
                .edge("F:1", "S1")
                .edge("S0", "M:0")
                .edge("S1", "M:1")
                .edge("M", "N")
                .write("N");
        assertGivesAtAnyBudget("N", "select * from r order by t nulls first, k desc nulls last, id");
    }

    @Test
    void cogroupKeepsEachInputToItsOwnMeasures() throws SQLException {
        job.node("F", "FILTER", "filterExpression", "$in[0].id < 200")
                .node(
                        "N",
                        "COGROUP",
                        "joinKey",
                        "k",
                        "mapping",
                        "$k:=$k;$a:=count($0.*);$b:=sum($1.price);$c:=first($1.id)")
                .edge("R", "F", FIELDS)
                .edge("F:0", "N:0")
                .edge("F:1", "N:1")
                .write("N");
        assertGivesAtAnyBudget(
                "N",
                "select k, count(*) filter (id < 200), sum(price) filter (id >= 200), min(id) filter (id >= 200) from r group by k order by min(id)");
    }

    @Test
    void sumsAreExactPastALongAndStatisticsPassOverNulls() {
        job.file("R.csv", "x,y\n9223372036854775807,1\n9223372036854775807,2\n1,\n,2\n,7\n")
                .node(
                        "N",
                        "AGGREGATE",
                        "mapping",
                        "$s:=sum($x);$a:=avg($y);$m:=median($y);$o:=modus($y);$d:=stddev($y);$c:=\"all\"")
                .edge("R", "N")
                .write("N");
        assertThat(job.failure()).contains("\"s\"", "too large");
        job.declare("N", Job.schema("s:any a:decimal(5,1) m:number o:integer d:decimal(5,3) c"))
                .run();
        assertThat(job.rows("N")).containsExactly("18446744073709551615,3.0,2.0,2,2.708,all");
    }

    @ParameterizedTest
    @CsvSource({
        "1 2 4, 2.3333333333333335, 2.0",
        "4000000000 5000000000, 4.5E9, 4.5E9",
        "1700000000000000001 1700000000000000001, 1700000000000000001, 1700000000000000001",
        "9223372036854775807 9223372036854775806, 9223372036854775806.5, 9223372036854775806.5",
        "1.10 2.20, 1.65, 1.65",
        "1234567890123456789012345678901234567.25 1234567890123456789012345678901234567.75,"
                + "1234567890123456789012345678901234567.50, 1234567890123456789012345678901234567.50"
    })
    void meansKeepTheirWholePart(String values, String mean, String median) {
        for (String rolling : List.of("false", "true")) {
            Job means = new Job(folder)
                    .read("R", "x\n" + values.replace(' ', '\n'))
                    .node("N", "AGGREGATE", "mapping", "$a:=avg($x);$m:=median($x)", "rolling", rolling)
                    .edge("R", "N")
                    .write("N");
            means.run();
            assertThat(means.rows("N")).endsWith(mean + "," + median);
        }
    }

    @Test
    void aMeanThatANumberCannotHoldIsRefused() {
        job.file("R.csv", "x\n1700000000000000001\n")
                .node("N", "AGGREGATE", "mapping", "$a:=avg($x)")
                .edge("R", "N", "x:long")
                .write("N");
        assertThat(job.failure()).contains("field \"a\"", "1700000000000000001", "as a decimal");
        job.declare("N", Job.schema("a:any")).run();
        assertThat(job.rows("N")).containsExactly("1700000000000000001");
    }

    @Test
    void zeroIsOneValueWhateverItsSign() {
        job.file("R.csv", "x\n-0.0\n1\n0.0\n")
                .node("N", "AGGREGATE", "mapping", "$n:=countunique($x)")
                .edge("R", "N", "x:number")
                .write("N")
                .run();
        assertThat(job.rows("N")).containsExactly("2");
    }

    @Test
    void theLongThatCodeTakesForNullIsCopiedOrRefused() {
        String transform = "function transform() { $out[0].x = $in[0].x%s; return ALL; }";
        job.file("R.csv", "x\n9221241687650345249\n")
                .node("N", "MAP", "transform", transform.formatted(""))
                .edge("R", "N")
                .write("N")
                .run();
        assertThat(job.rows("N")).containsExactly("9221241687650345249");
        assertThat(job.set("N", "transform", transform.formatted(" ?? 0")).failure())
                .contains("stands for null");
    }

    @Test
    void textsThatGrowOnceMemoryIsFullGiveTheSameResults() {
        Random random = new Random(5);
        IntFunction<String> text = row -> "x".repeat(row < 40 ? 1 : random.nextInt(900)) + random.nextInt(10);
        job.file("R.csv", Job.lines("k,t", 400, row -> row % 20 + "," + text.apply(row)))
                .node("N", "AGGREGATE", "aggregateKey", "k", "mapping", "$a:=min($t);$b:=max($t);$c:=last($t)")
                .edge("R", "N")
                .write("N")
                .run();
        List<String> inMemory = job.rows("N");
        job.options().memory(1).batchRows(5);
        job.run();
        assertThat(job.rows("N")).hasSize(20).isEqualTo(inMemory);
    }

    @Test
    void sortedInputIsVerified() {
        job.file("R.csv", "k\n1\n2\n1\n")
                .node("N", "AGGREGATE", "aggregateKey", "k", "sorted", "true", "mapping", "$n:=count()")
                .edge("R", "N")
                .write("N");
        assertThat(job.failure()).isEqualTo("N: input 0 is not sorted: record 3 has the key 1, after 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CONCATENATE", "SIMPLE_GATHER"})
    void inputsPairByNameAndNumbersWiden(String type) {
        job.file("R.csv", "a,b\n1,x\n")
                .read("Q", "b,a\ny,2.5\n")
                .node("N", type)
                .edge("R", "N:0")
                .edge("Q", "N:1")
                .write("N")
                .run();
        assertThat(job.output("N")).isEqualTo("a,b\n1,x\n2.5,y\n");
    }
}
