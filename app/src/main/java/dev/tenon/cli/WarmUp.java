package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;

/** Runs the samples that it is given, so that the launcher can record the classes that runs load. */
final class WarmUp {
    private WarmUp() {}

    /** @param args a scratch folder for what the samples write, then their graph files */
    public static void main(String[] args) {
        PrintStream silent = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        for (int i = 1; i < args.length; i++) {
            Main.run(
                    new Console(silent, silent, false),
                    "run",
                    args[i],
                    "-P",
                    "OUT=" + args[0],
                    "--report",
                    args[0] + "/report.json");
        }
    }
}
