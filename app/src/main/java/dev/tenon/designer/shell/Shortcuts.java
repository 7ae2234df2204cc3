package dev.tenon.designer.shell;

import dev.tenon.designer.ui.Widgets;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** Makes the menus' shortcuts respect the focus. */
final class Shortcuts {
    private static final Set<KeyCode> CANVAS_ONLY = EnumSet.of(KeyCode.A, KeyCode.C, KeyCode.D, KeyCode.V, KeyCode.X);

    private final Shell shell;

    Shortcuts(Shell shell) {
        this.shell = shell;
        shell.addEventFilter(KeyEvent.KEY_PRESSED, this::beforeControls);
        shell.addEventHandler(KeyEvent.KEY_PRESSED, this::afterControls);
    }

    /** The inspector's fields write straight to the graph, so undo in them is the graph's. */
    private void beforeControls(KeyEvent event) {
        boolean history = event.isShortcutDown() && (event.getCode() == KeyCode.Z || event.getCode() == KeyCode.Y);
        if (history
                && (Widgets.isInside(event.getTarget(), shell.front().inspector)
                        || !(event.getTarget() instanceof TextInputControl))) {
            if (event.isShiftDown() || event.getCode() == KeyCode.Y) {
                shell.current().document.redo();
            } else {
                shell.current().document.undo();
            }
            event.consume();
        } else if (event.getCode() == KeyCode.F6) {
            nextPart(event);
        } else if (event.getCode() == KeyCode.ESCAPE
                && !Widgets.isInside(event.getTarget(), shell.finder())
                && shell.current().runner.isRunning()) {
            shell.current().runner.stop();
            event.consume();
        } else if (event.getCode() == KeyCode.ESCAPE
                && shell.front().panels.isFilling()
                && !shell.front().panels.usesEscape(event.getTarget())
                && !(event.getTarget() instanceof TextInputControl)) {
            // A table or a list would keep the key to itself.
            shell.front().panels.setFilling(false);
            event.consume();
        }
    }

    /** Keys that no control has used go on to the menus. Delete, copy, paste and the like are stopped here unless the canvas has the focus. */
    private void afterControls(KeyEvent event) {
        boolean editsCanvas = event.getCode() == KeyCode.DELETE
                || (event.isShortcutDown() && !event.isShiftDown() && CANVAS_ONLY.contains(event.getCode()));
        if (editsCanvas && !Widgets.isInside(event.getTarget(), shell.canvas())) {
            event.consume();
        } else if (event.getCode() == KeyCode.ESCAPE) {
            shell.current().previewer.cancel();
            shell.current().searches.cancel();
            shell.front().panels.setFilling(false);
            if (!(event.getTarget() instanceof CodeArea)) {
                shell.canvas().requestFocus();
            }
        }
    }

    private void nextPart(KeyEvent event) {
        GraphTab tab = shell.front();
        List<Node> parts = Stream.<Node>of(shell.palette, tab.canvas, tab.inspector, tab.panels)
                .filter(part ->
                        part.getScene() != null && Widgets.outwardFrom(part).allMatch(Node::isVisible))
                .toList();
        int current = IntStream.range(0, parts.size())
                .filter(i -> Widgets.isInside(event.getTarget(), parts.get(i)))
                .findFirst()
                .orElse(0);
        parts.get(Math.floorMod(current + (event.isShiftDown() ? -1 : 1), parts.size()))
                .requestFocus();
        event.consume();
    }
}
