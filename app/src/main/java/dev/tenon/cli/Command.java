package dev.tenon.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** One verb. Specs are built by hand, because reading annotations would add to every run's start-up. */
interface Command {
    String name();

    void describe(CommandSpec spec);

    /** Returns the exit status. A {@code TenonException} means that the graph or the call is invalid. */
    int execute(ParseResult call, Console console);
}
