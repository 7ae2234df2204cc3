package dev.tenon.designer.model;

import dev.tenon.graph.GraphEdge;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** A document with everything that works on it while it is open. */
public final class OpenGraph {
    public final Document document;
    public final Checker checker;
    public final Log log = new Log();
    public final Runner runner;
    public final Previewer previewer;
    public final Assistant assistant;
    public final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();

    public OpenGraph(Document document) {
        this.document = document;
        this.checker = new Checker(document);
        this.runner = new Runner(document, log);
        this.previewer = new Previewer(document, checker, runner);
        this.assistant = new Assistant(document, checker);
    }

    /** The last run's count while it holds, else a preview's, else the stale one. */
    public Optional<EdgeCount> count(GraphEdge edge) {
        Optional<EdgeCount> ran = runner.count(edge);
        if (runner.isRunning()
                || ran.filter(count -> count.kind() != EdgeCount.Kind.STALE).isPresent()) {
            return ran;
        }
        return previewer
                .count(edge)
                .filter(count -> count.isExact() || ran.isEmpty())
                .or(() -> ran);
    }

    public void report(String error) {
        notice.set(Notice.error(error));
    }

    /** Cancels the run and the preview. */
    public void cancel() {
        runner.cancel();
        previewer.cancel();
    }
}
