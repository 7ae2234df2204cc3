package dev.tenon.designer.shell;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.tenon.designer.model.Preferences;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Application;
import javafx.application.ConditionalFeature;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.css.CssParser;
import javafx.css.Stylesheet;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.text.Font;

/** Light or dark, for every window. */
public final class Theme {
    private static final ObservableList<String> SHEETS = FXCollections.observableArrayList();

    private Theme() {}

    /** Any thread may call it, once, before the first window is made. */
    public static void loadFonts() {
        for (String weight : List.of("Regular", "Bold")) {
            Font.loadFont(
                    Theme.class.getResourceAsStream("/com/formdev/flatlaf/fonts/inter/Inter-" + weight + ".otf"), 13);
        }
    }

    /**
     * Reads stylesheets and drops them, which needs no toolkit. JavaFX takes a stylesheet only by its address and reads
     * it on the UI thread, and is much quicker at that the second time.
     */
    static void rehearse() {
        try {
            Stylesheet.loadBinary(PrimerLight.class.getResource(new PrimerLight().getUserAgentStylesheetBSS()));
            new CssParser().parse(sheet("base"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static URL sheet(String name) {
        return requireNonNull(Theme.class.getResource("/dev/tenon/designer/" + name + ".css"));
    }

    static boolean isDark(Preferences preferences) {
        return preferences.text("theme", "light").equals("dark");
    }

    static void choose(Preferences preferences, boolean dark) {
        preferences.put("theme", dark ? "dark" : "light");
        apply(dark);
    }

    static void apply(boolean dark) {
        Application.setUserAgentStylesheet((dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheetBSS());
        List<String> names = new ArrayList<>(List.of("base", "canvas", "panels", "rows", "review"));
        if (dark) {
            names.add("dark");
        }
        if (!Platform.isSupported(ConditionalFeature.TRANSPARENT_WINDOW)) {
            names.add("opaque");
        }
        SHEETS.setAll(names.stream().map(name -> sheet(name).toExternalForm()).toList());
    }

    /** A scene that follows the theme. */
    static Scene scene(Parent root, double width, double height) {
        Scene scene = new Scene(root, width, height);
        Bindings.bindContent(scene.getStylesheets(), SHEETS);
        return scene;
    }
}
