package dev.tenon.builtin.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.join.bounds.Bounds;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.data.Schema;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.Program;
import dev.tenon.language.compiler.Compiler;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchedConditionTest {
    private static final String AS_OF = "$in[1].v <= $in[0].v";

    @TempDir
    Path folder;

    private Job join(String type, String master, String lookup, String... settings) {
        return new Job(folder)
                .read("A", master)
                .read("B", lookup)
                .node("J", type, "joinKey", "k")
                .set("J", settings)
                .edge("A", "J:0")
                .edge("B", "J:1")
                .write("J");
    }

    /** With {@code m} for the master and {@code l} for the lookup. */
    private static String code(String condition) {
        return condition.replaceAll("\\bm\\.", "\\$in[0].").replaceAll("\\bl\\.", "\\$in[1].");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "l.a <= m.a~1 of all",
                "(m.a + 1) * 2 > (l.a) && (l.b > 0 && (m.b < 9))~1 of all",
                "l.day <= m.day && (isnull(l.b) || m.a < l.b) && l.day > dateAdd(m.day, -7, day)~3 of all",
                "l.a <= m.a && l.b != m.b~1 of some",
                "l.a <= m.a && (m.b == null || m.b < l.b)~1 of some",
                "l.a <= m.a || l.b > m.b~none",
                "l.a <= m.a && l.b > 0 ? true : false~none",
                "l.a - m.a <= 0~none",
                "l.a <= 5~none",
                "l.a <= m.a + random()~none"
            })
    void findsTheBoundsOfACondition(String condition, String expected) {
        List<Schema> inputs = Collections.nCopies(2, Job.schema("a:integer b:long day:date"));
        Program program = Compiler.compile(code(condition), Environment.of(Contract.CONDITION, inputs, List.of()));
        assertThat(program.diagnostics()).isEmpty();
        assertThat(Bounds.of(code(condition), program, inputs, 1)
                        .map(bounds -> bounds.comparisons().size() + (bounds.complete() ? " of all" : " of some"))
                        .orElse("none"))
                .isEqualTo(expected);
    }

    /** A condition in a function is not searched, so it shows what the search must give. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "l.v <= m.v~number~number~NaN -0.0 0.0 Infinity -Infinity 0.1 _",
                "l.v == null || l.v > m.v~number~number~NaN 1 2 Infinity _",
                "l.v >= m.v~number~long~9007199254740992 9007199254740993 9007199254740994 _",
                "l.v < m.v~decimal(30,20)~number~0.1 0.10000000000000000001 0.3 -1 _",
                "l.v < m.v / 3 && l.v > m.v - 9~integer~any~1 3 4 9 10 _",
                "l.id < m.id && (l.v == null || l.v >= m.v)~integer~long~5 1 _ 4 2 9 3",
                "l.v > m.v - 3 && l.id >= m.id && l.v <= m.v~long~integer~5 1 _ 4 2 9 3",
                "m.v != 0 && l.v < 12 / m.v~integer~integer~0 1 3 4 12",
                "l.v <= m.v~string~string~a B é \uFFFD \uD83D\uDE00 ab _",
                "l.v <= m.v~~~2025-01-01T12:00:00+05:00 2025-01-01T08:00:00Z 2025-01-01T07:00:00Z _"
            })
    void aSearchGivesWhatTryingEachPairGives(String condition, String masterType, String lookupType, String values) {
        String[] cells = values.replace("_", "").split(" ", -1);
        String rows = Job.lines("k,id,v", 40, id -> "1," + id + "," + cells[id % cells.length]);
        Job job = join("HASH_JOIN", rows, rows, "joinType", "fullOuter");
        if (masterType != null) {
            job.declare("A", Job.schema("k id v:" + masterType)).declare("B", Job.schema("k id v:" + lookupType));
        }
        job.options().batchRows(8);
        for (String duplicates : List.of("true", "first", "last")) {
            job.set(
                    "J",
                    "slaveDuplicates",
                    duplicates,
                    "condition",
                    "function filter() { return " + code(condition) + "; }");
            Object report = job.run().nodes().get("J");
            String tried = job.output("J");
            assertThat(job.set("J", "condition", code(condition)).run().nodes().get("J"))
                    .isEqualTo(report);
            assertThat(job.output("J")).isEqualTo(tried);
        }
    }

    @Test
    void aConditionThatFailsStillFailsTheRun() {
        String rows = Job.lines("k,v", 99, i -> "1," + (98 - i));
        Job job = join("HASH_JOIN", rows, rows, "condition", code("l.v < 12 / m.v"));
        job.options().batchRows(8);
        assertThat(job.failure()).contains("zero");
    }

    /** Trying every pair would take 900 million tries. */
    @ParameterizedTest
    @CsvSource({"HASH_JOIN,64000000", "HASH_JOIN,2000000", "MERGE_JOIN,64000000", "MERGE_JOIN,500000"})
    void anAsOfJoinOfOneLargeKeyTakesTheLatestRow(String type, long memory) {
        int rows = 30_000;
        Job job = join(
                type,
                Job.lines("k,v", rows, i -> "1," + i),
                Job.lines("k,v", rows, i -> "1," + 3 * (i * 7 % rows)),
                "condition",
                AS_OF,
                "lookupOrder",
                "v(d)",
                "slaveDuplicates",
                "first");
        job.options().memory(memory);
        JoinReport report = (JoinReport) job.run().nodes().get("J");
        assertThat(job.output("J")).isEqualTo(Job.lines("k,v,k_1,v_1", rows, i -> "1," + i + ",1," + i / 3 * 3));
        assertThat(report.lookups().get(0).used()).isEqualTo(rows / 3);
        assertThat(report.spilledBytes() > 0).isEqualTo(memory < 64_000_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HASH_JOIN", "MERGE_JOIN"})
    void lookupOrderIsStableAndPicksTheBestDuplicate(String type) {
        Job job = join(type, "k\n1\n", "k,v,name\n1,2,a\n1,,b\n1,3,c\n1,3,d\n", "lookupOrder", "v(d)");
        job.run();
        assertThat(job.rows("J")).containsExactly("1,1,3,c", "1,1,3,d", "1,1,2,a", "1,1,,b");
        job.set(
                        "J",
                        "slaveDuplicates",
                        "first",
                        "transform",
                        "function transform() { $out[0].name = $in[1].name; return ALL; }")
                .run();
        assertThat(job.rows("J")).containsExactly("c");
    }

    @Test
    void orderingTheMatchesDoesNotHideDisorder() {
        assertThat(join("MERGE_JOIN", "k\n1\n", "k,v\n1,1\n3,1\n2,1\n4,1\n", "lookupOrder", "v")
                        .failure())
                .isEqualTo("J: input port 1 is not sorted: record 3 has the key 2, after 3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "lookupOrder~sinse(d)~lookupOrder: input 1 has no field \"sinse\"; did you mean \"since\"?",
                "lookupOrder~since~lookupOrder: ordering would treat numbers or dates as text",
                "lookupOrder2~k~lookupOrder2: there is no lookup 2"
            })
    void explainsABadOrder(String setting, String value, String message) {
        assertThat(join("HASH_JOIN", "k\n1\n", "k,since\n1,5\n1,NA\n", setting, value)
                        .problems())
                .anyMatch(problem -> problem.startsWith("J: " + message));
    }
}
