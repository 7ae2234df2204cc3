package dev.tenon.designer.shell;

import dev.tenon.designer.ui.Widgets;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.input.MouseEvent;

/**
 * Opens and closes the parts around the canvas when the graph in front wants that, but never in the middle of a click, a
 * double click or a drag. A node under the pointer stays where it is on the screen.
 */
final class Parts {
    private static final int DOUBLE_CLICK_MILLIS = 400;

    /** A pointer that has come this far from a click has left what it clicked. */
    private static final double AWAY = 24;

    private final Shell shell;
    private final PanelSizes sizes;
    private final PauseTransition secondClick = Widgets.delayed(DOUBLE_CLICK_MILLIS, this::update);
    private Point2D released = Point2D.ZERO;
    private boolean held;

    /** A part has opened for a click or drag on the canvas, and may hide the selected node. */
    private boolean mayHide;

    Parts(Shell shell, PanelSizes sizes) {
        this.shell = shell;
        this.sizes = sizes;
        shell.addEventFilter(MouseEvent.MOUSE_PRESSED, this::pressed);
        shell.addEventFilter(MouseEvent.MOUSE_RELEASED, this::released);
        shell.addEventFilter(MouseEvent.MOUSE_MOVED, this::moved);
    }

    /** Whether a part is waiting for the mouse before it opens or closes. */
    boolean isWaiting() {
        return !wanted().equals(sizes.open());
    }

    void update() {
        boolean awaitsClick = secondClick.getStatus() == Animation.Status.RUNNING
                && sizes.wouldCover(wanted(), released.getX(), released.getY());
        if (!held && !awaitsClick) {
            updateNow();
        }
    }

    /** For a command that needs a part at once. */
    void updateNow() {
        PanelSizes.Open wanted = wanted();
        if (!wanted.equals(sizes.open())) {
            mayHide = sizes.wouldCover(wanted, released.getX(), released.getY())
                    && shell.canvas().isHover();
            shell.canvas().keepWholeThrough(() -> sizes.show(wanted));
        }
    }

    void togglePalette() {
        double before = shell.canvas().localToScene(0, 0).getX();
        shell.palette.setFolded(!shell.palette.isFolded());
        sizes.show(wanted());
        shell.canvas().viewport().pan(before - shell.canvas().localToScene(0, 0).getX(), 0);
    }

    void toggleWideInspector() {
        sizes.toggleWideInspector();
    }

    private PanelSizes.Open wanted() {
        GraphTab tab = shell.front();
        return new PanelSizes.Open(!shell.palette.isFolded(), tab.wantsInspector(), tab.panels.isOpen());
    }

    private void pressed(MouseEvent event) {
        held = Widgets.isInside(event.getTarget(), shell.canvas());
        mayHide = false;
        secondClick.stop();
    }

    private void released(MouseEvent event) {
        if (held) {
            held = false;
            released = new Point2D(event.getSceneX(), event.getSceneY());
            if (event.isStillSincePress() && event.getClickCount() == 1) {
                secondClick.playFromStart();
            }
            // The canvas has yet to see this event, and must find the nodes as they were.
            Platform.runLater(this::update);
        }
    }

    /** A node that a part has covered comes back into view once the pointer has left its place. */
    private void moved(MouseEvent event) {
        if (held) {
            // The release went to a menu or a dialog.
            held = false;
            update();
        }
        if (mayHide && released.distance(event.getSceneX(), event.getSceneY()) > AWAY) {
            mayHide = false;
            if (!Widgets.isInside(event.getTarget(), shell.canvas())) {
                shell.canvas().panToSelection();
            }
        }
    }
}
