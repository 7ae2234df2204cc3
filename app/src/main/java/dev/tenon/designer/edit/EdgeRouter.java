package dev.tenon.designer.edit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Leads edges around the nodes, and beside the edges that it already knows rather than on top of them. */
final class EdgeRouter {
    /** The distances that a detour keeps from nodes. The smaller ones serve where nodes stand close together. */
    private static final List<Double> CLEARANCES = List.of(20.0, 8.0, 4.0);

    /** The distance that a curve keeps from the nodes that it passes. */
    private static final double CURVE_CLEARANCE = 6;

    /** Once a search has this many pieces of other edges to avoid, it shares its way with any further ones. */
    private static final int MOST_AVOIDED = 12;

    /** Bounds the work for one edge in a tangle of hundreds of nodes. The edge then passes behind some. */
    private static final int MOST_SEARCHES = 40;

    private final Collection<Box> nodes;
    private final List<Segment> taken = new ArrayList<>();

    EdgeRouter(Collection<Box> nodes) {
        this.nodes = nodes;
    }

    /** The direct curve, if it goes forward and no node is in its way. */
    Optional<Route> direct(Point from, Point to) {
        if (to.x() < from.x()) {
            return Optional.empty();
        }
        Route curve = Route.curve(from, to);
        Box near = curve.bounds().grown(CURVE_CLEARANCE);
        for (Box node : nodes) {
            if (near.overlaps(node) && !hidesAnEnd(node, from, to)) {
                boolean own = node.contains(from.x(), from.y()) || node.contains(to.x(), to.y());
                if (curve.crosses(node.grown(own ? -1 : CURVE_CLEARANCE))) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(curve);
    }

    /** A way around the nodes. If they shut a port in, there is none, and the edge is the direct curve after all. */
    Route detour(Point from, Point to) {
        for (double clearance : CLEARANCES) {
            Optional<List<Point>> way = search(from, to, clearance);
            if (way.isPresent()) {
                List<Point> points = new ArrayList<>(way.get());
                points.add(0, from);
                points.add(to);
                return Route.detour(corners(points));
            }
        }
        return Route.curve(from, to);
    }

    /** Later detours will not run along this route. */
    void reserve(Route route) {
        taken.addAll(route.straights());
    }

    /**
     * A search among all nodes of a large graph would be slow, and most are nowhere near. So it starts with none, and is
     * repeated with the nodes and edges that its result has run into, until that is free.
     */
    private Optional<List<Point>> search(Point from, Point to, double clearance) {
        Set<Box> met = new LinkedHashSet<>();
        Consumer<Segment> meet = piece -> {
            Box reach = piece.bounds().grown(clearance);
            for (Box node : nodes) {
                if (reach.overlaps(node) && !hidesAnEnd(node, from, to)) {
                    met.add(node.grown(clearance));
                }
            }
        };
        meet.accept(new Segment(from, from.moved(clearance, 0)));
        meet.accept(new Segment(to.moved(-clearance, 0), to));
        Set<Segment> avoided = new LinkedHashSet<>();
        for (int round = 1; ; round++) {
            Optional<List<Point>> way = new DetourSearch(
                            from.moved(clearance, 0), to.moved(-clearance, 0), met, avoided)
                    .find()
                    .map(EdgeRouter::corners);
            int known = met.size() + avoided.size();
            for (Segment piece : Route.segments(way.orElse(List.of()))) {
                meet.accept(piece);
                taken.stream()
                        .filter(other -> piece.lengthBeside(other, DetourSearch.LANE / 2) > 0)
                        .limit(Math.max(0, MOST_AVOIDED - avoided.size()))
                        .forEach(avoided::add);
            }
            if (met.size() + avoided.size() == known || round == MOST_SEARCHES) {
                return way;
            }
        }
    }

    /** A node that lies on top of a port cannot be avoided. */
    private static boolean hidesAnEnd(Box node, Point from, Point to) {
        Box inside = node.grown(-1);
        return inside.contains(from.x(), from.y()) || inside.contains(to.x(), to.y());
    }

    /** The way without the points at which it goes straight on. */
    private static List<Point> corners(List<Point> way) {
        List<Point> corners = new ArrayList<>();
        for (Point point : way) {
            int last = corners.size() - 1;
            if (last > 0
                    && (corners.get(last - 1).x() == point.x()
                            || corners.get(last - 1).y() == point.y())) {
                corners.remove(last);
            }
            corners.add(point);
        }
        return corners;
    }
}
