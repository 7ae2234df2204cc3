package dev.tenon.designer.canvas;

import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.Selection;
import java.util.Set;
import java.util.function.Supplier;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** Turns the mouse into selections and gestures. */
final class CanvasMouse {
    private static final double SLACK = 4;

    private final GraphCanvas canvas;
    private final Document document;
    private final Viewport viewport;
    private @Nullable Supplier<Gesture> armed;
    private @Nullable Gesture gesture;
    private Point2D pressedAt = Point2D.ZERO;
    private boolean spaceHeld;
    private Set<String> known;

    CanvasMouse(GraphCanvas canvas, Pane surface) {
        this.canvas = canvas;
        this.document = canvas.document();
        this.viewport = canvas.viewport();
        this.known = document.layout().boxes().keySet();
        surface.setOnMousePressed(this::pressed);
        surface.setOnMouseDragged(this::dragged);
        surface.setOnMouseReleased(this::released);
        surface.setOnMouseMoved(
                event -> surface.setCursor(cursor(canvas.diagram().hit(point(event)))));
        surface.setOnScroll(this::scrolled);
        surface.setOnZoom(event ->
                viewport.zoomAt(new Point2D(event.getX(), event.getY()), viewport.zoom() * event.getZoomFactor()));
        canvas.addEventFilter(KeyEvent.ANY, this::key);
        canvas.focusedProperty().addListener(focus -> spaceHeld = false);
        document.changed.listen(this::abandonIfStale);
    }

    private void pressed(MouseEvent event) {
        abandon();
        // The tab pane would take the focus from a press that reached it.
        event.consume();
        canvas.requestFocus();
        pressedAt = new Point2D(event.getSceneX(), event.getSceneY());
        Point2D point = point(event);
        Hit hit = canvas.diagram().hit(point);
        boolean extend = event.isShiftDown() || event.isShortcutDown();
        if (event.getButton() != MouseButton.PRIMARY || spaceHeld) {
            armed = () -> new PanGesture(viewport, point);
        } else if (hit instanceof Hit.OnPort port) {
            armed = () -> new LinkGesture(canvas, port);
        } else if (hit instanceof Hit.OnCorner corner) {
            armed = () -> new ResizeGesture(document, canvas.diagram(), corner.note());
        } else if (hit instanceof Hit.OnItem item) {
            if (extend) {
                document.select(document.selection().toggled(item.id()));
            } else if (!document.selection().items().contains(item.id())) {
                document.select(Selection.of(item.id()));
            }
            armed = () -> new MoveGesture(document, canvas.diagram(), item.id(), point);
        } else if (hit instanceof Hit.OnEdge on) {
            document.select(Selection.ofEdge(on.edge().id()));
        } else {
            if (!extend) {
                document.select(Selection.NONE);
            }
            armed = () -> new BandGesture(document, canvas.diagram(), point);
        }
    }

    private void dragged(MouseEvent event) {
        if (armed != null && pressedAt.distance(event.getSceneX(), event.getSceneY()) > SLACK) {
            gesture = armed.get();
            armed = null;
        }
        if (gesture != null) {
            gesture.drag(point(event));
        }
    }

    private void released(MouseEvent event) {
        Gesture ended = gesture;
        abandon();
        if (ended != null) {
            ended.finish(point(event));
        } else if (pressedAt.distance(event.getSceneX(), event.getSceneY()) <= SLACK) {
            clicked(event, point(event));
        }
    }

    private void clicked(MouseEvent event, Point2D point) {
        Hit hit = canvas.diagram().hit(point);
        if (event.getButton() == MouseButton.SECONDARY) {
            if (hit instanceof Hit.OnItem item && !document.selection().items().contains(item.id())) {
                document.select(Selection.of(item.id()));
            } else if (hit instanceof Hit.OnEdge on) {
                document.select(Selection.ofEdge(on.edge().id()));
            } else if (hit instanceof Hit.OnNothing) {
                document.select(Selection.NONE);
            }
            canvas.host().showMenu(event.getScreenX(), event.getScreenY());
        } else if (hit instanceof Hit.OnPort on) {
            canvas.showPort(on.side(), on.port());
        } else if (event.getClickCount() == 2 && hit instanceof Hit.OnItem) {
            if (!canvas.host().openSubgraph()) {
                canvas.host().editSelection();
            }
        } else if (event.getClickCount() == 2) {
            canvas.adding().offerAt(point);
        } else if (hit instanceof Hit.OnItem item && !event.isShiftDown() && !event.isShortcutDown()) {
            document.select(Selection.of(item.id()));
        }
    }

    private void scrolled(ScrollEvent event) {
        if (event.isShortcutDown()) {
            viewport.zoomAt(
                    new Point2D(event.getX(), event.getY()), viewport.zoom() * Math.pow(1.003, event.getDeltaY()));
        } else {
            viewport.pan(event.getDeltaX(), event.getDeltaY());
        }
        event.consume();
    }

    private void key(KeyEvent event) {
        if (event.getCode() == KeyCode.SPACE) {
            spaceHeld = event.getEventType().equals(KeyEvent.KEY_PRESSED);
        } else if (event.getCode() == KeyCode.ESCAPE && gesture != null) {
            abandon();
            event.consume();
        }
    }

    /** Ends the gesture if an edit or an undo has removed a node or note, since the gesture may be using it. */
    private void abandonIfStale() {
        Set<String> items = document.layout().boxes().keySet();
        if (!items.containsAll(known)) {
            abandon();
        }
        known = items;
    }

    private void abandon() {
        Gesture ended = gesture;
        gesture = null;
        armed = null;
        if (ended != null) {
            ended.clear();
        }
    }

    private Point2D point(MouseEvent event) {
        return viewport.fromScene(event.getSceneX(), event.getSceneY());
    }

    private static Cursor cursor(Hit hit) {
        if (hit instanceof Hit.OnPort) {
            return Cursor.CROSSHAIR;
        }
        return hit instanceof Hit.OnCorner
                ? Cursor.SE_RESIZE
                : hit instanceof Hit.OnEdge ? Cursor.HAND : Cursor.DEFAULT;
    }
}
