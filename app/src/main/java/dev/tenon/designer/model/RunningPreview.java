package dev.tenon.designer.model;

import dev.tenon.graph.Graph;
import dev.tenon.plan.Plan;
import dev.tenon.plan.Subgraph;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunOptions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import javafx.animation.PauseTransition;
import javafx.util.Duration;

/** One preview while it runs in the background. */
final class RunningPreview {
    private static final int SLOW_MILLIS = 2000;
    private static final int MOST_MESSAGES = 1000;

    final PreviewCache.Key key;
    private final Preview preview;
    private final Background.Task waiting;
    private final PauseTransition slow;

    /** What becomes of it. Nothing is called once it is abandoned. */
    interface Listener {
        /** Called every few seconds while it runs, with what it waits for. */
        void delayed(String reason);

        void finished(PreviewCache.Key key, FinishedPreview preview);

        void failed(String message);
    }

    RunningPreview(Document document, Plan plan, PreviewCache.Key key, RunOptions options, Listener listener) {
        Graph graph = document.graph();
        Map<String, Long> signatures = document.signatures();
        BlockingQueue<Log.Line> messages = new ArrayBlockingQueue<>(MOST_MESSAGES);
        options.log((level, node, message) -> messages.offer(Log.Line.now(level, node, message)));
        Preview started = Preview.atLeast(plan, Subgraph.planned(graph, key.output()), Runner.FIRST_ROWS, options);
        this.key = key;
        this.preview = started;
        this.waiting = Background.run(
                () -> started.result().join(),
                result -> listener.finished(
                        key, new FinishedPreview(key.output(), result, graph, signatures, List.copyOf(messages))),
                listener::failed);
        this.slow = new PauseTransition(Duration.millis(SLOW_MILLIS));
        slow.setOnFinished(event -> {
            slow.playFromStart();
            listener.delayed(PreviewDelay.reason(plan, started.run()));
        });
        slow.play();
    }

    void abandon() {
        slow.stop();
        waiting.cancel();
        preview.run().cancel();
    }
}
