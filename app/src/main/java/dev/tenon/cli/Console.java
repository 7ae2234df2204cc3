package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.builtin.csv.CsvFormatter;
import dev.tenon.component.Level;
import dev.tenon.component.Transfer;
import dev.tenon.runtime.RunLog;
import dev.tenon.runtime.Sample;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The standard streams. Messages go to standard error, around a progress line that a terminal shows. */
final class Console implements RunLog {
    private final PrintStream out;
    private final PrintStream err;
    private final boolean terminal;
    private boolean verbose;
    private boolean progressShown;
    private volatile @Nullable Journal journal;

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
        return terminal && journal == null;
    }

    void verbose(boolean traces) {
        verbose = traces;
    }

    /** From now on, every message is a line of this log. */
    Journal startJournal(String format) {
        Journal started = new Journal(format, err::println);
        journal = started;
        return started;
    }

    /** In a log, it counts as an error. */
    void message(String text) {
        message(Level.ERROR, text);
    }

    /** @param text whole, with any node and level that it should show without a log */
    void message(Level level, String text) {
        Journal current = journal;
        if (current != null) {
            current.log(level, "", text);
        } else {
            print(text);
        }
    }

    @Override
    public void log(Level level, String node, String text) {
        Journal current = journal;
        if (current != null) {
            current.log(level, node, text);
        } else {
            print((node.isEmpty() ? "" : node + ": ") + (level == Level.WARNING ? "warning: " : "") + text);
        }
    }

    @Override
    public void transferred(String node, Transfer transfer) {
        Journal current = journal;
        if (current != null) {
            current.transferred(node, transfer);
        }
    }

    /** Writes the log's last line, if there is a log. */
    void endJournal(String status, int exit) {
        Journal current = journal;
        if (current != null) {
            current.end(status, exit);
        }
    }

    private synchronized void print(String text) {
        progress("");
        err.println(text);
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
