package dev.tenon.designer.inspector;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Failures;
import dev.tenon.data.TenonException;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.ui.Widgets;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A button that asks a server something in the background, with a time limit and a Cancel. */
final class ServerRequest<T> extends VBox {
    private static final int TIME_LIMIT_SECONDS = 20;

    private final Button start;
    private final Button cancel = Widgets.button("Cancel", () -> end("Cancelled.", false));
    private final Label outcome = Widgets.paragraph("", "small", SteadyScroll.MESSAGE);
    private final PauseTransition limit = Widgets.delayed(
            TIME_LIMIT_SECONDS * 1000, () -> end("No answer within " + TIME_LIMIT_SECONDS + " seconds.", true));
    private Background.@Nullable Task task;

    /**
     * @param work gives, on the UI thread, what is to be done off it
     * @param done takes the answer, and gives what to tell the user
     */
    ServerRequest(
            String action, Supplier<Callable<CompletableFuture<T>>> work, Function<T, String> done, Node... beside) {
        getStyleClass().add("stack");
        start = Widgets.button(action, () -> begin(work.get(), done));
        HBox buttons = Widgets.row(start, cancel, Widgets.spacer());
        buttons.getChildren().addAll(beside);
        outcome.getStyleClass().add("outcome");
        getChildren().addAll(buttons, outcome);
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE && start.isDisabled()) {
                cancel.fire();
                event.consume();
            }
        });
        end("", false);
    }

    private void begin(Callable<CompletableFuture<T>> work, Function<T, String> done) {
        end("Asking the server…", false);
        Widgets.show(cancel, true);
        cancel.requestFocus();
        start.setDisable(true);
        limit.playFromStart();
        task = Background.run(
                () -> await(work.call()), answer -> end(done.apply(answer), false), message -> end(message, true));
    }

    /** Cancelling the question closes its connection; with a driver from a jar, only once its login has ended. */
    private static <T> T await(CompletableFuture<T> question) throws InterruptedException {
        try {
            return question.get();
        } catch (ExecutionException e) {
            throw new TenonException(Failures.message(requireNonNullElse(e.getCause(), e)), e);
        } finally {
            question.cancel(false);
        }
    }

    private void end(String message, boolean failed) {
        if (task != null) {
            task.cancel();
        }
        limit.stop();
        start.setDisable(false);
        Widgets.show(cancel, false);
        Widgets.say(outcome, message);
        Widgets.state(outcome, "failed", failed);
    }
}
