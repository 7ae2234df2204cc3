package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.tenon.component.Catalog;
import dev.tenon.graph.GraphReader;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplesTest {
    private static final Path SAMPLES = Path.of("../../sample-graphs");
    /** The row count of each edge of each sample. Run the test with {@code -Ddocs.update} to rewrite it. */
    private static final Path COUNTS = Path.of("src/test/resources/sample-counts.txt");

    @TempDir
    Path folder;

    static List<Path> graphs(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.toString().endsWith(".grf"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void everySampleRunsWithoutAWarningAndGivesItsRows() throws IOException {
        try (Stream<Path> files = Files.walk(SAMPLES)) {
            for (Path file : files.filter(
                            path -> !path.equals(SAMPLES) && !path.toString().matches(".*[/\\\\]out([/\\\\].*)?"))
                    .toList()) {
                Files.copy(file, folder.resolve(SAMPLES.relativize(file)));
            }
        }
        HttpServer rates = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        rates.createContext("/", exchange -> {
            Path file = folder.resolve(
                    "service-join/site" + exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(Files.exists(file) ? 200 : 404, 0);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(Files.exists(file) ? Files.readAllBytes(file) : new byte[0]);
            }
        });
        rates.start();
        List<String> counts = new ArrayList<>();
        try {
            for (Path graph : graphs(folder)) {
                Plan plan = Plan.load(
                        graph,
                        Map.of(
                                "SERVICE",
                                "http://127.0.0.1:" + rates.getAddress().getPort(),
                                "ORDERS",
                                "550000"));
                assertThat(plan.problems()).as("%s", graph).isEmpty();
                RunResult result = Job.await(Engine.embedded().start(plan, new RunOptions().allowsPrograms(true)));
                assertThat(result.message()).as("%s", graph).isEmpty();
                counts.add(graph.getFileName() + " " + result.edges());
            }
        } finally {
            rates.stop(0);
        }
        if (System.getProperty("docs.update") != null) {
            Files.write(COUNTS, counts);
        }
        assertThat(counts).isEqualTo(Files.readAllLines(COUNTS));
    }

    @Test
    void everyComponentHasASampleAndAnIcon() throws IOException {
        Set<String> sampled = graphs(SAMPLES).stream()
                .flatMap(graph -> GraphReader.read(graph).nodes().stream())
                .map(node -> Catalog.installed()
                        .find(node.type())
                        .orElseThrow()
                        .declaration()
                        .type())
                .collect(Collectors.toSet());
        assertThat(Catalog.installed().components())
                .map(component -> component.declaration().type())
                .filteredOn(type -> !type.equals("UPPER_CASE"))
                .allSatisfy(type -> {
                    assertThat(sampled).contains(type);
                    assertThat(Path.of(
                                    "../../icons", type.toLowerCase(Locale.ROOT).replace('_', '-') + ".svg"))
                            .exists();
                });
    }
}
