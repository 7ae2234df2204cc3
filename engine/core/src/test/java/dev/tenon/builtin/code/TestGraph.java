package dev.tenon.builtin.code;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.data.TenonException;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** Builds a small graph in a folder and runs it two rows to a batch. */
public final class TestGraph {
    private final Path folder;
    private final StringBuilder globals = new StringBuilder();
    private final StringBuilder phases = new StringBuilder("<Phase number='0'>");
    private int edges;

    public TestGraph(Path folder) {
        this.folder = folder;
    }

    /** Each field is its name, its type and any further attributes. */
    public TestGraph metadata(String id, String recordAttributes, String... fields) {
        return global("<Metadata id='%s'><Record name='%s' %s>%s</Record></Metadata>"
                .formatted(
                        id,
                        id,
                        recordAttributes,
                        Arrays.stream(fields)
                                .map(field -> field.replaceFirst("(\\w+) (\\w+)", "<Field name='$1' type='$2'") + "/>")
                                .collect(Collectors.joining())));
    }

    public TestGraph global(String xml) {
        globals.append(xml);
        return this;
    }

    /** The settings are names and values in turn. */
    public TestGraph node(String id, String type, String... settings) {
        phases.append("<Node id='%s' type='%s'>".formatted(id, type));
        for (int i = 0; i < settings.length; i += 2) {
            phases.append("<attr name='%s'><![CDATA[%s]]></attr>".formatted(settings[i], settings[i + 1]));
        }
        phases.append("</Node>");
        return this;
    }

    public TestGraph edge(String from, String to, String metadata) {
        phases.append("<Edge id='e%d' fromNode='%s' toNode='%s' %s/>"
                .formatted(edges++, from, to, metadata.isEmpty() ? "" : "metadata='" + metadata + "'"));
        return this;
    }

    /** Feeds a node rows with commas between their values. */
    public TestGraph input(String to, String rows, String... fields) {
        String id = "in" + edges;
        file(id, rows.replace(' ', '\n').getBytes(UTF_8));
        return metadata(id, "type='delimited' fieldDelimiter=',' recordDelimiter='\\n'", fields)
                .node(id, "FLAT_FILE_READER", "fileURL", id)
                .edge(id + ":0", to, id);
    }

    /** Writes what leaves a port to a file of this name. */
    public TestGraph output(String from, String name, String metadata) {
        return node(name, "CSV_WRITER", "fileURL", name, "header", "false").edge(from, name + ":0", metadata);
    }

    public TestGraph nextPhase() {
        phases.append("</Phase><Phase number='1'>");
        return this;
    }

    public TestGraph file(String name, byte[] content) {
        try {
            Files.write(folder.resolve(name), content);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Throws a {@link TenonException} with the graph's problems or the run's failure. */
    public TestGraph run() {
        file(
                "test.grf",
                ("<Graph name='test'><Global>" + globals + "</Global>" + phases + "</Phase></Graph>").getBytes(UTF_8));
        Plan plan = Plan.load(folder.resolve("test.grf"), Map.of());
        if (!plan.isRunnable()) {
            throw new TenonException(plan.problems().toString());
        }
        RunResult result =
                Engine.embedded().start(plan, new RunOptions().batchRows(2)).await();
        if (!result.isOk()) {
            throw new TenonException(result.message());
        }
        return this;
    }

    /** The file's lines, with a space between them. */
    public String rows(String name) {
        return text(name).strip().replace('\n', ' ');
    }

    /** Each byte of the file as one character. */
    public String text(String name) {
        try {
            return Files.readString(folder.resolve(name), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
