package dev.tenon.example;

import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

public final class RunGraph {
    private RunGraph() {}

    public static RunResult run(Path graph, Map<String, String> parameters, PrintStream out)
            throws InterruptedException {
        Plan plan = Plan.load(graph, parameters);
        plan.problems().forEach(out::println);
        Run run = Engine.embedded().start(plan, new RunOptions().threads(2));
        do {
            Thread.sleep(100);
            out.println(run.counts());
        } while (!run.result().isDone());
        return run.await();
    }
}
