package dev.tenon.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunTest {
    private static final String ENDLESS_LOOP =
            "function transform() { $out[0].k = 1; while ($in[0].k == 2) {} return ALL; }";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"HASH_JOIN,1", "HASH_JOIN,3", "MERGE_JOIN,1", "MERGE_JOIN,3", "CONCATENATE,1", "CONCATENATE,3"})
    void aSplitThatIsRejoinedNeverHangs(String type, int threads) {
        Job job = new Job(folder)
                .read("R", Job.lines("k", 12_000, String::valueOf))
                .node("C", "SIMPLE_COPY")
                .node("S", "EXT_SORT", "sortKey", "k")
                .node("J", type, "joinKey", "k")
                .edge("R", "C")
                .edge("C:0", "S")
                .edge("S", "J:0")
                .edge("C:1", "J:1")
                .write("J");
        job.options().threads(threads).batchRows(64).memory(20_000);
        assertThat(job.run().edges().get("J")).isEqualTo(type.equals("CONCATENATE") ? 24_000 : 12_000);
    }

    @Test
    void randomDiamondsNeverHang() {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            Job job = new Job(folder).read("R", Job.lines("k", 300, String::valueOf));
            List<String> open = new ArrayList<>(List.of("R"));
            for (int n = 0; n < 14; n++) {
                Collections.shuffle(open, random);
                if (open.size() < 2 || random.nextInt(5) < 3) {
                    job.node("N" + n, "SIMPLE_COPY").edge(open.remove(0), "N" + n);
                    open.addAll(List.of("N" + n + ":0", "N" + n + ":1"));
                } else {
                    job.node(
                                    "N" + n,
                                    random.nextBoolean() ? "HASH_JOIN" : "MERGE_JOIN",
                                    "joinKey",
                                    "k",
                                    "transform",
                                    "function transform() { $out[0].k = $in[1].k; return ALL; }")
                            .edge(open.remove(0), "N" + n + ":0")
                            .edge(open.remove(0), "N" + n + ":1");
                    open.add("N" + n);
                }
            }
            job.write(open.toArray(String[]::new))
                    .options()
                    .threads(1 + seed % 4)
                    .batchRows(1)
                    .memory(seed % 2 == 0 ? 1 : 1 << 24);
            assertThat(job.run().edges().values()).as("seed %d", seed).containsOnly(300L);
        }
    }

    @Test
    void aFailedPhaseKeepsOldFilesAndEarlierPhases() throws IOException {
        Job job = new Job(folder)
                .read("A", "k\n1\n")
                .node("C", "SIMPLE_COPY")
                .edge("A", "C")
                .write("C:0")
                .phase(1)
                .write("C:1")
                .read("B", "k\nx\n")
                .write("B")
                .declare("B", Job.schema("k:integer"));
        job.file("out/C_1.csv", "old");
        assertThat(job.failure()).contains("B.csv, line 2, field \"k\": \"x\" is not a whole number");
        assertThat(job.output("C:0")).isEqualTo("k\n1\n");
        assertThat(job.output("C:1")).isEqualTo("old");
        try (Stream<Path> files = Files.list(job.path("out"))) {
            assertThat(files).hasSize(2);
        }
    }

    @Test
    void aLaterPhaseTakesItsFieldsFromWhatAnEarlierOneWrote() {
        Job job = new Job(folder)
                .read("A", "k,v\n1,2.50\n")
                .write("A")
                .phase(1)
                .node("B", "CSV_READER", "fileURL", "out/*.csv")
                .node("T", "TRASH")
                .edge("B", "T");
        assertThat(job.problems()).isEmpty();
        job.options().sampleRows(5);
        Run run = job.start();
        assertThat(Job.await(run).edges()).containsEntry("B", 1L);
        assertThat(run.sample("B").orElseThrow().schema().field(1).typeName()).isEqualTo("decimal(12,2)");
    }

    @Test
    void cancelEndsAnEndlessLoopAndLeavesNothing() throws IOException {
        Job job = new Job(folder)
                .read("R", "k\n1\n2\n")
                .node("M", "MAP", "transform", ENDLESS_LOOP)
                .edge("R", "M")
                .write("M");
        Run run = job.start();
        Job.until(() -> run.counts().get("R") == 2 && Files.exists(job.path("out")));
        run.cancel();
        assertThat(Job.await(run).status()).isEqualTo(RunResult.Status.CANCELLED);
        assertThat(job.path("out")).isEmptyDirectory();
    }

    @Test
    void aFullDiskAndAMissingTempFolderAreNamed() {
        Job job = new Job(folder)
                .read("R", "k\n2\n1\n")
                .node("S", "EXT_SORT", "sortKey", "k")
                .edge("R", "S")
                .write("S");
        job.options().memory(1).tempFolder(folder.resolve("gone"));
        assertThat(job.failure()).contains("cannot use a temporary file in", "gone");
        Assumptions.assumeTrue(Files.exists(Path.of("/dev/full")));
        job.options().memory(1 << 20);
        assertThat(job.set("WS", "fileURL", "/dev/full").failure()).contains("cannot write /dev/full", "No space left");
    }

    @Test
    void aLinkedFileIsReplacedWhereItLies() throws IOException {
        Job job = new Job(folder)
                .read("R", "k\n1\n")
                .write("R")
                .file("real/r.csv", "old")
                .file("out/keep", "");
        Files.createSymbolicLink(job.outputFile("R"), job.path("real/r.csv"));
        job.run();
        assertThat(job.path("real/r.csv")).hasContent("k\n1\n");
    }

    @Test
    void aHashJoinEnrichesAStreamFromFiniteLookups() throws IOException {
        Job job = new Job(folder)
                .file("a.jsonl", "{\"k\":1}\n")
                .node("A", "JSON_READER", "fileURL", "a.jsonl", "follow", "true")
                .read("B", "k,v\n1,x\n2,y\n")
                .node("J", "HASH_JOIN", "joinKey", "k")
                .edge("A", "J:0")
                .edge("B", "J:1")
                .write("J");
        Run run = job.start();
        Files.writeString(job.path("a.jsonl"), "{\"k\":2}\n", StandardOpenOption.APPEND);
        Job.until(() -> Files.exists(job.outputFile("J")) && job.rows("J").size() == 2);
        run.stop();
        assertThat(Job.await(run).isOk()).isTrue();
        assertThat(job.rows("J")).containsExactly("1,1,x", "2,2,y");
    }
}
