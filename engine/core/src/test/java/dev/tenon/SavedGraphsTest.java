package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Graphs as each version saved them. They are never edited, and every later version must open them whole and run them
 * to the same rows. Each takes its data and its expected files from the sample of the same name, and its
 * subgraphs from the folder of that name beside it. A version has only the graphs that are new or changed in it.
 */
class SavedGraphsTest {
    static List<Path> saved() throws IOException {
        return SampleRun.graphs(Path.of("src/test/resources/saved"));
    }

    @ParameterizedTest
    @MethodSource("saved")
    void opensWholeAndSavesTheSameBytes(Path file) throws IOException {
        Graph graph = GraphReader.read(file);
        Project project = Project.of(graph, file, null, Map.of());
        assertThat(graph.faults()).isEmpty();
        assertThat(project.faults()).isEmpty();
        assertThat(GraphWriter.write(graph)).isEqualTo(Files.readString(file));
        assertThat(graph.nodes()).isNotEmpty().allSatisfy(node -> {
            Declaration declaration =
                    Catalog.installed().find(node.type()).orElseThrow().declaration();
            node.settings().keySet().stream()
                    .filter(name -> !name.matches("id|type|gui.*|__.*"))
                    .forEach(name -> Catalog.installed()
                            .settings(node, project)
                            .validate(declaration
                                    .attribute(name)
                                    .orElseThrow(() -> new AssertionError(name + " is gone"))));
        });
    }

    @ParameterizedTest
    @MethodSource("saved")
    void stillWritesTheSameFiles(Path file, @TempDir Path folder) throws IOException, SQLException {
        new SampleRun(file, folder).assertGaveExpectedFiles();
    }
}
