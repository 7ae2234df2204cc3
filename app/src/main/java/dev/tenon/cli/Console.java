package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.csv.CsvFormatter;
import dev.tenon.component.Level;
import dev.tenon.runtime.Sample;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The standard streams. Messages go to standard error, around a progress line that a terminal shows. */
final class Console {
    private final PrintStream out;
    private final PrintStream err;
    private final boolean terminal;
    private boolean verbose;
    private boolean progressShown;

    Console(PrintStream out, PrintStream err, boolean terminal) {
        this.out = out;
        this.err = err;
        this.terminal = terminal;
    }

    PrintStream out() {
        return out;
    }

    void printCsv(Sample sample) {
        CsvFormatter formatter = new CsvFormatter(sample.schema(), ",");
        out.print(formatter.header());
        out.print(UTF_8.decode(formatter.format(sample.rows())));
        out.flush();
    }

    boolean isTerminal() {
        return terminal;
    }

    void verbose(boolean traces) {
        verbose = traces;
    }

    synchronized void message(String text) {
        progress("");
        err.println(text);
    }

    void log(Level level, String node, String text) {
        message((node.isEmpty() ? "" : node + ": ") + (level == Level.WARNING ? "warning: " : "") + text);
    }

    /** Shows the stack trace behind a message, if that was asked for. */
    void trace(@Nullable Throwable cause, UnaryOperator<String> mask) {
        if (verbose && cause != null) {
            StringWriter trace = new StringWriter();
            cause.printStackTrace(new PrintWriter(trace));
            message(mask.apply(trace.toString()));
        }
    }

    /** Replaces the progress line; the empty text removes it. */
    synchronized void progress(String line) {
        if (terminal && (progressShown || !line.isEmpty())) {
            err.print("\r\u001B[K" + line);
            err.flush();
            progressShown = !line.isEmpty();
        }
    }
}
