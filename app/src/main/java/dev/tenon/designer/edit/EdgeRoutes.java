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

    /**
     * The routes that change while some nodes are dragged: those with one end on such a node, those that it now lies on,
     * and those that went around it. An edge between two dragged nodes is left out, since it moves along as it is.
     */
    public Map<String, Route> whileDragging(Set<String> dragged, double dx, double dy) {
        List<Box> all = new ArrayList<>();
        List<Box> left = new ArrayList<>();
        List<Box> reached = new ArrayList<>();
        nodes.forEach((id, box) -> {
            all.add(dragged.contains(id) ? box.moved(dx, dy) : box);
            if (dragged.contains(id)) {
                left.add(box);
                reached.add(box.moved(dx, dy));
            }
        });
        EdgeRouter router = new EdgeRouter(all);
        Map<String, Ends> changed = new LinkedHashMap<>();
        Map<String, Ends> bystanders = new LinkedHashMap<>();
        edges.forEach((id, ends) -> {
            boolean source = dragged.contains(ends.source);
            boolean target = dragged.contains(ends.target);
            if (source != target) {
                changed.put(
                        id,
                        new Ends(
                                ends.source,
                                source ? ends.from.moved(dx, dy) : ends.from,
                                ends.target,
                                target ? ends.to.moved(dx, dy) : ends.to));
            } else if (!source) {
                Route route = of(id);
                boolean detour = !route.corners().isEmpty();
                if (crossesAny(route, reached) || (detour && crossesAny(Route.curve(ends.from, ends.to), left))) {
                    bystanders.put(id, ends);
                } else if (detour) {
                    router.reserve(route);
                }
            }
        });
        changed.putAll(bystanders);
        return route(router, changed, Map.of(), DETOURS_PER_FRAME);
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
