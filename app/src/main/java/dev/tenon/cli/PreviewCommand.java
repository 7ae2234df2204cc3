package dev.tenon.cli;

import dev.tenon.data.Names;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Preview;
import org.apache.commons.cli.Options;

/** {@code tenon preview}. */
final class PreviewCommand implements Command {
    private static final int DEFAULT_ROWS = 100;
    private static final int MOST_ROWS = 10_000_000;

    @Override
    public String syntax() {
        return "preview GRAPH";
    }

    @Override
    public String description() {
        return "Prints the first rows of an edge as CSV. No writer opens, and databases are read-only.";
    }

    @Override
    public void addOptions(Options options) {
        GraphOptions.add(options);
        EngineOptions.add(options);
        options.addOption(Arguments.option("edge", "ID", "The edge to show."));
        options.addOption(Arguments.option("rows", "N", "How many rows; by default " + DEFAULT_ROWS + "."));
    }

    @Override
    public int execute(Arguments arguments, Console console) {
        String file = arguments.graph();
        String edge = arguments.required("edge");
        int rows = arguments.number("rows", 0, MOST_ROWS, DEFAULT_ROWS);
        Plan plan = GraphOptions.plan(file, arguments);
        PortRef output = plan.sourceOf(edge)
                .or(() -> plan.edges().stream()
                        .filter(any -> any.id().equals(edge))
                        .findFirst()
                        .map(GraphEdge::from))
                .orElseThrow(() -> new TenonException(file + ": there is no edge " + Values.quoted(edge)
                        + Names.didYouMean(
                                edge, plan.edges().stream().map(GraphEdge::id).toList())));
        Preview preview = Preview.exact(plan, output, rows, EngineOptions.of(arguments, console));
        return Interrupts.guard(preview.run(), false, () -> {
            Preview.Result result = preview.result().join();
            if (!result.run().isOk()) {
                return RunCommand.reportFailure(file, plan, result.run(), console);
            }
            result.sample().ifPresent(console::printCsv);
            if (!result.caveat().isEmpty()) {
                console.message("warning: " + result.caveat());
            }
            return Exit.DONE;
        });
    }
}
