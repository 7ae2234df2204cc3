package dev.tenon.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileTrafficTest {
    @TempDir
    Path folder;

    private static Job copy(Job job, String id, String file, String... settings) {
        return job.read("R" + id, "a\n" + id + "\n")
                .node(id, "CSV_WRITER", "fileURL", file)
                .set(id, settings)
                .edge("R" + id, id);
    }

    private Job withLinks() throws IOException {
        Job job = new Job(folder).file("x.csv", "old\n1\n");
        Files.createSymbolicLink(job.path("soft.csv"), Path.of("x.csv"));
        Files.createLink(job.path("hard.csv"), job.path("x.csv"));
        Files.createSymbolicLink(job.path("here"), folder);
        return job;
    }

    @ParameterizedTest
    @CsvSource({"x.csv,soft.csv", "x.csv,hard.csv", "new/y.csv,here/new/y.csv"})
    void twoWritersOfAPhaseCannotShareAFileUnderAnyName(String first, String second) throws IOException {
        assertThat(copy(copy(withLinks(), "A", first), "B", second).failure()).contains("A also writes", first, second);
    }

    @Test
    void numberedFilesClashWhenTheyAreWritten() {
        Job job = copy(new Job(folder), "A", "p0.csv")
                .read("R", "a\n1\n")
                .node("B", "FLAT_FILE_WRITER", "fileURL", "p$.csv", "recordsPerFile", "1")
                .edge("R", "B");
        assertThat(job.failure()).contains("p0.csv: another writer of this phase also writes it");
    }

    @Test
    void aLaterPhaseReadsTheNewRowsThroughALinkOrIsRefused() throws IOException {
        Job job = copy(withLinks(), "A", "x.csv")
                .phase(1)
                .node("L", "CSV_READER", "fileURL", "soft.csv")
                .write("L");
        assertThat(job.set("L", "fileURL", "hard.csv").failure()).contains("hard.csv is a hard link to", "x.csv");
        job.set("L", "fileURL", "soft.csv").run();
        assertThat(job.output("L")).isEqualTo("a\nA\n");
    }

    @Test
    void replacingUnreadOutputIsAWarning() {
        Job job = copy(copy(new Job(folder), "A", "x.csv").phase(2), "B", "x.csv");
        assertThat(job.problems())
                .containsExactly("B: warning: it replaces " + job.path("x.csv")
                        + " although no node has read what A writes there in phase 0");
        assertThat(job.set("B", "append", "true").problems()).isEmpty();
        assertThat(job.set("B", "append", "false")
                        .node("L", "CSV_READER", "fileURL", "x*.csv")
                        .write("L")
                        .problems())
                .isEmpty();
    }

    @Test
    void everyFileOfAGraphIsKnownUnderAnyName() throws IOException {
        Job job = withLinks()
                .file("t.txt", "")
                .file("t.db", "")
                .global("LookupTable", "id", "T", "fileURL", "t.txt")
                .node("Q", "DB_READER", "dbConnection", "sqlite:t.db")
                .node("L", "CSV_READER", "fileURL", "x*.csv")
                .node("W", "FLAT_FILE_WRITER", "fileURL", "out/p$$.txt")
                .edge("L", "W");
        Plan plan = job.plan();
        assertThat(Stream.of("hard.csv", "soft.csv", "here/out/p07.txt", "t.txt", "t.db", "report.json")
                        .map(name -> NamedFiles.useOf(job.path(name), plan).orElse("none")))
                .containsExactly(
                        "an input of L",
                        "an input of L",
                        "the output of W",
                        "a file that the graph reads",
                        "an input of Q",
                        "none");
    }
}
