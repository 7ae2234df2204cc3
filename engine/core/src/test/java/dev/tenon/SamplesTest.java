package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.Catalog;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Subgraph;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs every graph in {@code sample-graphs}, and compares its output with {@code src/test/resources/expected}. For a
 * new sample, run this test with {@code -Ddocs.update}, and read the files that it records before you commit them.
 */
class SamplesTest {
    static List<Path> samples() throws IOException {
        return SampleRun.graphs(SampleRun.SAMPLES);
    }

    @ParameterizedTest
    @MethodSource("samples")
    void passesTheCheckAndWritesItsExpectedFiles(Path graph, @TempDir Path folder) throws IOException, SQLException {
        SampleRun run = new SampleRun(graph, folder);
        if (System.getProperty("docs.update") != null) {
            run.recordIfNew();
        }
        run.assertGaveExpectedFiles();
    }

    @Test
    void everyComponentHasASampleAndAnIcon() throws IOException {
        Set<String> sampled = samples().stream()
                .map(graph -> Plan.load(graph, Map.of()))
                .flatMap(plan -> Stream.concat(
                        Stream.of(plan.graph()),
                        plan.subgraphs().values().stream().map(Subgraph::graph)))
                .flatMap(graph -> graph.nodes().stream())
                .map(node -> Catalog.installed()
                        .find(node.type())
                        .orElseThrow()
                        .declaration()
                        .type())
                .collect(Collectors.toSet());
        assertThat(Catalog.installed().components())
                .filteredOn(component -> component.getClass().getName().startsWith("dev.tenon.builtin."))
                .map(component -> component.declaration().type())
                .allSatisfy(type -> {
                    assertThat(sampled).contains(type);
                    assertThat(Path.of(
                                    "../../icons", type.toLowerCase(Locale.ROOT).replace('_', '-') + ".svg"))
                            .exists();
                });
    }
}
