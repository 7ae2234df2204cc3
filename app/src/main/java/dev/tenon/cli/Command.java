package dev.tenon.cli;

import org.apache.commons.cli.Options;

/** One verb. */
interface Command {
    /** The verb, then its operands as the help shows them. */
    String syntax();

    String description();

    void addOptions(Options options);

    /** Returns the exit status. A {@code TenonException} means that the graph or the call is invalid. */
    int execute(Arguments arguments, Console console);

    default String name() {
        return syntax().split(" ", 2)[0];
    }
}
