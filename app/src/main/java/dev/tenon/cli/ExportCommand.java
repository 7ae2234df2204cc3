package dev.tenon.cli;

import dev.tenon.data.TenonException;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphExport;
import dev.tenon.graph.GraphWriter;
import dev.tenon.runtime.StagedFile;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code tenon export}. */
final class ExportCommand implements Command {
    @Override
    public String name() {
        return "export";
    }

    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage().description("Writes one self-contained XML file: metadata and code inlined, no passwords.");
        GraphOptions.describe(spec, "1");
        spec.addOption(GraphOptions.option("-o", "FILE", String.class, "The file to write.").toBuilder()
                .required(true)
                .build());
    }

    @Override
    public int execute(ParseResult call, Console console) {
        String file = GraphOptions.files(call).get(0);
        Graph graph = GraphOptions.graph(file);
        Graph exported = GraphExport.selfContained(graph, GraphOptions.project(graph, file, call));
        try {
            StagedFile.replace(Path.of(call.matchedOptionValue("-o", "")), GraphWriter.write(exported));
            return Exit.DONE;
        } catch (TenonException e) {
            console.message(e.getMessage());
            return Exit.FAILED;
        }
    }
}
