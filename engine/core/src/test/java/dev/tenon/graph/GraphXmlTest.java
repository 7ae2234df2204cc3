package dev.tenon.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphXmlTest {
    private static final String FILE = """
            <?xml version="1.0" encoding="UTF-8"?>
            <!-- nightly <load> -->
            <Graph name="g" x:odd="1">
              <Global>
                <Novelty kind="new">
                  <Part/>
                </Novelty>
              </Global>
              <Phase number="0">
                <!-- the source -->
                <Node id="A" type="UNHEARD_OF" guiX="1"/>
                <Node id="B" type="MAP" guiX="2">
                  <Attr name="transform"><![CDATA[one
            two]]></Attr>
                </Node>
                <Edge id="e" fromNode="A:0" toNode="B:1"/>
              </Phase>
            </Graph>
            """;

    @TempDir
    Path folder;

    @Test
    void keepsWhatItDoesNotUnderstand() {
        assertThat(GraphWriter.write(GraphReader.read(FILE))).isEqualTo(FILE);
    }

    @Test
    void movingANodeChangesOneLine() {
        Graph moved = GraphReader.read(FILE).withSetting("B", "guiX", "90");
        assertThat(GraphWriter.write(moved)).isEqualTo(FILE.replace("guiX=\"2\"", "guiX=\"90\""));
        assertThat(moved.withSetting("B", "guiX", "2")).isEqualTo(GraphReader.read(FILE));
    }

    @Test
    void knowsTheLineOfEachSetting() {
        Graph graph = GraphReader.read(
                FILE.replace(" guiX=\"2\"", "\n a='>'\n guiX = \"2\"").replace("\n", "\r\n"));
        GraphNode node = graph.node("B").orElseThrow();
        assertThat(List.of(node.line(), node.lineOf("type"), node.lineOf("guiX"), node.lineOf("transform")))
                .containsExactly(12, 12, 14, 15);
        assertThat(node.setting("transform")).isEqualTo("one\ntwo");
    }

    @Test
    void anyTextSurvives() {
        String[] pieces = {"]]>", "]", "\n", "\r", "\t", " ", "<", "&", "\"", "é", "\u0001", "\u0085", "\uD83D\uDE00"};
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            String text = random.ints(random.nextInt(8), 0, pieces.length)
                    .mapToObj(i -> pieces[i])
                    .collect(Collectors.joining());
            GraphNode node = GraphNode.of("N", "MAP").with("code", text);
            Graph graph = Graph.empty(text).withNode(node);
            assertThat(GraphReader.read(GraphWriter.write(graph))).isEqualTo(graph);
        }
    }

    @Test
    void faultsLeaveTheRestUsableAndAreSaved() {
        Graph graph = GraphReader.read("""
                <Graph><Phase number="x">
                <Node id="A" type="T"/>
                <Node id="A" type="U"/>
                <Node type="T"/>
                <Edge id="e" fromNode="A" toNode="A:0"/>
                <Edge id="f" fromNode="A:0" toNode="Z:0"/>
                </Phase></Graph>""");
        assertThat(graph.faults()).extracting(GraphFault::line).containsExactly(1, 3, 4, 5, 6);
        assertThat(graph.nodes()).extracting(GraphNode::type).containsExactly("T");
        assertThat(GraphReader.read(GraphWriter.write(graph))).isEqualTo(graph);
    }

    @Test
    void opensEveryUsualEncoding() throws IOException {
        for (String encoding : List.of("UTF-16", "UTF-16LE", "windows-1250", "UTF-8")) {
            String mark = encoding.equals("UTF-8") ? "\uFEFF" : "";
            String xml = mark + "<?xml version='1.0' encoding='" + encoding + "'?>"
                    + "<!DOCTYPE Graph SYSTEM 'absent.dtd'><Graph name='žluť'/>";
            Path file = Files.write(folder.resolve("g.grf"), xml.getBytes(encoding));
            assertThat(GraphReader.read(file).name()).isEqualTo("žluť");
        }
    }

    @Test
    void refusesEntitiesAndDeepNesting() {
        assertThatThrownBy(() -> GraphReader.read("<!DOCTYPE Graph [<!ENTITY a SYSTEM 'a.txt'>]><Graph>&a;</Graph>"))
                .hasMessageContaining("entities");
        assertThatThrownBy(() -> GraphReader.read("<Graph>" + "<a>".repeat(100_000)))
                .hasMessageContaining("limit of 100");
        assertThatThrownBy(() -> GraphReader.read("<Graph>" + "<a/>".repeat(250_000)))
                .hasMessageContaining("limit of 250000 elements");
    }

    @Test
    void aDamagedFileOpensLosslesslyOrIsRefusedWithALine() {
        Random random = new Random(2);
        for (int round = 0; round < 1000; round++) {
            StringBuilder text = new StringBuilder(FILE);
            for (int cut = random.nextInt(3); cut >= 0; cut--) {
                int at = random.nextInt(text.length() - 5);
                int from = random.nextInt(FILE.length() - 5);
                text.replace(at, at + random.nextInt(5), FILE.substring(from, from + random.nextInt(5)));
            }
            try {
                Graph graph = GraphReader.read(text.toString());
                Project.of(graph, null, folder, Map.of());
                Graph saved = GraphReader.read(GraphWriter.write(graph));
                assertThat(saved).isEqualTo(graph);
                assertThat(saved.faults()).hasSameSizeAs(graph.faults());
            } catch (GraphFormatException refused) {
                assertThat(refused.line()).isBetween(1, 25);
            }
        }
    }

    @Test
    void savingLeavesOnlyTheFile() throws IOException {
        Path file = Files.writeString(folder.resolve("g.grf"), "old");
        GraphWriter.save(GraphReader.read(FILE), file);
        assertThat(file).hasContent(FILE);
        assertThat(folder.toFile().list()).containsExactly("g.grf");
    }
}
