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
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** The arguments that name a graph and its surroundings. */
final class GraphOptions {
    private GraphOptions() {}

    /** @param arity how many graphs the command takes, in picocli's notation */
    static void describe(CommandSpec spec, String arity) {
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel("GRAPH")
                .arity(arity)
                .index(arity.equals("1") ? "0" : "0..*")
                .required(true)
                .type(String[].class)
                .description("A .grf file.")
                .build());
        spec.addOption(OptionSpec.builder("-P")
                .paramLabel("NAME=VALUE")
                .type(String[].class)
                .description("Sets a parameter; it wins over the file.")
                .build());
        spec.addOption(option("--project", "DIR", String.class, "The folder at which relative paths start."));
    }

    static OptionSpec option(String name, String label, Class<?> type, String description) {
        return OptionSpec.builder(name)
                .paramLabel(label)
                .type(type)
                .description(description)
                .build();
    }

    static List<String> files(ParseResult call) {
        return List.of(call.matchedPositionalValue(0, new String[0]));
    }

    /** Fails with {@code FILE:LINE: message} if the file is no graph. */
    static Graph graph(String file) {
        try {
            return GraphReader.read(Path.of(file));
        } catch (GraphFormatException e) {
            throw new TenonException(file + ":" + e.line() + ": " + e.getMessage(), e);
        }
    }

    static Project project(Graph graph, String file, ParseResult call) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String setting : call.matchedOptionValue("-P", new String[0])) {
            int equals = setting.indexOf('=');
            if (equals < 1) {
                throw new TenonException("-P takes NAME=VALUE");
            }
            parameters.put(setting.substring(0, equals), setting.substring(equals + 1));
        }
        String folder = call.matchedOptionValue("--project", "");
        if (!folder.isEmpty() && !Files.isDirectory(Path.of(folder))) {
            throw new TenonException("--project: " + folder + " is not a folder");
        }
        return Project.of(graph, Path.of(file), folder.isEmpty() ? null : Path.of(folder), parameters);
    }

    /** Checks the graph. */
    static Plan plan(String file, ParseResult call) {
        Graph graph = graph(file);
        return Plan.of(graph, project(graph, file, call));
    }
}
