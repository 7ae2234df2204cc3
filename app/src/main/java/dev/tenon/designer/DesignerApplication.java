package dev.tenon.designer;

import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.shell.DesignerWindow;
import dev.tenon.designer.shell.HeadStart;
import dev.tenon.designer.shell.Rehearsal;
import dev.tenon.designer.shell.Theme;
import dev.tenon.designer.ui.SystemDialogs;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.application.Application;
import javafx.stage.Stage;

/** The designer as JavaFX starts it. */
public final class DesignerApplication extends Application {

    private static final CompletableFuture<Preferences> PREFERENCES = HeadStart.begin();

    /** Does nothing but initialize this class, which begins the head start. */
    static void prepare() {}

    @Override
    public void init() {
        Theme.loadFonts();
    }

    @Override
    public void start(Stage stage) {
        // A reader of standard input must not wait for keys in the terminal behind the window.
        System.setIn(InputStream.nullInputStream());
        List<Path> graphs = getParameters().getRaw().stream().map(Path::of).toList();
        var unused = Rehearsal.start(DesignerWindow.show(stage, PREFERENCES.join(), new SystemDialogs(stage), graphs));
    }
}
