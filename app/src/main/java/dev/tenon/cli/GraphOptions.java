package dev.tenon.cli;

import dev.tenon.data.TenonException;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphFormatException;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.Options;

/** The arguments that name a graph and its surroundings. */
final class GraphOptions {
    private GraphOptions() {}

    static void add(Options options) {
        options.addOption(Arguments.option("P", "NAME=VALUE", "Sets a parameter; it wins over the file."));
        options.addOption(Arguments.option(
                "params", "FILE", "Sets the parameters of a file, such as prod.prm; -P wins over it."));
        options.addOption(Arguments.option("project", "DIR", "The folder at which relative paths start."));
    }

    /** Fails with {@code FILE:LINE: message} if the file is no graph. */
    static Graph graph(String file) {
        try {
            return GraphReader.read(Path.of(file));
        } catch (GraphFormatException e) {
            throw new TenonException(file + ":" + e.line() + ": " + e.getMessage(), e);
        }
    }

    private static Map<String, String> parameters(Arguments arguments) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String setting : arguments.texts("P")) {
            int equals = setting.indexOf('=');
            if (equals < 1) {
                throw new TenonException("-P takes NAME=VALUE");
            }
            parameters.put(setting.substring(0, equals), setting.substring(equals + 1));
        }
        return parameters;
    }

    static Project project(Graph graph, String file, Arguments arguments) {
        String folder = arguments.text("project", "");
        if (!folder.isEmpty() && !Files.isDirectory(Path.of(folder))) {
            throw new TenonException("--project: " + folder + " is not a folder");
        }
        List<Path> parameterFiles = new ArrayList<>();
        for (String name : arguments.texts("params")) {
            if (!Files.isRegularFile(Path.of(name))) {
                throw new TenonException("--params: " + name + " is not a file");
            }
            // As with -P, a later one wins.
            parameterFiles.add(0, Path.of(name));
        }
        return Project.of(
                graph,
                folder.isEmpty() ? Project.folderOf(Path.of(file)) : Path.of(folder),
                parameters(arguments),
                parameterFiles,
                Map.of());
    }

    /** Checks the graph. */
    static Plan plan(String file, Arguments arguments) {
        Graph graph = graph(file);
        return Plan.of(
                graph, project(graph, file, arguments), parameters(arguments).keySet());
    }
}
