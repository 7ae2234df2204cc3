package dev.tenon.designer.shell;

import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.ui.Icons;
import java.util.concurrent.CompletableFuture;

/** Loads icons, preferences and stylesheets on a second core while JavaFX opens the display, so that the window comes sooner. */
public final class HeadStart {
    private HeadStart() {}

    /** Starts the work, and gives its first part: the preferences, once the icons are read too. */
    public static CompletableFuture<Preferences> begin() {
        CompletableFuture<Preferences> preferences = new CompletableFuture<>();
        Thread thread = new Thread(
                () -> {
                    var unused = preferences.completeAsync(HeadStart::read, Runnable::run);
                    Theme.rehearse();
                },
                "tenon-head-start");
        thread.setDaemon(true);
        thread.start();
        return preferences;
    }

    private static Preferences read() {
        Icons.preload();
        return new Preferences(Preferences.defaultFolder());
    }
}
