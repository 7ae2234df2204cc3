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
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private static final String LOAD = """
            <Graph><Global>
            <GraphParameters><GraphParameter name="KEY" value="k1" secure="true"/></GraphParameters>
            <Metadata id="M"><Record name="M"><Field name="id" type="integer"/></Record></Metadata>
            </Global><Phase>
            <Node id="R" type="CSV_READER" fileURL="*.csv" dataPolicy="${POLICY}"/>
            <Node id="W" type="DB_WRITER" dbConnection="sqlite:shop.db" table="orders" createTable="true"/>
            <Edge id="rows" fromNode="R:0" toNode="W:0" metadata="M"/>
            </Phase></Graph>""";

    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private String graph;

    @BeforeEach
    void writeFiles() throws IOException {
        graph = Files.writeString(folder.resolve("g.grf"), LOAD).toString();
        Files.writeString(folder.resolve("a.csv"), "id\n1\n2\n");
        Files.writeString(folder.resolve("b.csv"), "id\nx\n3\n");
    }

    private int tenon(String... args) {
        err.reset();
        return Main.run(new Console(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), true), args);
    }

    private List<JsonNode> events() throws IOException {
        List<JsonNode> events = new ArrayList<>();
        for (String line : err.toString(UTF_8).lines().toList()) {
            events.add(new ObjectMapper().readTree(line));
        }
        return events;
    }

    @Test
    void theTextLogHasEachFileAndTableAndNoSecret() {
        assertThat(tenon(
                        "run",
                        "--log",
                        graph,
                        "-PPOLICY=lenient",
                        "-PDB_PASSWORD=pw",
                        "-PURL=postgres://me:xy@127.0.0.1/db"))
                .isZero();
        List<String> lines = err.toString(UTF_8).lines().toList();
        assertThat(lines)
                .map(line -> OffsetDateTime.parse(line.split(" ", 2)[0]))
                .isSorted();
        assertThat(lines)
                .map(line -> line.split(" ", 2)[1])
                .startsWith("INFO    started " + graph)
                .containsSubsequence(
                        "INFO    parameter POLICY=lenient",
                        "INFO    parameter DB_PASSWORD=****",
                        "INFO    parameter URL=postgres://me:****@127.0.0.1/db",
                        "INFO    parameter KEY=****",
                        "INFO    R: read 2 rows from file " + folder.resolve("a.csv"),
                        "INFO    R: read 1 row from file " + folder.resolve("b.csv"),
                        "WARNING R: 1 bad row was left out",
                        "INFO    W: wrote 3 rows to table orders")
                .last()
                .asString()
                .matches("INFO    ended ok after .* s with 4 warnings, exit status 0");
        assertThat(out.size()).isZero();
    }

    @Test
    void theJsonLogEndsHoweverTheRunEndsAndClaimsNoWriteThatWasUndone() throws IOException {
        assertThat(tenon("run", graph, "--log=json", "-PPOLICY=strict")).isOne();
        assertThat(events())
                .map(event -> event.get("event").asText())
                .containsExactly("start", "parameter", "parameter", "read", "message", "end");
        assertThat(events().get(3).get("rows").asInt()).isEqualTo(2);
        assertThat(events().get(4).get("level").asText()).isEqualTo("error");
        assertThat(events().get(5).get("status").asText()).isEqualTo("failed");
        assertThat(tenon("run", graph + ".missing", "--log=json")).isEqualTo(2);
        assertThat(events()).map(event -> event.path("exit").asInt()).containsExactly(0, 0, 2);
        assertThat(tenon("run", graph, "--log=xml")).isEqualTo(2);
        assertThat(err.toString(UTF_8)).startsWith("--log takes text or json");
    }
}
