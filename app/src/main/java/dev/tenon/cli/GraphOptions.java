package dev.tenon.cli;

import dev.tenon.data.TenonException;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphFormatException;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.cli.Options;

/** The arguments that name a graph and its surroundings. */
final class GraphOptions {
    private GraphOptions() {}

    static void add(Options options) {
        options.addOption(Arguments.option("P", "NAME=VALUE", "Sets a parameter; it wins over the file."));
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
        return Project.of(graph, Path.of(file), folder.isEmpty() ? null : Path.of(folder), parameters(arguments));
    }

    /** Checks the graph. */
    static Plan plan(String file, Arguments arguments) {
        Graph graph = graph(file);
        return Plan.of(
                graph, project(graph, file, arguments), parameters(arguments).keySet());
    }
}
