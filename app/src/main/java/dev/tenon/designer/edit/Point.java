package dev.tenon.designer.edit;

/** A place on the canvas. */
public record Point(double x, double y) {
    public Point moved(double dx, double dy) {
        return new Point(x + dx, y + dy);
    }

    double distance(Point other) {
        return Math.sqrt((other.x - x) * (other.x - x) + (other.y - y) * (other.y - y));
    }

    /** The point at this share of the way to the other. */
    Point toward(Point other, double share) {
        return new Point(x + (other.x - x) * share, y + (other.y - y) * share);
    }
}
