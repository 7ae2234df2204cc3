package dev.tenon.jet;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.RunOptions;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** All that a member needs to make the same plan: the graph's XML, its folder and its parameters. */
record Submission(
        String xml,
        String folder,
        Map<String, String> parameters,
        int sampleRows,
        int batchRows,
        boolean explains,
        boolean allowsPrograms)
        implements Serializable {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(\\w+)}");

    /** Environment variables that the graph names travel as parameters, since the members have their own environment. */
    static Submission of(Plan plan, RunOptions options) {
        String xml = GraphWriter.write(plan.graph());
        Map<String, String> parameters = new HashMap<>(plan.project().parameters());
        REFERENCE
                .matcher(xml + parameters.values() + plan.subgraphs().values())
                .results()
                .map(reference -> reference.group(1))
                .filter(name -> System.getenv(name) != null)
                .forEach(name -> parameters.putIfAbsent(name, System.getenv(name)));
        return new Submission(
                xml,
                plan.project().folder().toString(),
                parameters,
                options.sampleRows(),
                options.batchRows(),
                options.explains(),
                options.allowsPrograms());
    }

    Plan plan() {
        Graph graph = GraphReader.read(xml);
        return Plan.of(graph, Project.of(graph, null, Path.of(folder), parameters));
    }

    /** The member's limits with the client's choices. Programs may start only if both allow it. */
    RunOptions options(RunOptions member) {
        return new RunOptions()
                .threads(member.threads())
                .memory(member.memory())
                .tempFolder(member.tempFolder())
                .sampleRows(sampleRows)
                .batchRows(batchRows)
                .explains(explains)
                .allowsPrograms(allowsPrograms && member.allowsPrograms());
    }
}
