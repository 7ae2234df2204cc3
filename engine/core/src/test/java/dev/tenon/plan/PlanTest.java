package dev.tenon.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.Project;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanTest {
    @TempDir
    Path folder;

    @Test
    void listsEveryProblemWithItsLine() {
        Graph graph = GraphReader.read("""
                <Graph><Global><Metadata id="M"><Record name="M"><Field name="k" type="integer"/></Record></Metadata></Global><Phase>
                <Node id="R" type="CSV_REDER"/>
                <Node id="C" type="SIMPLE_COPY"/>
                <Node id="J" type="HASH_JOIN" joinKey="kk" jointype="leftOuter"><attr name="transform">
                function transform() {
                    $out[0].k = $in[1].kay;
                    return ALL;
                }</attr></Node>
                <Node id="W" type="CSV_WRITER"/>
                <Edge id="a" fromNode="R:0" toNode="C:0" metadata="M"/>
                <Edge id="b" fromNode="C:0" toNode="J:0"/><Edge id="c" fromNode="C:1" toNode="J:1"/>
                <Edge id="d" fromNode="J:0" toNode="W:0"/>
                </Phase></Graph>""");
        assertThat(Plan.of(graph, Project.of(graph, null, folder, Map.of())).problems())
                .map(problem -> problem.describe("g.grf"))
                .satisfiesExactly(
                        text -> assertThat(text)
                                .isEqualTo(
                                        "g.grf:2: R: unknown component type \"CSV_REDER\"; did you mean CSV_READER?"),
                        text -> assertThat(text)
                                .startsWith("g.grf:4: J: warning: jointype")
                                .contains("joinType"),
                        text -> assertThat(text)
                                .startsWith("g.grf:4: J: joinKey:")
                                .contains("\"kk\""),
                        text -> assertThat(text)
                                .startsWith("g.grf:6: J: transform, line 3")
                                .contains("kay"),
                        text -> assertThat(text).startsWith("g.grf:9: W: fileURL: a value is needed"));
    }

    @Test
    void findsFaultsInTheWiring() {
        assertThat(new Job(folder)
                        .node("A", "SIMPLE_COPY")
                        .node("B", "SIMPLE_COPY")
                        .edge("A", "B")
                        .edge("B", "A")
                        .problems())
                .containsExactly("A: the edges form a cycle: A -> B -> A");
        assertThat(new Job(folder)
                        .node("T", "TRASH")
                        .phase(1)
                        .read("R", "k\n1\n")
                        .edge("R", "T")
                        .problems())
                .containsExactly("T: edge R leads from phase 1 back to phase 0");
        assertThat(new Job(folder)
                        .read("R", "k\n1\n")
                        .node("J", "HASH_JOIN", "joinKey", "k")
                        .edge("R", "J:1")
                        .problems())
                .containsExactly("J: input 0 (master) is not connected", "J: no output is connected");
        assertThat(new Job(folder)
                        .read("R", "k\n1\n")
                        .node("C", "SIMPLE_COPY")
                        .edge("R", "C")
                        .write("C:0", "C:1")
                        .set("WC_1", "fileURL", "out/C_0.csv")
                        .problems())
                .singleElement()
                .asString()
                .contains("WC_0 also writes");
        assertThat(new Job(folder)
                        .read("R", "k\n1\n")
                        .node("C", "SIMPLE_COPY")
                        .edge("R", "C")
                        .write("C")
                        .declare("C", Job.schema("k"))
                        .problems())
                .singleElement()
                .asString()
                .contains("as string", "as integer");
    }

    @Test
    void aComponentThatNeedsItsWholeInputRefusesAnEndlessOne() {
        assertThat(new Job(folder)
                        .read("R", "k\n1\n", "follow", "true")
                        .node("S", "EXT_SORT", "sortKey", "k")
                        .edge("R", "S")
                        .write("S")
                        .problems())
                .singleElement()
                .asString()
                .contains("S: it needs all of input 0, which is endless");
    }

    @Test
    void aDisabledNodePassesItsRowsThroughAndATrashedOneSwallowsThem() {
        Job job = new Job(folder)
                .read("R", "k\n2\n1\n")
                .node("S", "EXT_SORT", "enabled", "trash")
                .edge("R", "S")
                .write("S");
        assertThat(job.run().edges()).containsOnly(Map.entry("R", 2L));
        assertThat(job.outputFile("S")).doesNotExist();
        assertThat(job.set("S", "enabled", "disabled").run().edges())
                .containsOnly(Map.entry("R", 2L), Map.entry("S", 2L));
        assertThat(job.rows("S")).containsExactly("2", "1");
    }

    @Test
    void metadataMayRenameACopysFieldsButNotReorderThem() {
        Job job = new Job(folder)
                .read("R", "a,b\nx,y\n")
                .node("C", "SIMPLE_COPY")
                .edge("R", "C")
                .write("C");
        assertThat(job.declare("C", Job.schema("c b")).problems()).isEmpty();
        assertThat(job.declare("C", Job.schema("b a")).problems())
                .singleElement()
                .asString()
                .contains("in another order");
    }

    @Test
    void checkingConnectsNowhereAndRunsNothing() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + server.getLocalPort();
            Job job = new Job(folder)
                    .metadata("M", Job.schema("v"))
                    .node("D", "DB_READER", "dbConnection", "postgres://u@" + address + "/db", "sqlQuery", "select 1")
                    .write("D")
                    .read("R", "k\n1\n")
                    .node("S", "SERVICE_JOIN", "url", "http://" + address + "/{k}", "metadata", "M")
                    .node("P", "PROCESS_MAP", "command", "touch ran")
                    .node(
                            "L",
                            "MAP",
                            "transform",
                            "while (true) {} function transform() { $out[0].k = 1; return ALL; }")
                    .edge("R", "S")
                    .edge("S", "P")
                    .edge("P", "L")
                    .write("L");
            assertThat(job.problems()).isEmpty();
            server.setSoTimeout(200);
            assertThatThrownBy(server::accept).isInstanceOf(java.net.SocketTimeoutException.class);
            assertThat(job.path("ran")).doesNotExist();
        }
    }
}
