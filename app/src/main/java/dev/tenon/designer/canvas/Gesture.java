package dev.tenon.designer.canvas;

import javafx.geometry.Point2D;

/** One use of the mouse from press to release. It makes at most one edit. Points are in canvas coordinates. */
interface Gesture {
    void drag(Point2D point);

    /** Removes what the gesture has drawn. It is called before {@link #finish}, and alone if the user presses Esc. */
    default void clear() {}

    default void finish(Point2D point) {}
}
