package dev.tenon.designer.shell;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.ui.Widgets;
import java.util.List;
import javafx.application.Application;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.text.Font;
import javafx.stage.Window;

/** Light or dark, for every window. */
public final class Theme {
    private Theme() {}

    /** Any thread may call it, once, before the first window is made. */
    public static void loadFonts() {
        for (String weight : List.of("Regular", "Bold")) {
            Font.loadFont(
                    Theme.class.getResourceAsStream("/com/formdev/flatlaf/fonts/inter/Inter-" + weight + ".otf"), 13);
        }
    }

    static boolean isDark(Preferences preferences) {
        return preferences.text("theme", "light").equals("dark");
    }

    static void choose(Preferences preferences, boolean dark) {
        preferences.put("theme", dark ? "dark" : "light");
        apply(dark);
        Window.getWindows().forEach(window -> Widgets.state(window.getScene().getRoot(), "dark", dark));
    }

    static void apply(boolean dark) {
        Application.setUserAgentStylesheet((dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheetBSS());
    }

    static Scene scene(Parent root, double width, double height) {
        Scene scene = new Scene(root, width, height);
        for (String sheet : List.of("base", "canvas", "panels")) {
            scene.getStylesheets()
                    .add(requireNonNull(Theme.class.getResource("/dev/tenon/designer/" + sheet + ".css"))
                            .toExternalForm());
        }
        Widgets.state(root, "dark", Application.getUserAgentStylesheet().contains("dark"));
        return scene;
    }
}
