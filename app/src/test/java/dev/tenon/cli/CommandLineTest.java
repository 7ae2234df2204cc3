package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    private static final String COPY = """
            <Graph>
            <Global><Connection id="DB" dbURL="postgres://me@127.0.0.1:1/db" password="hunter2"/></Global>
            <Phase>
            <Node id="R" type="CSV_READER" fileURL="${IN}"/>
            <Node id="W" type="CSV_WRITER" fileURL="out/copy.csv"/>
            <Edge id="rows" fromNode="R:0" toNode="W:0"/>
            </Phase></Graph>""";

    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private String graph;

    @BeforeEach
    void writeFiles() throws IOException {
        graph = Files.writeString(folder.resolve("g.grf"), COPY).toString();
        Files.writeString(folder.resolve("a=b.csv"), "k\n1\n2\n3\n");
    }

    private int tenon(String... args) {
        out.reset();
        err.reset();
        return Main.run(new Console(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), false), args);
    }

    private JsonNode report() throws IOException {
        return new ObjectMapper().readTree(folder.resolve("report.json").toFile());
    }

    @Test
    void runWritesAReportHoweverItEnds() throws IOException {
        String report = folder.resolve("report.json").toString();
        assertThat(tenon("run", graph, "-P", "IN=a=b.csv", "--report", report, "--memory=1m", "--threads", "1"))
                .isZero();
        assertThat(out.size() + err.size()).isZero();
        assertThat(report().at("/edges/rows").asInt()).isEqualTo(3);
        assertThat(tenon("run", graph, "-PIN=none.csv", "--report", report)).isEqualTo(1);
        assertThat(err.toString(UTF_8)).startsWith(graph + ":4: R: cannot read").doesNotContain("\tat ");
        assertThat(report().get("status").asText()).isEqualTo("failed");
        assertThat(tenon("run", graph, "--report", report)).isEqualTo(2);
        assertThat(report().get("error").asText()).contains("IN");
    }

    @Test
    void traceCountsTheRowsThatHoldAValueAndWritesNothing() {
        assertThat(tenon("trace", graph, "-P", "IN=a=b.csv", "--value", "2")).isZero();
        assertThat(out.toString(UTF_8)).isEqualTo("edge,rows\nrows,1\n");
        assertThat(tenon("trace", graph, "-P", "IN=a=b.csv", "--value", "-2")).isZero();
        assertThat(out.toString(UTF_8)).isEqualTo("edge,rows\nrows,0\n");
        assertThat(folder.resolve("out")).doesNotExist();
        assertThat(tenon("trace", graph, "-P", "IN=none.csv", "--value", "2")).isEqualTo(1);
        assertThat(out.size()).isZero();
        assertThat(tenon("trace", graph, "-P", "IN=a=b.csv")).isEqualTo(2);
    }

    @Test
    void aParameterFileSetsValuesAndPWinsOverIt() throws IOException {
        String file = Files.writeString(folder.resolve("prod.prm"), "IN=a=b.csv\nFOR_OTHER_JOBS=1\n")
                .toString();
        assertThat(tenon("run", graph, "--params", file)).isZero();
        assertThat(err.toString(UTF_8)).isEmpty();
        assertThat(folder.resolve("out/copy.csv")).hasContent("k\n1\n2\n3\n");
        assertThat(tenon("run", graph, "-P", "IN=none.csv", "--params", file)).isEqualTo(1);
        assertThat(tenon("check", graph, "--params", graph)).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("holds no parameters");
        assertThat(tenon("check", graph, "--params", file + "x")).isEqualTo(2);
    }

    @Test
    void theReportNeverReplacesAFileOfTheJob() throws IOException {
        Path link = Files.createLink(folder.resolve("link"), folder.resolve("a=b.csv"));
        for (Path file : List.of(link, folder.resolve("out/copy.csv"), Path.of(graph))) {
            assertThat(tenon("run", graph, "-P", "IN=a=b.csv", "--report", file.toString(), "--threads", "none"))
                    .isEqualTo(2);
            assertThat(err.toString(UTF_8)).contains("give the report a file of its own");
        }
        assertThat(link).hasContent("k\n1\n2\n3\n");
        assertThat(Path.of(graph)).hasContent(COPY);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void previewPrintsRowsAndWritesNothing() {
        assertThat(tenon("preview", graph, "-P", "IN=a=b.csv", "--edge", "rows", "--rows", "2"))
                .isZero();
        assertThat(out.toString(UTF_8)).isEqualTo("k\n1\n2\n");
        assertThat(folder.resolve("out")).doesNotExist();
        assertThat(tenon("preview", graph, "-P", "IN=a=b.csv", "--edge", "row")).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("did you mean \"rows\"");
    }

    @Test
    void checkGoesThroughEveryGraph() throws IOException {
        Path broken = Files.writeString(folder.resolve("broken.grf"), "<Graph>\n<Phase>");
        assertThat(tenon("check", broken.toString(), graph)).isEqualTo(2);
        assertThat(err.toString(UTF_8).lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith(broken + ":2: "),
                        line -> assertThat(line).startsWith(graph + ":4: R: "));
    }

    @Test
    void noPasswordReachesAnExportALogOrAReport() throws IOException {
        Path export = folder.resolve("export.grf");
        assertThat(tenon("export", graph, "-P", "IN=a=b.csv", "-o", export.toString()))
                .isZero();
        assertThat(Files.readString(export)).contains("CSV_READER").doesNotContain("hunter2");
        assertThat(tenon(
                        "run",
                        graph,
                        "-P",
                        "IN=hunter2.csv",
                        "--verbose",
                        "--report",
                        folder.resolve("report.json").toString()))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8) + report()).contains("****.csv").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run",
                "run G G",
                "run G --threads 0",
                "run G --memory lots",
                "run G --engine steam",
                "run G --cluster 127.0.0.1:1",
                "run G --thread 1",
                "run G -P X",
                "run none.grf",
                "preview G",
                "export G",
                "check",
                "rum G",
                "member --port 0"
            })
    void aWrongCallGivesOneLineAndStatusTwo(String call) {
        assertThat(tenon(Arrays.stream(call.split(" "))
                        .map(word -> word.equals("G") ? graph : word)
                        .toArray(String[]::new)))
                .isEqualTo(2);
        assertThat(err.toString(UTF_8)).hasLineCount(1).doesNotContain("Exception");
    }
}
