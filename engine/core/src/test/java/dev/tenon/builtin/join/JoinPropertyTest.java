package dev.tenon.builtin.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import dev.tenon.testkit.JoinTrial;
import dev.tenon.testkit.Oracle;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinPropertyTest {
    private static final int SEEDS = Integer.getInteger("seeds", 80);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"HASH_JOIN", "MERGE_JOIN", "CROSS_JOIN"})
    void givesDuckDbsRowsAndTheSameBytesWithNoMemory(String type) throws SQLException {
        long spilled = 0;
        try (Oracle oracle = new Oracle()) {
            for (int seed = 0; seed < SEEDS; seed++) {
                Job job = new Job(folder);
                JoinTrial trial = new JoinTrial(seed, type, job, oracle);
                try {
                    job.options().explains(seed % 2 == 0);
                    trial.verify(job.run(), oracle, true);
                    List<String> inMemory =
                            trial.outputs().stream().map(job::output).toList();
                    job.options().memory(1).threads(1 + seed % 3).batchRows(1 + seed % 5);
                    RunResult tight = job.run();
                    trial.verify(tight, oracle, true);
                    assertThat(trial.outputs().stream().map(job::output).toList())
                            .isEqualTo(inMemory);
                    spilled += ((JoinReport) tight.nodes().get("J")).spilledBytes();
                } catch (AssertionError e) {
                    throw new AssertionError(
                            "seed " + seed + ": " + e.getMessage()
                                    + job.plan().graph().node("J").orElseThrow().settings(),
                            e);
                }
            }
        }
        assertThat(spilled).isPositive();
    }
}
