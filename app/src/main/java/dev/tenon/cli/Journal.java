package dev.tenon.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.component.Level;
import dev.tenon.component.Transfer;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.graph.Passwords;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.RunLog;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Consumer;

/** The log that {@code --log} asks for: one line with its time for each event of a run, as text or as JSON. */
final class Journal implements RunLog {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);
    private static final String MASK = "****";

    private final boolean json;
    private final Consumer<String> out;
    private final long started = System.nanoTime();
    private long warnings;
    private boolean ended;

    Journal(String format, Consumer<String> out) {
        if (!format.equals("text") && !format.equals("json")) {
            throw new TenonException("--log takes text or json, not " + Values.quoted(format));
        }
        this.json = format.equals("json");
        this.out = out;
    }

    void start(String graph) {
        write(Level.INFO, "start", "", "started " + graph, details().put("graph", graph));
    }

    /** Values are shown as written, so a secret that one takes from another parameter or the environment stays a name. */
    void parameters(Plan plan) {
        plan.project().parameters().forEach((name, value) -> {
            String shown = plan.project().isSecure(name) || Passwords.isPasswordName(name)
                    ? MASK
                    : plan.secrets().mask(Passwords.replaceInUrl(value, password -> MASK));
            write(
                    Level.INFO,
                    "parameter",
                    "",
                    "parameter " + name + "=" + shown,
                    details().put("name", name).put("value", shown));
        });
    }

    @Override
    public void log(Level level, String node, String message) {
        write(level, "message", node, message, details());
    }

    @Override
    public void transferred(String node, Transfer transfer) {
        write(
                Level.INFO,
                transfer.written() ? "written" : "read",
                node,
                transfer.describe(),
                details().put(transfer.kind(), transfer.name()).put("rows", transfer.rows()));
    }

    /** Only the first call counts. The status is that of the report. */
    synchronized void end(String status, int exit) {
        if (ended) {
            return;
        }
        ended = true;
        long millis = Duration.ofNanos(System.nanoTime() - started).toMillis();
        write(
                exit == Exit.DONE ? Level.INFO : Level.ERROR,
                "end",
                "",
                String.format(
                        Locale.ROOT,
                        "ended %s after %.1f s with %s, exit status %d",
                        status,
                        millis / 1000.0,
                        counted(warnings, "warning"),
                        exit),
                details()
                        .put("status", status)
                        .put("exit", exit)
                        .put("millis", millis)
                        .put("warnings", warnings));
    }

    private synchronized void write(Level level, String event, String node, String message, ObjectNode details) {
        warnings += level == Level.WARNING ? 1 : 0;
        String time = TIME.format(OffsetDateTime.now(ZoneId.systemDefault()));
        if (json) {
            ObjectNode line = details()
                    .put("time", time)
                    .put("level", level.name().toLowerCase(Locale.ROOT))
                    .put("event", event);
            if (!node.isEmpty()) {
                line.put("node", node);
            }
            out.accept(line.put("message", message).setAll(details).toString());
        } else {
            ((node.isEmpty() ? "" : node + ": ") + message)
                    .lines()
                    .forEach(line -> out.accept(String.format(Locale.ROOT, "%s %-7s %s", time, level, line)));
        }
    }

    private static ObjectNode details() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
