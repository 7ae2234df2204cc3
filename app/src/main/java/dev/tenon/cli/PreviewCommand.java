package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.components.csv.CsvFormatter;
import dev.tenon.data.Names;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.Sample;
import java.io.PrintStream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code tenon preview}. */
final class PreviewCommand implements Command {
    private static final int DEFAULT_ROWS = 100;

    @Override
    public String name() {
        return "preview";
    }

    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage()
                .description("Prints the first rows of an edge as CSV. No writer opens, and databases are read-only.");
        GraphOptions.describe(spec, "1");
        EngineOptions.describe(spec);
        spec.addOption(GraphOptions.option("--edge", "ID", String.class, "The edge to show.").toBuilder()
                .required(true)
                .build());
        spec.addOption(
                GraphOptions.option("--rows", "N", int.class, "How many rows; by default " + DEFAULT_ROWS + "."));
    }

    @Override
    public int execute(ParseResult call, Console console) {
        String file = GraphOptions.files(call).get(0);
        String edge = call.matchedOptionValue("--edge", "");
        int rows = call.matchedOptionValue("--rows", DEFAULT_ROWS);
        if (rows < 0) {
            throw new TenonException("--rows takes a number from 0");
        }
        Plan plan = GraphOptions.plan(file, call);
        PortRef output = plan.sourceOf(edge)
                .or(() -> plan.graph().edge(edge).map(GraphEdge::from))
                .orElseThrow(() -> new TenonException(file + ": there is no edge " + Values.quoted(edge)
                        + Names.didYouMean(
                                edge,
                                plan.graph().edges().stream().map(GraphEdge::id).toList())));
        Preview preview = Preview.exact(plan, output, rows, EngineOptions.of(call, console));
        return Interrupts.guard(preview.run(), false, () -> {
            Preview.Result result = preview.result().join();
            if (!result.run().isOk()) {
                console.message(RunCommand.failure(file, plan, result.run()));
                console.trace(result.run().cause(), plan.secrets()::mask);
                return Exit.of(result.run().status());
            }
            result.sample().ifPresent(sample -> print(sample, console.out()));
            if (!result.caveat().isEmpty()) {
                console.message("warning: " + result.caveat());
            }
            return Exit.DONE;
        });
    }

    private static void print(Sample sample, PrintStream out) {
        CsvFormatter formatter = new CsvFormatter(sample.schema(), ",");
        out.print(formatter.header());
        out.print(UTF_8.decode(formatter.format(sample.rows())));
        out.flush();
    }
}
