package dev.tenon.cli;

import dev.tenon.data.TenonException;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphWriter;
import dev.tenon.plan.GraphExport;
import java.nio.file.Path;
import org.apache.commons.cli.Options;

/** {@code tenon export}. */
final class ExportCommand implements Command {
    @Override
    public String syntax() {
        return "export GRAPH";
    }

    @Override
    public String description() {
        return "Writes one self-contained XML file: metadata and code inlined, no passwords.";
    }

    @Override
    public void addOptions(Options options) {
        GraphOptions.add(options);
        options.addOption(Arguments.option("o", "FILE", "The file to write."));
    }

    @Override
    public int execute(Arguments arguments, Console console) {
        String file = arguments.graph();
        String output = arguments.required("o");
        Graph graph = GraphOptions.graph(file);
        Graph exported = GraphExport.selfContained(graph, GraphOptions.project(graph, file, arguments));
        try {
            GraphWriter.save(exported, Path.of(output));
            return Exit.DONE;
        } catch (TenonException e) {
            console.message(e.getMessage());
            return Exit.FAILED;
        }
    }
}
