package dev.tenon.designer;

import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.shell.DesignerWindow;
import dev.tenon.designer.shell.Theme;
import dev.tenon.designer.ui.Icons;
import dev.tenon.designer.ui.SystemDialogs;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.application.Application;
import javafx.stage.Stage;

/** The designer as JavaFX starts it. */
public final class DesignerApplication extends Application {

    private final CompletableFuture<Preferences> preferences = CompletableFuture.supplyAsync(() -> {
        Icons.preload();
        return new Preferences(Preferences.defaultFolder());
    });

    @Override
    public void init() {
        Theme.loadFonts();
    }

    @Override
    public void start(Stage stage) {
        List<Path> graphs = getParameters().getRaw().stream().map(Path::of).toList();
        DesignerWindow.show(stage, preferences.join(), new SystemDialogs(stage), graphs);
    }
}
