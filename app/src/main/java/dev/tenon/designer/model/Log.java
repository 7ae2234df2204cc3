package dev.tenon.designer.model;

import dev.tenon.component.Level;
import dev.tenon.component.Transfer;
import dev.tenon.runtime.RunLog;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The messages of a graph's runs. Any thread may add to it; a flood keeps only its end. */
public final class Log implements RunLog {
    private static final int KEPT = 5000;

    public record Line(LocalTime time, Level level, String node, String message) {
        static Line now(Level level, String node, String message) {
            return new Line(LocalTime.now(ZoneId.systemDefault()), level, node, message);
        }

        public String clock() {
            return time.format(DateTimeFormatter.ofPattern("HH:mm:ss"));
        }

        @Override
        public String toString() {
            return clock() + " " + (node.isEmpty() ? "" : node + ": ") + message;
        }
    }

    private final ObservableList<Line> lines = FXCollections.observableArrayList();
    private final Deque<Line> waiting = new ArrayDeque<>();

    public ObservableList<Line> lines() {
        return lines;
    }

    @Override
    public synchronized void log(Level level, String node, String message) {
        if (waiting.isEmpty()) {
            Platform.runLater(this::publish);
        } else if (waiting.size() == KEPT) {
            waiting.removeFirst();
        }
        waiting.add(Line.now(level, node, message));
    }

    @Override
    public void transferred(String node, Transfer transfer) {
        log(Level.INFO, node, transfer.describe());
    }

    private synchronized List<Line> take() {
        List<Line> taken = List.copyOf(waiting);
        waiting.clear();
        return taken;
    }

    private void publish() {
        lines.addAll(take());
        lines.remove(0, Math.max(0, lines.size() - KEPT));
    }
}
