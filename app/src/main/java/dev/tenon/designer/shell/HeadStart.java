package dev.tenon.designer.shell;

import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.ui.Icons;
import java.util.concurrent.CompletableFuture;

/** What the first window needs and a second core can do while JavaFX opens the display. */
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
