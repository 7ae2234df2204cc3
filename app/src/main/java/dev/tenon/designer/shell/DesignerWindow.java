package dev.tenon.designer.shell;

import dev.tenon.data.Failures;
import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.ui.Dialogs;
import java.nio.file.Path;
import java.util.List;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Puts the designer on a stage, at the size it had last time. */
public final class DesignerWindow {
    private static final double TITLE_BAR = 28;

    /** Under some window managers, GTK drops the size that a new window asks for and gives it this one. */
    private static final double GTK_DEFAULT_SIZE = 200;

    private DesignerWindow() {}

    public static Shell show(Stage stage, Preferences preferences, Dialogs dialogs, List<Path> graphs) {
        Theme.apply(Theme.isDark(preferences));
        Shell shell = new Shell(stage, preferences, dialogs);
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        double width = Math.max(900, preferences.number("width", 1440));
        double height = Math.max(560, preferences.number("height", 900));
        stage.setScene(Theme.scene(
                shell, Math.min(screen.getWidth(), width), Math.min(screen.getHeight() - TITLE_BAR, height)));
        stage.setOnCloseRequest(event -> {
            event.consume();
            shell.quit();
        });
        shell.start(graphs);
        showAtSceneSize(stage);
        // A fault in one handler must not go unseen, nor take unsaved work with it.
        Thread.UncaughtExceptionHandler fallback = Thread.currentThread().getThreadGroup();
        Thread.currentThread().setUncaughtExceptionHandler((thread, fault) -> {
            fallback.uncaughtException(thread, fault);
            shell.report(Failures.message(fault));
        });
        return shell;
    }

    static void showAtSceneSize(Stage stage) {
        Scene scene = stage.getScene();
        Rectangle2D wanted = new Rectangle2D(0, 0, scene.getWidth(), scene.getHeight());
        scene.widthProperty().addListener((property, before, now) -> {
            if (now.doubleValue() <= GTK_DEFAULT_SIZE) {
                Platform.runLater(() -> restore(stage, wanted));
            }
        });
        stage.show();
    }

    private static void restore(Stage stage, Rectangle2D size) {
        stage.setWidth(size.getWidth());
        stage.setHeight(size.getHeight() + TITLE_BAR);
        stage.centerOnScreen();
    }
}
