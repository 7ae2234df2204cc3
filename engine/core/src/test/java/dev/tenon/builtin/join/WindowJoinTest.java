package dev.tenon.builtin.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.join.window.WindowJoin;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import dev.tenon.testkit.Oracle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowJoinTest {
    @TempDir
    Path folder;

    private Job window(String master, String lookup) {
        return new Job(folder)
                .read("A", master)
                .read("B", lookup)
                .node(
                        "J",
                        "WINDOW_JOIN",
                        "joinKey",
                        "k",
                        "masterTime",
                        "t",
                        "lookupTime",
                        "t",
                        "before",
                        "3ms",
                        "after",
                        "10ms",
                        "allowedLag",
                        "5ms",
                        "transform",
                        "function transform() { $out[0].a = $in[0].id; $out[0].b = $in[1].id; return ALL; }")
                .edge("A", "J:0", "id:integer k:integer t:long")
                .edge("B", "J:1", "id:integer k:long t:long")
                .write("J:0", "J:1", "J:2", "J:3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"inner", "leftOuter"})
    void givesDuckDbsRowsWithLittleState(String type) throws SQLException {
        Random random = new Random(5);
        IntFunction<String> row = id -> id + "," + random.nextInt(12) + "," + (id - random.nextInt(9));
        String master = Job.lines("id,k,t", 2000, row);
        String lookup = Job.lines("id,k,t", 2000, row);
        Job job = window(master, lookup).set("J", "joinType", type);
        job.options().batchRows(7);
        WindowJoin.Report report = (WindowJoin.Report) job.run().nodes().get("J");
        try (Oracle oracle = new Oracle()) {
            oracle.table(
                    "a",
                    "id int, k int, t int",
                    master.lines().skip(1).map(line -> "(" + line + ")").toList());
            oracle.table(
                    "b",
                    "id int, k int, t int",
                    lookup.lines().skip(1).map(line -> "(" + line + ")").toList());
            String timely = " qualify t >= max(t) over (order by id) - 5)";
            String with = "with x as (select * from a" + timely + ", y as (select * from b" + timely + " ";
            String join = " join y on x.k = y.k and y.t between x.t - 3 and x.t + 10";
            assertThat(job.rows("J:0"))
                    .containsExactlyInAnyOrderElementsOf(oracle.rows(
                            with + "select x.id, y.id from x " + (type.equals("inner") ? "" : "left") + join));
            assertThat(job.rows("J:1"))
                    .containsExactlyInAnyOrderElementsOf(
                            oracle.rows(with + "select x.* from x anti" + join + " where " + type.equals("inner")));
            assertThat(job.rows("J:2"))
                    .isNotEmpty()
                    .isEqualTo(oracle.rows(with + "select * from a where id not in (select id from x) order by id"));
            assertThat(job.rows("J:3"))
                    .isEqualTo(oracle.rows(with + "select * from b where id not in (select id from y) order by id"));
        }
        assertThat(report.mostHeld()).isLessThan(100);
    }

    @Test
    void followsGrowingFilesAndKeepsWhatItWroteOnStop() throws IOException {
        Job job = window("id,k,t\n1,5,100\n", "id,k,t\n")
                .set("A", "follow", "true")
                .set("B", "follow", "true");
        Run run = job.start();
        Files.writeString(job.path("B.csv"), "7,5,10", StandardOpenOption.APPEND);
        Job.until(() -> run.counts().get("A") == 1);
        Files.writeString(job.path("B.csv"), "4\n", StandardOpenOption.APPEND);
        Job.until(() -> Files.exists(job.outputFile("J:0")) && !job.rows("J:0").isEmpty());
        Files.writeString(job.path("A.csv"), "2,6,105\n", StandardOpenOption.APPEND);
        run.stop();
        assertThat(Job.await(run).status()).isEqualTo(RunResult.Status.OK);
        assertThat(job.rows("J:0")).containsExactly("1,7");
        assertThat(job.rows("J:1")).containsExactly("2,6,105");
    }
}
