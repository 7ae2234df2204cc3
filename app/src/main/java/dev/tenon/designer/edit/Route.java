package dev.tenon.designer.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The line from an output to an input: one curve, or a detour of level and upright pieces with round corners. */
public final class Route {
    private static final int CURVE_STEPS = 24;
    private static final int CORNER_STEPS = 3;
    private static final double CORNER_RADIUS = 16;

    private final String path;
    private final List<Point> corners;
    private final Point countPlace;

    /** The line in pieces that are short enough to follow its bends. */
    private final List<Segment> pieces;

    private final Box bounds;

    private Route(String path, List<Segment> pieces, List<Point> corners, Point countPlace) {
        this.path = path;
        this.corners = corners;
        this.countPlace = countPlace;
        this.pieces = pieces;
        Box all = pieces.get(0).bounds();
        for (Segment piece : pieces) {
            all = all.union(piece.bounds());
        }
        this.bounds = all;
    }

    /** The direct curve, which leaves and arrives level whatever is in its way. */
    public static Route curve(Point from, Point to) {
        double across = to.x() - from.x();
        double pull = across >= 0 ? Math.max(36, across / 2) : Math.min(160, 60 - across / 3);
        Point first = from.moved(pull, 0);
        Point second = to.moved(-pull, 0);
        List<Point> points = new ArrayList<>();
        for (int step = 0; step <= CURVE_STEPS; step++) {
            double share = (double) step / CURVE_STEPS;
            points.add(bend(from, first, second, share).toward(bend(first, second, to, share), share));
        }
        return new Route(
                "M" + text(from) + "C" + text(first) + " " + text(second) + " " + text(to),
                segments(points),
                List.of(),
                from.toward(to, 0.5));
    }

    /** @param corners the two ends and each turn between them */
    static Route detour(List<Point> corners) {
        Point start = corners.get(0);
        Point end = corners.get(corners.size() - 1);
        StringBuilder path = new StringBuilder("M" + text(start));
        List<Point> points = new ArrayList<>(List.of(start));
        for (int index = 1; index < corners.size() - 1; index++) {
            Point before = corners.get(index - 1);
            Point corner = corners.get(index);
            Point after = corners.get(index + 1);
            double radius = Math.min(CORNER_RADIUS, Math.min(corner.distance(before), corner.distance(after)) / 2);
            Point entry = corner.toward(before, radius / corner.distance(before));
            Point exit = corner.toward(after, radius / corner.distance(after));
            path.append("L" + text(entry) + "Q" + text(corner) + " " + text(exit));
            for (int step = 0; step <= CORNER_STEPS; step++) {
                points.add(bend(entry, corner, exit, (double) step / CORNER_STEPS));
            }
        }
        points.add(end);
        Segment longest = segments(corners).stream()
                .filter(Segment::isLevel)
                .max(Comparator.comparingDouble(Segment::length))
                .orElseThrow();
        return new Route(
                path + "L" + text(end),
                segments(points),
                List.copyOf(corners),
                longest.from().toward(longest.to(), 0.5));
    }

    /** As SVG path data. */
    public String path() {
        return path;
    }

    /** Where its count goes: half way along a curve, or along the longest level piece of a detour, unless it was moved. */
    public Point countPlace() {
        return countPlace;
    }

    public boolean passes(Point point, double reach) {
        return bounds.grown(reach).contains(point.x(), point.y())
                && pieces.stream().anyMatch(piece -> piece.distance(point) <= reach);
    }

    public boolean crosses(Box box) {
        return bounds.overlaps(box) && pieces.stream().anyMatch(piece -> piece.crosses(box));
    }

    /** The same line with its count at other places, the better ones first. */
    List<Route> withCountMoved() {
        Stream<Point> places = corners.isEmpty()
                ? Stream.of(CURVE_STEPS * 7 / 24, CURVE_STEPS * 17 / 24)
                        .map(step -> pieces.get(step).from())
                : segments(corners).stream()
                        .filter(piece -> piece.length() > 4 * CORNER_RADIUS)
                        .sorted(Comparator.comparingDouble(Segment::length).reversed())
                        .flatMap(piece ->
                                Stream.of(0.25, 0.75).map(share -> piece.from().toward(piece.to(), share)));
        return places.map(place -> new Route(path, pieces, corners, place)).toList();
    }

    /** The ends and turns of a detour; none for a curve. */
    List<Point> corners() {
        return corners;
    }

    Box bounds() {
        return bounds;
    }

    /** The level and upright pieces, along which no other edge should run. */
    List<Segment> straights() {
        Point start = pieces.get(0).from();
        Point end = pieces.get(pieces.size() - 1).to();
        return corners.isEmpty() && start.y() == end.y() ? List.of(new Segment(start, end)) : segments(corners);
    }

    static List<Segment> segments(List<Point> points) {
        List<Segment> segments = new ArrayList<>();
        for (int index = 1; index < points.size(); index++) {
            segments.add(new Segment(points.get(index - 1), points.get(index)));
        }
        return segments;
    }

    /** A point of a quadratic Bézier curve. */
    private static Point bend(Point from, Point control, Point to, double share) {
        return from.toward(control, share).toward(control.toward(to, share), share);
    }

    private static String text(Point point) {
        return Math.round(point.x()) + " " + Math.round(point.y());
    }
}
