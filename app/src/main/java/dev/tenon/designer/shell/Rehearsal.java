package dev.tenon.designer.shell;

import dev.tenon.designer.inspector.Inspector;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.RehearsalJob;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.model.ShownRows;
import dev.tenon.designer.panels.BottomPanel;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.animation.PauseTransition;
import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.event.EventType;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/**
 * Previews a small join in a scene that is never shown, so that the user's first preview finds the engine, the code
 * editor and the table loaded and compiled. It goes step by step, and only while the user is doing nothing.
 */
public final class Rehearsal {
    private static final int QUIET_MILLIS = 400;
    private static final int STEP_MILLIS = 30;
    private static final int PREVIEWS = 3;
    private static final List<EventType<?>> INPUT = List.of(
            KeyEvent.KEY_PRESSED,
            MouseEvent.MOUSE_PRESSED,
            MouseEvent.MOUSE_DRAGGED,
            ScrollEvent.SCROLL,
            DragEvent.DRAG_OVER);

    private final Shell shell;
    private final CompletableFuture<Optional<ShownRows>> ended = new CompletableFuture<>();
    private final PauseTransition quiet = Widgets.delayed(QUIET_MILLIS, () -> {});
    private final EventHandler<Event> input = event -> quiet.playFromStart();

    private Rehearsal(Shell shell) {
        this.shell = shell;
    }

    /** Gives the rows that were previewed, if it got that far. A failure only leaves the first preview slower, so nobody is told of it. */
    public static CompletableFuture<Optional<ShownRows>> start(Shell shell) {
        Rehearsal rehearsal = new Rehearsal(shell);
        INPUT.forEach(type -> shell.addEventFilter(type, rehearsal.input));
        rehearsal.quiet.play();
        rehearsal.whenIdle(() -> Background.run(RehearsalJob::write, rehearsal::play, message -> rehearsal.end(null)));
        return rehearsal.ended;
    }

    private void play(RehearsalJob job) {
        OpenGraph open = new OpenGraph(new Document(job.graph(), job.graph(), null, job.folder()), shell.preferences);
        HBox parts = new HBox();
        Scene scene = Theme.scene(parts, shell.getWidth(), shell.getHeight() / 2);
        Deque<Runnable> steps = new ArrayDeque<>(List.of(
                () -> parts.getChildren().add(new Inspector(open, shell.dialogs, () -> {})),
                () -> parts.getChildren()
                        .add(Widgets.growing(new BottomPanel(open, shell.dialogs, () -> {}, problem -> {}))),
                () -> open.document.select(Selection.of(RehearsalJob.JOIN)),
                parts::applyCss,
                parts::layout));
        for (int preview = 1; preview < PREVIEWS; preview++) {
            steps.addAll(List.of(() -> open.previewer.request(plan -> false), parts::applyCss, parts::layout));
        }
        steps.add(() -> {
            scene.setRoot(new Group());
            ShownRows rows = open.previewer.rows();
            Background.run(job::delete, deleted -> end(rows), message -> end(rows));
        });
        next(open, steps);
    }

    private void next(OpenGraph open, Deque<Runnable> steps) {
        whenIdle(() -> {
            if (!isBusy(open)) {
                steps.remove().run();
            }
            if (!steps.isEmpty()) {
                next(open, steps);
            }
        });
    }

    private void whenIdle(Runnable step) {
        Widgets.delayed(STEP_MILLIS, () -> {
                    if (!shell.stage.isShowing()) {
                        end(null);
                    } else if (quiet.getStatus() == PauseTransition.Status.RUNNING || isBusy(shell.current())) {
                        whenIdle(step);
                    } else {
                        step.run();
                    }
                })
                .play();
    }

    private static boolean isBusy(OpenGraph open) {
        return !open.checker.isCurrent() || open.previewer.isBusy() || open.runner.isRunning();
    }

    private void end(@Nullable ShownRows rows) {
        INPUT.forEach(type -> shell.removeEventFilter(type, input));
        ended.complete(Optional.ofNullable(rows));
    }
}
