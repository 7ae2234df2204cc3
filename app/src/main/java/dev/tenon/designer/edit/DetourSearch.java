package dev.tenon.designer.edit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a short way with few turns around some boxes. It is an A* search on the grid of the lines that run along their
 * sides, since the best way needs no other lines.
 */
final class DetourSearch {
    /** The distance between edges that run side by side. */
    static final double LANE = 12;

    /** A turn costs as much as a way this much longer. */
    private static final double TURN_COST = 48;

    /** The room below a box in which its name stands when the view is zoomed out. */
    private static final double CAPTION = 24;

    /** The room to the right of a box in which the counts of its unconnected outputs stand. */
    private static final double COUNTS = 44;

    /** Among more boxes than this, the search heads for the goal and takes a good way rather than the best. */
    private static final int FEW_BOXES = 10;

    private enum Heading {
        RIGHT(1, 0),
        UP(0, -1),
        DOWN(0, 1),
        LEFT(-1, 0);

        private final int dx;
        private final int dy;

        Heading(int dx, int dy) {
            this.dx = dx;
            this.dy = dy;
        }

        boolean reverses(Heading other) {
            return dx == -other.dx && dy == -other.dy;
        }
    }

    private record Place(int column, int row, Heading heading) {}

    /** @param estimate the cost so far and the expected rest */
    private record Step(
            Place place,
            double cost,
            double estimate,
            @Nullable Step previous) {}

    private final Point start;
    private final Point goal;
    private final Collection<Box> boxes;
    private final Collection<Segment> taken;
    private final double[] xs;
    private final double[] ys;

    /**
     * @param boxes what the way must not enter, with the clearance already added
     * @param taken pieces of other edges, which the way avoids if it can
     */
    DetourSearch(Point start, Point goal, Collection<Box> boxes, Collection<Segment> taken) {
        this.start = start;
        this.goal = goal;
        this.boxes = boxes;
        this.taken = taken;
        DoubleStream.Builder columns = DoubleStream.builder().add(start.x()).add(goal.x());
        DoubleStream.Builder rows = DoubleStream.builder().add(start.y()).add(goal.y());
        for (Box box : boxes) {
            columns.add(box.x()).add(box.right()).add(box.right() + COUNTS);
            rows.add(box.y()).add(box.bottom()).add(box.bottom() + CAPTION);
        }
        for (Segment piece : taken) {
            double line = piece.isLevel() ? piece.from().y() : piece.from().x();
            (piece.isLevel() ? rows : columns).add(line - LANE).add(line + LANE);
        }
        this.xs = columns.build().sorted().distinct().toArray();
        this.ys = rows.build().sorted().distinct().toArray();
    }

    /** The points of the way, which comes to the start and goes on from the goal heading right. Empty if there is none. */
    Optional<List<Point>> find() {
        if (isInABox(start) || isInABox(goal)) {
            return Optional.empty();
        }
        Queue<Step> open = new PriorityQueue<>((first, second) -> Double.compare(first.estimate, second.estimate));
        Map<Place, Double> cheapest = new HashMap<>();
        open.add(new Step(
                new Place(Arrays.binarySearch(xs, start.x()), Arrays.binarySearch(ys, start.y()), Heading.RIGHT),
                0,
                0,
                null));
        for (Step step = open.poll(); step != null; step = open.poll()) {
            if (point(step.place).equals(goal) && step.place.heading != Heading.LEFT) {
                return Optional.of(wayTo(step));
            }
            if (step.cost > cheapest.getOrDefault(step.place, step.cost)) {
                continue;
            }
            for (Heading heading : Heading.values()) {
                Step next = next(step, heading);
                if (next != null && next.cost < cheapest.getOrDefault(next.place, Double.MAX_VALUE)) {
                    cheapest.put(next.place, next.cost);
                    open.add(next);
                }
            }
        }
        return Optional.empty();
    }

    private @Nullable Step next(Step step, Heading heading) {
        int column = step.place.column + heading.dx;
        int row = step.place.row + heading.dy;
        if (heading.reverses(step.place.heading) || column < 0 || column >= xs.length || row < 0 || row >= ys.length) {
            return null;
        }
        Place place = new Place(column, row, heading);
        Point point = point(place);
        Segment piece = new Segment(point(step.place), point);
        Box extent = piece.bounds();
        double cost = step.cost + piece.length() + (heading == step.place.heading ? 0 : TURN_COST);
        for (Box box : boxes) {
            if (extent.overlaps(box)) {
                return null;
            }
            cost += costOfText(piece, extent, box);
        }
        for (Segment other : taken) {
            cost += 4 * piece.lengthBeside(other, LANE / 2);
        }
        if (point.equals(goal) && heading != Heading.RIGHT) {
            cost += TURN_COST;
        }
        double rest = Math.abs(goal.x() - point.x()) + Math.abs(goal.y() - point.y());
        return new Step(place, cost, cost + rest * (boxes.size() > FEW_BOXES ? 2 : 1), step);
    }

    /** A way may run through the name below a box or the counts beside it, but had better not. */
    private static double costOfText(Segment piece, Box extent, Box box) {
        if (piece.isLevel()) {
            return extent.overlaps(new Box(box.x(), box.bottom() - 1, box.width(), CAPTION)) ? piece.length() / 2 : 0;
        }
        return extent.overlaps(new Box(box.right() - 1, box.y(), COUNTS, box.height())) ? 3 * piece.length() : 0;
    }

    private boolean isInABox(Point point) {
        return boxes.stream().anyMatch(new Box(point.x(), point.y(), 0, 0)::overlaps);
    }

    private Point point(Place place) {
        return new Point(xs[place.column], ys[place.row]);
    }

    private List<Point> wayTo(Step last) {
        List<Point> way = new ArrayList<>();
        for (Step step = last; step != null; step = step.previous) {
            way.add(point(step.place));
        }
        Collections.reverse(way);
        return way;
    }
}
