package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Problem;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordingTest {
    private final Graph graph = Graph.empty("g")
            .withNode(GraphNode.of("CSV_2", "CSV_READER").with("guiName", "Web orders"))
            .withNode(GraphNode.of("FILTER_2", "FILTER").with("guiName", "Large"))
            .withEdge(GraphEdge.of("e", new PortRef("CSV_2", 0), new PortRef("FILTER_2", 0)));

    @Test
    void aFailureNamesNodesAndSettingsAsTheWindowDoes() {
        assertThat(Wording.ofFailure(
                        "FILTER_2: filterExpression: input 0 has no field \"CSV_2\", and CSV_2 gave it", graph))
                .isEqualTo("Large: Condition: “Web orders” has no field \"CSV_2\", and “Web orders” gave it");
    }

    @Test
    void aPortIsNamedOnce() {
        Graph withJoin = graph.withNode(GraphNode.of("JOIN", "HASH_JOIN").with("guiName", "Prices"));
        assertThat(Wording.ofFailure("JOIN: input 1 (lookup 1) is not connected", withJoin))
                .isEqualTo("Prices: the input “lookup 1” is not connected");
    }

    @Test
    void anEmptySettingIsAPrompt(@TempDir Path folder) {
        Problem empty = Plan.of(graph, Project.of(graph, null, folder, Map.of())).problems().stream()
                .filter(problem -> problem.attribute().equals("fileURL"))
                .findFirst()
                .orElseThrow();
        assertThat(Wording.isPrompt(empty)).isTrue();
        assertThat(Wording.of(empty, graph)).isEqualTo("Choose the file to read.");
    }
}
