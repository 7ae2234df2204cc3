package dev.tenon.cli;

import dev.tenon.component.Level;
import dev.tenon.data.FileIdentity;
import dev.tenon.data.StagedFile;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.plan.NamedFiles;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/** {@code tenon run}. */
final class RunCommand implements Command {
    private static final int PROGRESS_MILLIS = 200;
    private static final int PROGRESS_WIDTH = 78;

    @Override
    public String syntax() {
        return "run GRAPH";
    }

    @Override
    public String description() {
        return "Runs a graph.";
    }

    @Override
    public void addOptions(Options options) {
        GraphOptions.add(options);
        EngineOptions.add(options);
        options.addOption(
                Arguments.option("report", "FILE", "Writes counts and join figures as JSON, also for a failed run."));
        Option log = Arguments.option(
                "log",
                "json",
                "Logs the start, parameters, files, tables, warnings and end, with times, to standard error.");
        log.setOptionalArg(true);
        options.addOption(log);
        options.addOption(Arguments.option("engine", "NAME", "embedded (the default) or jet."));
        options.addOption(
                Arguments.option("cluster", "HOST:PORT", "With --engine jet: a member of a running cluster."));
    }

    @Override
    public int execute(Arguments arguments, Console console) {
        String report = arguments.text("report", "");
        String file = arguments.graph();
        Optional<Journal> journal = arguments.has("log")
                ? Optional.of(console.startJournal(arguments.text("log", "text")))
                : Optional.empty();
        journal.ifPresent(log -> log.start(file));
        refuseReportOver(
                report,
                named -> FileIdentity.of(named).equals(FileIdentity.of(Path.of(file)))
                        ? Optional.of("the graph")
                        : Optional.empty());
        Plan plan = orRefused(() -> GraphOptions.plan(file, arguments), report, console);
        journal.ifPresent(log -> log.parameters(plan));
        refuseReportOver(report, named -> NamedFiles.useOf(named, plan));
        RunOptions options = orRefused(
                () -> EngineOptions.of(arguments, console)
                        .explains(!report.isEmpty())
                        .cluster(arguments.text("cluster", "")),
                report,
                console);
        Engine engine = orRefused(() -> engine(arguments.text("engine", "embedded"), options), report, console);
        plan.problems()
                .forEach(problem ->
                        console.message(problem.stopsRun() ? Level.ERROR : Level.WARNING, problem.describe(file)));
        Run run = engine.start(plan, options);
        return Interrupts.guard(run, plan.nodes().stream().anyMatch(PlannedNode::endless), () -> {
            RunResult result = await(run, console);
            if (!result.isOk() && plan.isRunnable()) {
                reportFailure(file, plan, result, console);
            } else if (result.isOk() && console.isTerminal()) {
                console.message(String.format(
                        Locale.ROOT,
                        "Done in %.1f s. %s",
                        result.elapsed().toMillis() / 1000.0,
                        counts(result.edges())));
            }
            int exit = write(report, result, console)
                    ? Exit.of(result.status())
                    : Math.max(Exit.FAILED, Exit.of(result.status()));
            console.endJournal(
                    exit == Exit.DONE ? "ok" : result.status() == RunResult.Status.CANCELLED ? "cancelled" : "failed",
                    exit);
            return exit;
        });
    }

    /** Prints {@code FILE:LINE: node: message}, as the check words its problems, and returns the exit status. */
    static int reportFailure(String file, Plan plan, RunResult result, Console console) {
        console.message(plan.placeOf(result.failedNode(), file) + ": " + result.message());
        console.trace(result.cause(), plan.secrets()::mask);
        return Exit.of(result.status());
    }

    /** Takes a step towards the run. If it fails, the report says so. */
    private static <T> T orRefused(Supplier<T> step, String report, Console console) {
        try {
            return step.get();
        } catch (TenonException e) {
            write(report, RunResult.refused(RunResult.Status.INVALID, e.getMessage()), console);
            throw e;
        }
    }

    /** @param useOf what else a file is used for */
    private static void refuseReportOver(String report, Function<Path, Optional<String>> useOf) {
        if (!report.isEmpty() && !FileIdentity.isStream(Path.of(report))) {
            useOf.apply(Path.of(report)).ifPresent(use -> {
                throw new TenonException("--report: " + report + " is " + use + "; give the report a file of its own");
            });
        }
    }

    private static Engine engine(String name, RunOptions options) {
        if (name.equals("embedded") && !options.cluster().isEmpty()) {
            throw new TenonException("--cluster needs --engine jet");
        }
        return Engine.named(name)
                .orElseThrow(() -> new TenonException("--engine takes embedded or jet, not " + Values.quoted(name)));
    }

    private static RunResult await(Run run, Console console) {
        long started = System.nanoTime();
        while (console.isTerminal()
                && !run.result()
                        .thenApply(result -> true)
                        .completeOnTimeout(false, PROGRESS_MILLIS, TimeUnit.MILLISECONDS)
                        .join()) {
            String line = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started) + " s  " + counts(run.counts());
            console.progress(line.substring(0, Math.min(line.length(), PROGRESS_WIDTH)));
        }
        return run.await();
    }

    private static String counts(Map<String, Long> edges) {
        return edges.entrySet().stream()
                .map(edge -> String.format(Locale.ROOT, "%s %,d", edge.getKey(), edge.getValue()))
                .collect(Collectors.joining("  "));
    }

    private static boolean write(String report, RunResult result, Console console) {
        try {
            if (!report.isEmpty()) {
                StagedFile.replace(Path.of(report), result.toJson());
            }
            return true;
        } catch (TenonException e) {
            console.message(e.getMessage());
            return false;
        }
    }
}
