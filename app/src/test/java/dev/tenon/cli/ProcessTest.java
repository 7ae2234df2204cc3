package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show: signals, kills, the classes that it loads and a small heap. */
class ProcessTest {
    private static final String GENERATE = """
            <Graph><Phase>
            <Node id="G" type="DATA_GENERATOR" recordsNumber="${N}" generate="function generate(i) { $out[0].k = i; return ALL; }"/>
            <Node id="M" type="MAP" transform="const kept = []; function transform() { ${CODE} $out[0].k = $in[0].k; return ALL; }"/>
            <Node id="W" type="CSV_WRITER" fileURL="out/k.csv"/>
            <Edge id="a" fromNode="G:0" toNode="M:0"/><Edge id="b" fromNode="M:0" toNode="W:0"/>
            </Phase></Graph>""";
    private static final String SLOW = "CODE=while ($in[0].k == 50000) {}";

    @TempDir
    Path folder;

    private Process process;

    /** Saves a large graph to a file for ever. */
    public static void main(String[] file) {
        Graph graph = GraphReader.read("<Graph description=\"" + "x".repeat(4_000_000) + "\"/>");
        while (!Thread.interrupted()) {
            GraphWriter.save(graph, Path.of(file[0]));
        }
    }

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("g.grf"), GENERATE);
        Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("k.csv"), "old");
    }

    @AfterEach
    void kill() {
        process.destroyForcibly();
    }

    private void start(String option, Class<?> main, String... args) throws IOException {
        process = builder(option, main, args)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private ProcessBuilder builder(String option, Class<?> main, String... args) {
        return new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Path.of(System.getProperty("java.home"), "bin", "java")
                                                .toString(),
                                        "-XX:TieredStopAtLevel=1",
                                        option,
                                        "-cp",
                                        System.getProperty("java.class.path"),
                                        main.getName()),
                                Stream.of(args))
                        .toList())
                .directory(folder.toFile());
    }

    private void run(String option, String rows, String code) throws IOException {
        start(option, Main.class, "run", "g.grf", "-P", "N=" + rows, "-P", code, "--report", "report.json");
    }

    @Test
    void aDashIsStandardInputAndOutputAndTheLogStaysOutOfIt() throws IOException, InterruptedException {
        Files.writeString(folder.resolve("pipe.grf"), """
                <Graph><Phase>
                <Node id="R" type="CSV_READER" fileURL="-"/><Node id="W" type="JSON_WRITER" fileURL="-" format="lines"/>
                <Edge id="a" fromNode="R:0" toNode="W:0"/>
                </Phase></Graph>""");
        process = builder("-Xmx128m", Main.class, "run", "pipe.grf", "--log")
                .redirectError(folder.resolve("log").toFile())
                .start();
        try (OutputStream in = process.getOutputStream()) {
            in.write("k\n1\n2\n".getBytes(UTF_8));
        }
        assertThat(process.getInputStream()).hasContent("{\"k\":1}\n{\"k\":2}\n");
        assertThat(status()).isZero();
        assertThat(folder.resolve("log")).content().contains("R: read 2 rows", "W: wrote 2 rows");
    }

    private int status() throws InterruptedException {
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        return process.exitValue();
    }

    private void awaitDraftBeside(String file) throws InterruptedException {
        File out = folder.resolve("out").toFile();
        while (!new File(out, file).exists()
                || Arrays.stream(out.listFiles())
                        .noneMatch(entry -> entry.getName().startsWith(".") && entry.length() > 0)) {
            assertThat(process.waitFor(1, TimeUnit.MILLISECONDS)).isFalse();
        }
    }

    @Test
    void aKillLeavesTheOldOutputAndTheNextRunClearsUp() throws Exception {
        run("-Xmx256m", "100000", SLOW);
        awaitDraftBeside("k.csv");
        process.destroyForcibly().waitFor();
        assertThat(folder.resolve("out/k.csv")).hasContent("old");
        run("-verbose:class", "2", "CODE=");
        assertThat(status()).isZero();
        assertThat(folder.resolve("out").toFile().list()).containsExactly("k.csv");
        assertThat(Files.readString(folder.resolve("log")))
                .contains("dev.tenon.runtime.Scheduler")
                .doesNotContain("com.hazelcast", "javafx.", "org.postgresql");
    }

    @Test
    void aKillDuringASaveLeavesAWholeGraph() throws Exception {
        start("-Xmx256m", ProcessTest.class, "out/saved.grf");
        awaitDraftBeside("saved.grf");
        process.destroyForcibly().waitFor();
        Graph saved = GraphReader.read(folder.resolve("out/saved.grf"));
        assertThat(saved.root().setting("description")).hasSize(4_000_000);
        GraphWriter.save(saved, folder.resolve("out/saved.grf"));
        assertThat(folder.resolve("out").toFile().list()).containsOnly("k.csv", "saved.grf");
    }

    @Test
    void aSignalCancelsAndCleansUp() throws Exception {
        Assumptions.assumeTrue(ProcessHandle.current().supportsNormalTermination());
        run("-Xmx256m", "100000", SLOW);
        awaitDraftBeside("k.csv");
        process.destroy();
        assertThat(status()).isEqualTo(1);
        assertThat(folder.resolve("log")).hasContent("g.grf: the run was cancelled");
        assertThat(Files.readString(folder.resolve("report.json"))).contains("\"cancelled\"");
        assertThat(folder.resolve("out").toFile().list()).containsExactly("k.csv");
    }

    @Test
    void aFullHeapEndsWithAMessage() throws Exception {
        run("-Xmx48m", "100000000", "CODE=kept.push(`row ` + $in[0].k);");
        assertThat(status()).isEqualTo(1);
        assertThat(Files.readString(folder.resolve("log"))).contains("memory").hasLineCount(1);
        assertThat(folder.resolve("out/k.csv")).hasContent("old");
    }

    /** Half the rows are narrow. They come first, and make every group before its value grows. */
    @Test
    void wideRowsSpill() throws Exception {
        String wide = "0007".repeat(100_000);
        try (Writer rows = Files.newBufferedWriter(folder.resolve("wide.csv"))) {
            rows.write("k,t\n");
            for (int row = 0; row < 600; row++) {
                rows.write(row % 300 + "," + (row < 300 ? "0" : wide + (1999 - row)) + "\n");
            }
        }
        Files.writeString(folder.resolve("many.csv"), "k\n" + "0\n".repeat(300));
        Files.writeString(folder.resolve("uneven.csv"), "k,t\n0," + wide + "\n" + "1,x\n".repeat(1000));
        Files.writeString(folder.resolve("g.grf"), """
                <Graph><Phase number="0">
                <Node id="R" type="CSV_READER" fileURL="wide.csv"/>
                <Node id="A" type="AGGREGATE" aggregateKey="k" mapping="$k:=$k;$t:=max($t)"/>
                <Node id="S" type="EXT_SORT" sortKey="t(d)"/>
                <Node id="W" type="CSV_WRITER" fileURL="out/sorted.csv"/>
                <Edge id="a" fromNode="R:0" toNode="A:0"/><Edge id="b" fromNode="A:0" toNode="S:0"/>
                <Edge id="c" fromNode="S:0" toNode="W:0"/>
                </Phase><Phase number="1">
                <Node id="M" type="CSV_READER" fileURL="many.csv"/><Node id="U" type="CSV_READER" fileURL="uneven.csv"/>
                <Node id="J" type="HASH_JOIN" joinKey="k"/><Node id="X" type="CSV_WRITER" fileURL="out/joined.csv"/>
                <Edge id="d" fromNode="M:0" toNode="J:0"/><Edge id="e" fromNode="U:0" toNode="J:1"/>
                <Edge id="f" fromNode="J:0" toNode="X:0"/>
                </Phase></Graph>""");
        start("-Xmx112m", Main.class, "run", "g.grf", "--threads", "2");
        assertThat(status()).as(() -> contentOf(folder.resolve("log").toFile())).isZero();
        try (Stream<String> sorted = Files.lines(folder.resolve("out/sorted.csv"));
                Stream<String> joined = Files.lines(folder.resolve("out/joined.csv"))) {
            assertThat(sorted.skip(1)
                            .map(line -> line.substring(0, line.indexOf(',')) + " "
                                    + line.substring(line.indexOf(',') + 1 + wide.length())))
                    .isEqualTo(IntStream.range(0, 300)
                            .mapToObj(k -> k + " " + (1699 - k))
                            .toList());
            assertThat(joined.filter(("0,0," + wide)::equals).count()).isEqualTo(300);
        }
    }
}
