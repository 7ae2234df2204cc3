package dev.tenon.designer.edit;

import static java.util.Objects.requireNonNull;

import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The route of each edge of a graph. A detour is kept until a node near it changes, which saves time and keeps the drawing calm. */
public final class EdgeRoutes {
    /** The detours that are searched for one frame of a drag. Further edges are direct curves until the drop. */
    private static final int DETOURS_PER_FRAME = 6;

    /** A detour keeps no further than this from a node that it goes around. */
    private static final double NEAR = 72;

    /** The room that a count of a few digits takes when the view is zoomed out. */
    private static final Box COUNT = new Box(0, 0, 56, 28);

    private record Ends(String source, Point from, String target, Point to) {}

    private final Map<String, Box> nodes = new LinkedHashMap<>();
    private final Map<String, Ends> edges = new LinkedHashMap<>();
    private Map<String, Route> routes = new HashMap<>();

    /** Routes the edges of this layout, unless its nodes and edges are where those of the last one were. */
    public void follow(CanvasLayout layout) {
        Map<String, Box> boxes = new LinkedHashMap<>();
        layout.shapes().forEach((id, shape) -> boxes.put(id, shape.box()));
        Map<String, Ends> ends = new LinkedHashMap<>();
        for (GraphEdge edge : layout.graph().edges()) {
            ends.put(
                    edge.id(),
                    new Ends(
                            edge.from().node(),
                            port(layout, edge.from(), Side.OUTPUT),
                            edge.to().node(),
                            port(layout, edge.to(), Side.INPUT)));
        }
        if (!boxes.equals(nodes) || !ends.equals(edges)) {
            Map<String, Route> kept = undisturbed(boxes, ends);
            nodes.clear();
            nodes.putAll(boxes);
            edges.clear();
            edges.putAll(ends);
            routes = route(new EdgeRouter(nodes.values()), edges, kept, Integer.MAX_VALUE);
            separateCounts();
        }
    }

    public Route of(String edge) {
        return requireNonNull(routes.get(edge), edge);
    }

    /** The box, grown to hold every route. */
    public Box around(Box box) {
        return routes.values().stream().map(Route::bounds).reduce(box, Box::union);
    }

    public Drag drag(Set<String> dragged) {
        return new Drag(dragged);
    }

    /** Some nodes on their way to another place. What does not depend on that place is worked out once. */
    public final class Drag {
        private record Bystander(String edge, Route route) {}

        private final Set<String> dragged;
        private final List<Box> moving = new ArrayList<>();
        private final List<Box> resting = new ArrayList<>();
        private final List<String> carried = new ArrayList<>();

        /** The edges with one end on a dragged node, and those that went around one. */
        private final Map<String, Ends> loose = new LinkedHashMap<>();

        private final List<Bystander> bystanders = new ArrayList<>();

        private Drag(Set<String> dragged) {
            this.dragged = dragged;
            nodes.forEach((id, box) -> (dragged.contains(id) ? moving : resting).add(box));
            edges.forEach((id, ends) -> {
                boolean source = dragged.contains(ends.source);
                boolean target = dragged.contains(ends.target);
                if (source && target) {
                    carried.add(id);
                } else if (source
                        || target
                        || (!of(id).corners().isEmpty() && crossesAny(Route.curve(ends.from, ends.to), moving))) {
                    loose.put(id, ends);
                } else {
                    bystanders.add(new Bystander(id, of(id)));
                }
            });
        }

        /** The edges between two dragged nodes, which move along as they are. */
        public List<String> carried() {
            return carried;
        }

        /** The other routes that are different at this offset. */
        public Map<String, Route> at(double dx, double dy) {
            List<Box> reached = moving.stream().map(box -> box.moved(dx, dy)).toList();
            List<Box> all = new ArrayList<>(resting);
            all.addAll(reached);
            EdgeRouter router = new EdgeRouter(all);
            Map<String, Ends> changed = new LinkedHashMap<>();
            loose.forEach((id, ends) -> changed.put(
                    id,
                    new Ends(
                            ends.source,
                            dragged.contains(ends.source) ? ends.from.moved(dx, dy) : ends.from,
                            ends.target,
                            dragged.contains(ends.target) ? ends.to.moved(dx, dy) : ends.to)));
            for (Bystander other : bystanders) {
                if (crossesAny(other.route, reached)) {
                    changed.put(other.edge, requireNonNull(edges.get(other.edge)));
                } else if (!other.route.corners().isEmpty()) {
                    router.reserve(other.route);
                }
            }
            return route(router, changed, Map.of(), DETOURS_PER_FRAME);
        }
    }

    /** Two edges that cross often do so in the middle of both, where one count would hide the other. */
    private void separateCounts() {
        List<String> crowded =
                edges.keySet().stream().filter(id -> isCrowded(id, of(id))).toList();
        for (String id : crowded) {
            of(id).withCountMoved().stream()
                    .filter(moved -> !isCrowded(id, moved))
                    .findFirst()
                    .ifPresent(moved -> routes.put(id, moved));
        }
    }

    private boolean isCrowded(String edge, Route route) {
        Point place = route.countPlace();
        for (Map.Entry<String, Route> other : routes.entrySet()) {
            Point theirs = other.getValue().countPlace();
            if (Math.abs(theirs.x() - place.x()) < COUNT.width()
                    && Math.abs(theirs.y() - place.y()) < COUNT.height()
                    && !other.getKey().equals(edge)) {
                return true;
            }
        }
        return false;
    }

    /** The detours whose ends are where they were, and near which no node has come or gone. */
    private Map<String, Route> undisturbed(Map<String, Box> boxes, Map<String, Ends> ends) {
        Set<Box> before = Set.copyOf(nodes.values());
        Set<Box> now = Set.copyOf(boxes.values());
        List<Box> changes = Stream.concat(before.stream(), now.stream())
                .filter(box -> before.contains(box) != now.contains(box))
                .map(box -> box.grown(NEAR))
                .toList();
        Map<String, Route> kept = new HashMap<>(routes);
        kept.keySet()
                .removeIf(id -> of(id).corners().isEmpty()
                        || !Objects.equals(edges.get(id), ends.get(id))
                        || crossesAny(of(id), changes));
        return kept;
    }

    /** The curves and the kept detours come first, so that new detours can keep off them. */
    private static Map<String, Route> route(
            EdgeRouter router, Map<String, Ends> edges, Map<String, Route> kept, int mostDetours) {
        Map<String, Route> routes = new HashMap<>(kept);
        edges.forEach((id, ends) -> router.direct(ends.from, ends.to).ifPresent(curve -> routes.put(id, curve)));
        routes.values().forEach(router::reserve);
        int settled = routes.size();
        edges.forEach((id, ends) -> {
            if (!routes.containsKey(id)) {
                Route route = routes.size() - settled < mostDetours
                        ? router.detour(ends.from, ends.to)
                        : Route.curve(ends.from, ends.to);
                router.reserve(route);
                routes.put(id, route);
            }
        });
        return routes;
    }

    private static boolean crossesAny(Route route, List<Box> boxes) {
        for (Box box : boxes) {
            if (route.crosses(box)) {
                return true;
            }
        }
        return false;
    }

    private static Point port(CanvasLayout layout, PortRef port, Side side) {
        NodeShape shape = layout.shape(port.node());
        return new Point(shape.portX(side), shape.portY(side, port.port()));
    }
}
