package dev.tenon.cli;

import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.graph.GraphEdge;
import dev.tenon.plan.Plan;
import dev.tenon.rows.ValueCounter;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.Sample;
import dev.tenon.runtime.WatchedRuns;
import java.util.List;
import org.apache.commons.cli.Options;

/** {@code tenon trace}. */
final class TraceCommand implements Command {
    @Override
    public String syntax() {
        return "trace GRAPH";
    }

    @Override
    public String description() {
        return "Prints as CSV how many rows of each edge hold a value. No writer opens, and databases are read-only.";
    }

    @Override
    public void addOptions(Options options) {
        GraphOptions.add(options);
        EngineOptions.add(options);
        options.addOption(Arguments.option("value", "V", "What some field of a row must equal."));
    }

    @Override
    public int execute(Arguments arguments, Console console) {
        String file = arguments.graph();
        String value = arguments.required("value");
        Plan plan = GraphOptions.plan(file, arguments);
        RunOptions options = EngineOptions.of(arguments, console);
        ValueCounter counter = new ValueCounter(value, options);
        Run run = WatchedRuns.dry(plan, options, counter);
        return Interrupts.guard(run, false, () -> {
            RunResult result = run.await();
            if (!result.isOk()) {
                return RunCommand.reportFailure(file, plan, result, console);
            }
            console.printCsv(counts(plan, counter));
            WatchedRuns.dryCaveats(plan).forEach(caveat -> console.message("warning: " + caveat));
            return Exit.DONE;
        });
    }

    /** An edge that takes no part in the run, because a node is disabled, has no rows. */
    private static Sample counts(Plan plan, ValueCounter counter) {
        Schema schema =
                Schema.of("trace", List.of(Field.of("edge", FieldType.STRING), Field.of("rows", FieldType.LONG)));
        BatchBuilder rows = new BatchBuilder(schema);
        for (GraphEdge edge : plan.edges()) {
            rows.addValues(
                    edge.id(), plan.sourceOf(edge.id()).map(counter::rows).orElse(0L));
        }
        return new Sample(schema, rows.take());
    }
}
