package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubgraphsTest {
    @TempDir
    Path folder;

    @Test
    void problemsOfOtherFilesAreShownWhereTheyBearOnTheGraph() throws IOException {
        Files.writeString(folder.resolve("s.sgrf"), """
        <Graph><Phase><Node id="IN" type="SUBGRAPH_INPUT"/><Node id="OUT" type="SUBGRAPH_OUTPUT"/>
        <Node id="F" type="FILTER" filterExpression="$in[0].b > 0"/>
        <Edge id="in" fromNode="IN:0" toNode="F:0"/><Edge id="out" fromNode="F:0" toNode="OUT:0"/>
        </Phase></Graph>""");
        Files.writeString(folder.resolve("r.csv"), "a\n1\n");
        Plan caller = Plan.load(Files.writeString(folder.resolve("g.grf"), """
        <Graph><Phase><Node id="R" type="CSV_READER" fileURL="r.csv"/><Node id="W" type="TRASH"/>
        <Node id="A" type="SUBGRAPH" jobURL="s.sgrf"/><Node id="B" type="SUBGRAPH" jobURL="s.sgrf"/>
        <Edge id="r" fromNode="R:0" toNode="A:0"/><Edge id="a" fromNode="A:0" toNode="B:0"/>
        <Edge id="b" fromNode="B:0" toNode="W:0"/></Phase></Graph>"""), Map.of());
        String fault = "filterExpression, line 1, column 8: input 0 has no field \"b\"";
        assertThat(shown(caller)).containsExactly("A | A/F: s.sgrf:2: " + fault, "B | B/F: s.sgrf:2: " + fault);
        assertThat(shown(inside(caller, "A"))).singleElement().asString().startsWith("F | ");
        assertThat(shown(inside(caller, "B"))).hasSize(2).contains("IN | A/F: s.sgrf:2: " + fault);
    }

    private Plan inside(Plan caller, String node) {
        Graph inner = GraphReader.read(folder.resolve("s.sgrf"));
        return Plan.of(
                inner,
                caller.project()
                        .inside(caller.graph(), caller.graph().node(node).orElseThrow(), inner));
    }

    private static List<String> shown(Plan plan) {
        return Subgraphs.onOwnNodes(plan, plan.problems()).stream()
                .map(problem -> problem.node() + " | " + Wording.of(problem, plan.graph()))
                .toList();
    }
}
