package dev.tenon.designer.bench;

import dev.tenon.designer.Designer;
import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Opens the designer or an empty window, prints the wall-clock time of its first frame, and ends. */
public final class FirstFrame {
    private FirstFrame() {}

    /** A window with one label, the least that a JavaFX application with controls shows. */
    public static final class Empty extends Application {
        @Override
        public void start(Stage stage) {
            stage.setScene(new Scene(new StackPane(new Label("Empty")), 1366, 740));
            stage.show();
        }
    }

    public static void main(String[] args) {
        Window.getWindows().addListener((InvalidationListener) windows -> new AnimationTimer() {
            private int pulses;

            /** The second pulse starts when the first has been laid out and handed to the renderer. */
            @Override
            public void handle(long now) {
                if (++pulses == 2) {
                    System.out.println(System.currentTimeMillis());
                    Platform.exit();
                }
            }
        }.start());
        if (args[0].equals("designer")) {
            Designer.open(List.of());
        } else {
            Application.launch(Empty.class);
        }
    }
}
