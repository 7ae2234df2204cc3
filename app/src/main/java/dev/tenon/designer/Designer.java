package dev.tenon.designer;

import java.nio.file.Path;
import java.util.List;
import javafx.application.Application;

/** Opens the designer. Launching from a class that is no {@link Application} lets JavaFX live on the class path. */
public final class Designer {
    private Designer() {}

    /** Returns when the window has closed. */
    public static void open(List<Path> graphs) {
        Application.launch(
                DesignerApplication.class, graphs.stream().map(Path::toString).toArray(String[]::new));
    }
}
