package dev.tenon.designer;

import java.nio.file.Path;
import java.util.List;
import java.util.logging.Logger;
import javafx.application.Application;

/** Opens the designer. Launching from a class that is no {@link Application} lets JavaFX live on the class path. */
public final class Designer {
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");
    private static final Logger CSS_LOG = Logger.getLogger("javafx.css");

    private Designer() {}

    /** Returns when the window has closed. */
    public static void open(List<Path> graphs) {
        DesignerApplication.prepare();
        // JavaFX warns of the class path at every start, and there is nothing for the user to do about it.
        JAVAFX_LOG.setFilter(
                entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
        // Lists and code areas measure cells that are not yet in a window, where the theme's colours cannot be found.
        CSS_LOG.setFilter(entry -> !String.valueOf(entry.getMessage()).startsWith("Could not resolve '-color-fg-"));
        Application.launch(
                DesignerApplication.class, graphs.stream().map(Path::toString).toArray(String[]::new));
    }
}
