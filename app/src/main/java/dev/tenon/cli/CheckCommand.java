package dev.tenon.cli;

import dev.tenon.data.TenonException;
import dev.tenon.plan.Problem;
import java.util.List;
import org.apache.commons.cli.Options;

/** {@code tenon check}. */
final class CheckCommand implements Command {
    @Override
    public String syntax() {
        return "check GRAPH...";
    }

    @Override
    public String description() {
        return "Lists every problem, as FILE:LINE: node: message. Runs nothing and contacts no server.";
    }

    @Override
    public void addOptions(Options options) {
        GraphOptions.add(options);
    }

    @Override
    public int execute(Arguments arguments, Console console) {
        int status = Exit.DONE;
        for (String file : arguments.operands().isEmpty() ? List.of(arguments.graph()) : arguments.operands()) {
            try {
                for (Problem problem : GraphOptions.plan(file, arguments).problems()) {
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
