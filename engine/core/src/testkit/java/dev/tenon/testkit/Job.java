package dev.tenon.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.Metadata;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Problem;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Builds a graph in a folder and runs it. Edges are named after the output at which they start. */
public final class Job {
    private static final int PATIENCE_SECONDS = 120;

    private final Path folder;
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final RunOptions options =
            new RunOptions().threads(2).log((level, node, message) -> log.add(node + ": " + message));
    private Graph graph = Graph.empty("job");
    private Engine engine = Engine.embedded();
    private int phase;

    public Job(Path folder) {
        this.folder = folder;
    }

    /** From text such as {@code id:integer name price:decimal(9,2) day:date}. */
    public static Schema schema(String fields) {
        return Schema.of(
                "Row",
                Arrays.stream(fields.split(" "))
                        .map(field -> {
                            String[] parts = (field.contains(":") ? field : field + ":string").split("[:(,)]", -1);
                            return parts.length > 2
                                    ? Field.decimal(parts[0], Integer.parseInt(parts[2]), Integer.parseInt(parts[3]))
                                    : parts[1].equals("any")
                                            ? Field.anyDecimal(parts[0])
                                            : Field.of(
                                                    parts[0],
                                                    FieldType.named(parts[1]).orElseThrow());
                        })
                        .toList());
    }

    public Job on(Engine other) {
        engine = other;
        return this;
    }

    public RunOptions options() {
        return options;
    }

    public List<String> log() {
        return log;
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    public Job file(String name, String text) {
        return file(name, text.getBytes(UTF_8));
    }

    public Job file(String name, byte[] bytes) {
        try {
            Files.createDirectories(path(name).getParent());
            Files.write(path(name), bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Later nodes go into this phase. */
    public Job phase(int number) {
        phase = number;
        return this;
    }

    /** @param settings names and values in turn */
    public Job node(String id, String type, String... settings) {
        graph = graph.withNode(GraphNode.of(id, type).inPhase(phase));
        return set(id, settings);
    }

    public Job set(String id, String... settings) {
        for (int i = 0; i < settings.length; i += 2) {
            graph = graph.withSetting(id, settings[i], settings[i + 1]);
        }
        return this;
    }

    public Job global(String element, String... settings) {
        Element global = Element.named(element);
        for (int i = 0; i < settings.length; i += 2) {
            global = global.with(settings[i], settings[i + 1]);
        }
        graph = graph.withGlobal(global);
        return this;
    }

    public Job metadata(String id, Schema schema) {
        graph = graph.withGlobal(Metadata.element(id, schema));
        return this;
    }

    /** A CSV reader of this text. */
    public Job read(String id, String csv, String... settings) {
        return file(id + ".csv", csv)
                .node(id, "CSV_READER", "fileURL", id + ".csv")
                .set(id, settings);
    }

    /** Ports are {@code ID:port}, or an id alone for port 0. */
    public Job edge(String from, String to) {
        graph = graph.withEdge(GraphEdge.of(from, port(from), port(to)));
        return this;
    }

    /** Gives an edge metadata. */
    public Job declare(String edge, Schema schema) {
        metadata("M" + edge, schema);
        graph = graph.withEdge(graph.edge(edge).orElseThrow().with("metadata", "M" + edge));
        return this;
    }

    public Job edge(String from, String to, String fields) {
        return edge(from, to).declare(from, schema(fields));
    }

    /** Writes these outputs as CSV, for {@link #output}. */
    public Job write(String... outputs) {
        for (String output : outputs) {
            String id = "W" + output.replace(':', '_');
            node(id, "CSV_WRITER", "fileURL", outputFile(output).toString()).edge(output, id);
        }
        return this;
    }

    public Path outputFile(String output) {
        return path("out").resolve(output.replace(':', '_') + ".csv");
    }

    public String output(String output) {
        try {
            return Files.readString(outputFile(output));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The lines after the header. */
    public List<String> rows(String output) {
        return output(output).lines().skip(1).toList();
    }

    public Plan plan() {
        Graph saved = GraphReader.read(GraphWriter.write(graph));
        return Plan.of(saved, Project.of(saved, null, folder, Map.of()));
    }

    public List<String> problems() {
        return plan().problems().stream().map(Problem::toString).toList();
    }

    public Run start() {
        return engine.start(plan(), options);
    }

    public static RunResult await(Run run) {
        return run.result().copy().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    /** Runs, and fails the test unless the run succeeds. */
    public RunResult run() {
        RunResult result = await(start());
        if (!result.isOk()) {
            throw new AssertionError(result.message(), result.cause());
        }
        return result;
    }

    /** Runs, and gives the message of the failure that is expected. */
    public String failure() {
        RunResult result = await(start());
        assertThat(result.status()).isIn(RunResult.Status.FAILED, RunResult.Status.INVALID);
        assertThat(result.message()).doesNotContain("unexpected failure");
        return result.message();
    }

    /** Waits for something that another thread brings about. */
    public static void until(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline)
                    .as("the time past the deadline")
                    .isNegative();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
    }

    /** A header, then a line for each number from 0. */
    public static String lines(String header, int count, IntFunction<String> line) {
        return IntStream.range(0, count)
                .mapToObj(line)
                .collect(Collectors.joining("\n", header + "\n", count == 0 ? "" : "\n"));
    }

    private static PortRef port(String text) {
        return PortRef.parse(text).orElseGet(() -> new PortRef(text, 0));
    }
}
