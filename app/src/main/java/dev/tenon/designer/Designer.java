package dev.tenon.designer;

import java.nio.file.Path;
import java.util.List;
import java.util.logging.Logger;
import javafx.application.Application;

/** Opens the designer. Launching from a class that is no {@link Application} lets JavaFX live on the class path. */
public final class Designer {
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private Designer() {}

    /** Returns when the window has closed. */
    public static void open(List<Path> graphs) {
        // JavaFX warns of the class path at every start, and there is nothing for the user to do about it.
        JAVAFX_LOG.setFilter(
                entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
        Application.launch(
                DesignerApplication.class, graphs.stream().map(Path::toString).toArray(String[]::new));
    }
}
