package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtractionTest {
    private static final Graph GRAPH = GraphReader.read("""
        <Graph><Global><Property name="MARK" value="!"/><Sequence id="S" start="5"/></Global><Phase number="0">
        <Node id="R" type="CSV_READER" fileURL="in.csv"/>
        <Node id="A" type="MAP" transform='function transform() { $out[0].name = $in[0].name + "${MARK}" + sequence(S).next(); return ALL; }'/>
        <Node id="B" type="FILTER" filterExpression='$in[0].name.startsWith("a")'/>
        <Node id="W" type="CSV_WRITER" fileURL="a.csv"/>
        <Node id="X" type="CSV_WRITER" fileURL="b.csv"/>
        <Edge id="r" fromNode="R:0" toNode="A:0"/><Edge id="a" fromNode="A:0" toNode="B:0"/>
        <Edge id="w" fromNode="B:0" toNode="W:0"/><Edge id="x" fromNode="B:1" toNode="X:0"/>
        </Phase></Graph>
        """);

    @TempDir
    Path folder;

    private Extraction extract(Graph graph, String ids) {
        return Extraction.of(graph, Set.of(ids.split(" ")), folder.resolve("part.sgrf"), folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"A", "A B", "R A", "B X", "W X", "R A B W X"})
    void theJobGivesTheSameRows(String selection) throws IOException {
        Files.writeString(folder.resolve("in.csv"), "name\nann\nbo\n");
        Extraction made = extract(GRAPH, selection);
        GraphWriter.save(made.subgraph(), folder.resolve("part.sgrf"));
        Plan plan = Plan.of(made.caller(), Project.of(made.caller(), null, folder, Map.of("MARK", "?")));
        assertThat(plan.problems()).isEmpty();
        assertThat(Engine.embedded()
                        .start(plan, new RunOptions())
                        .result()
                        .join()
                        .message())
                .isEmpty();
        assertThat(folder.resolve("a.csv")).hasContent("name\nann?5");
        assertThat(folder.resolve("b.csv")).hasContent("name\nbo?6");
    }

    @Test
    void theEndOfAnUnfinishedChainBecomesAnOutput() {
        Graph inner =
                extract(Nodes.remove(GRAPH, Set.of("W", "X"), List.of()), "A B").subgraph();
        assertThat(inner.edgesOutOf("B")).extracting(edge -> edge.to()).containsExactly(new PortRef("OUTPUT", 0));
    }

    @Test
    void refusesWhatWouldChangeTheJob() {
        assertThatThrownBy(() -> extract(GRAPH, "R B")).hasMessageContaining("come back through A");
        assertThatThrownBy(() -> extract(GRAPH.withSetting("B", "filterExpression", "sequence(S).next() > 1"), "A"))
                .hasMessageContaining("Other nodes also use S");
        assertThatThrownBy(() ->
                        extract(GRAPH.withNode(GRAPH.node("X").orElseThrow().inPhase(1)), "B X"))
                .hasMessageContaining("one phase");
    }
}
