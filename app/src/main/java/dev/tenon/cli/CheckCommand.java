package dev.tenon.cli;

import dev.tenon.data.TenonException;
import dev.tenon.plan.Problem;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code tenon check}. */
final class CheckCommand implements Command {
    @Override
    public String name() {
        return "check";
    }

    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage()
                .description("Lists every problem, as FILE:LINE: node: message. Runs nothing and contacts no server.");
        GraphOptions.describe(spec, "1..*");
    }

    @Override
    public int execute(ParseResult call, Console console) {
        int status = Exit.DONE;
        for (String file : GraphOptions.files(call)) {
            try {
                for (Problem problem : GraphOptions.plan(file, call).problems()) {
                    console.message(problem.describe(file));
                    status = Math.max(
                            status,
                            switch (problem.kind()) {
                                case ERROR -> Exit.INVALID;
                                case DATA_FAULT -> Exit.FAILED;
                                case WARNING -> Exit.DONE;
                            });
                }
            } catch (TenonException e) {
                console.message(e.getMessage());
                status = Exit.INVALID;
            }
        }
        return status;
    }
}
