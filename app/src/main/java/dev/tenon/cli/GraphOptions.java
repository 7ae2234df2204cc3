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
        options.addOption(Call.option("P", "NAME=VALUE", "Sets a parameter; it wins over the file."));
        options.addOption(Call.option("project", "DIR", "The folder at which relative paths start."));
    }

    /** Fails with {@code FILE:LINE: message} if the file is no graph. */
    static Graph graph(String file) {
        try {
            return GraphReader.read(Path.of(file));
        } catch (GraphFormatException e) {
            throw new TenonException(file + ":" + e.line() + ": " + e.getMessage(), e);
        }
    }

    private static Map<String, String> parameters(Call call) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String setting : call.texts("P")) {
            int equals = setting.indexOf('=');
            if (equals < 1) {
                throw new TenonException("-P takes NAME=VALUE");
            }
            parameters.put(setting.substring(0, equals), setting.substring(equals + 1));
        }
        return parameters;
    }

    static Project project(Graph graph, String file, Call call) {
        String folder = call.text("project", "");
        if (!folder.isEmpty() && !Files.isDirectory(Path.of(folder))) {
            throw new TenonException("--project: " + folder + " is not a folder");
        }
        return Project.of(graph, Path.of(file), folder.isEmpty() ? null : Path.of(folder), parameters(call));
    }

    /** Checks the graph. */
    static Plan plan(String file, Call call) {
        Graph graph = graph(file);
        return Plan.of(graph, project(graph, file, call), parameters(call).keySet());
    }
}
