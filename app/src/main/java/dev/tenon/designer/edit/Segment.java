package dev.tenon.designer.edit;

/** A straight piece of a route. */
record Segment(Point from, Point to) {
    double length() {
        return from.distance(to);
    }

    boolean isLevel() {
        return from.y() == to.y();
    }

    Box bounds() {
        return Box.between(from.x(), from.y(), to.x(), to.y());
    }

    double distance(Point point) {
        double dx = to.x() - from.x();
        double dy = to.y() - from.y();
        double along = (point.x() - from.x()) * dx + (point.y() - from.y()) * dy;
        double share = along <= 0 ? 0 : Math.min(1, along / (dx * dx + dy * dy));
        return from.toward(to, share).distance(point);
    }

    /** Whether it goes through the inside of the box. To touch the border is not enough. */
    boolean crosses(Box box) {
        if (!bounds().overlaps(box)) {
            return false;
        }
        // What is left is a slanting line that misses a corner: it passes the centre further off than any corner is.
        double dx = to.x() - from.x();
        double dy = to.y() - from.y();
        double offCentre = Math.abs(dx * (box.centerY() - from.y()) - dy * (box.centerX() - from.x()));
        return offCentre <= (Math.abs(dx) * box.height() + Math.abs(dy) * box.width()) / 2;
    }

    /** How far it runs beside the other at less than this distance. Each must be level or upright. */
    double lengthBeside(Segment other, double distance) {
        if (isLevel() != other.isLevel()
                || Math.abs(isLevel() ? from.y() - other.from.y() : from.x() - other.from.x()) >= distance) {
            return 0;
        }
        Box own = bounds();
        Box theirs = other.bounds();
        return Math.max(
                0,
                isLevel()
                        ? Math.min(own.right(), theirs.right()) - Math.max(own.x(), theirs.x())
                        : Math.min(own.bottom(), theirs.bottom()) - Math.max(own.y(), theirs.y()));
    }
}
