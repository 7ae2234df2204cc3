package dev.tenon.designer.ui;

import java.io.IOException;
import java.io.UncheckedIOException;
import javafx.fxml.FXMLLoader;

/** Loads the layout that is named after a panel's class, with the panel as both root and controller. */
public final class Fxml {
    private Fxml() {}

    public static void load(Object panel) {
        String name = panel.getClass().getSimpleName() + ".fxml";
        FXMLLoader loader = new FXMLLoader(Fxml.class.getResource("/dev/tenon/designer/" + name));
        loader.setRoot(panel);
        loader.setController(panel);
        try {
            loader.load();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot load " + name, e);
        }
    }
}
