package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A formula's node is 168 wide and 56 high, with its ports at half its height. */
class EdgeRoutesTest {
    private static final Graph PAIR = link(node(node(Graph.empty("g"), "A", 0, 0), "B", 600, 0), "A", "B");

    @Test
    void aFreeEdgeIsOneCurve() {
        Route route = routes(node(PAIR, "B", 400, 100)).of("AB");
        assertThat(route.path()).isEqualTo("M168 28C284 28 284 128 400 128");
        assertThat(route.countPlace()).isEqualTo(new Point(284, 78));
    }

    @Test
    void anEdgeGoesAroundANodeOnItsNearerSide() {
        Route route = routes(node(PAIR, "C", 300, 16)).of("AB");
        assertThat(route.corners()).extracting(Point::y).containsExactly(28.0, 28.0, -4.0, -4.0, 28.0, 28.0);
        assertThat(route.countPlace().y()).isEqualTo(-4);
        assertThat(route.passes(new Point(380, -1), 4)).isTrue();
        assertThat(route.passes(new Point(380, 28), 20)).isFalse();
    }

    @Test
    void aBackwardEdgeLeavesToTheRightAndArrivesFromTheLeft() {
        Route route = routes(node(PAIR, "B", -300, 200)).of("AB");
        assertThat(route.path())
                .isEqualTo("M168 28L216 28Q232 28 232 44L232 164Q232 180 216 180L-304 180Q-320 180 -320 196"
                        + "L-320 218Q-320 228 -310 228L-300 228");
    }

    @Test
    void twoDetoursAroundOneNodeRunSideBySide() {
        Graph graph = node(node(node(PAIR, "WALL", 300, 16), "C", -300, 16), "D", 900, 16);
        EdgeRoutes routes = routes(link(graph, "C", "D"));
        for (Segment first : routes.of("AB").straights()) {
            assertThat(routes.of("CD").straights()).allMatch(second -> first.lengthBeside(second, 6) == 0);
        }
        assertThat(routes.of("CD").corners()).hasSizeGreaterThan(2);
    }

    @Test
    void theCountsOfCrossingEdgesDoNotHideEachOther() {
        Graph graph = node(node(node(PAIR, "B", 400, 200), "C", 0, 200), "D", 400, 0);
        EdgeRoutes routes = routes(link(graph, "C", "D"));
        assertThat(routes.of("AB").countPlace().y()).isBetween(60.0, 80.0);
        assertThat(routes.of("CD").countPlace().y()).isBetween(176.0, 196.0);
        assertThat(routes.of("AB").passes(routes.of("AB").countPlace(), 0.1)).isTrue();
    }

    @Test
    void aNodeOnTopOfAPortIsNotAvoided() {
        assertThat(routes(node(PAIR, "C", 100, 8)).of("AB").path()).isEqualTo("M168 28C384 28 384 28 600 28");
    }

    @Test
    void aDragChangesOnlyTheEdgesThatItTouches() {
        Graph graph = link(node(node(node(PAIR, "C", 300, 200), "D", 600, 200), "E", 900, 200), "C", "D");
        EdgeRoutes routes = routes(link(graph, "D", "E"));

        assertThat(routes.drag(Set.of("C")).at(0, 40)).containsOnlyKeys("CD");
        assertThat(routes.drag(Set.of("C", "D")).at(0, 40)).containsOnlyKeys("DE");
        assertThat(routes.drag(Set.of("C", "D")).carried()).containsExactly("CD");
        Map<String, Route> onTheEdge = routes.drag(Set.of("C")).at(0, -200);
        assertThat(onTheEdge).containsOnlyKeys("AB", "CD");
        assertThat(onTheEdge.get("AB").crosses(new Box(300, 0, 168, 56))).isFalse();
    }

    @Test
    void anEdgeStraightensWhenTheNodeInItsWayIsDraggedOff() {
        Map<String, Route> changed =
                routes(node(PAIR, "C", 300, 0)).drag(Set.of("C")).at(0, 300);
        assertThat(changed.get("AB").path()).isEqualTo("M168 28C384 28 384 28 600 28");
    }

    @Test
    void aDetourIsKeptUntilANodeComesNearIt() {
        Graph graph = node(PAIR, "C", 300, 16);
        EdgeRoutes routes = routes(graph);
        Route first = routes.of("AB");

        routes.follow(new CanvasLayout(node(graph, "D", 300, 400)));
        assertThat(routes.of("AB")).isSameAs(first);

        routes.follow(new CanvasLayout(node(graph, "D", 300, -50)));
        assertThat(routes.of("AB").crosses(new Box(300, -50, 168, 56))).isFalse();

        routes.follow(new CanvasLayout(PAIR));
        assertThat(routes.of("AB").corners()).isEmpty();
    }

    static LongStream seeds() {
        return LongStream.range(0, 100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void amongNodesThatDoNotTouchEveryEdgeJoinsItsPortsAndCrossesNoNode(long seed) {
        Graph graph = scattered(new Random(seed));
        CanvasLayout layout = new CanvasLayout(graph);
        // One node comes later, so that some routes are kept and some are found again.
        EdgeRoutes routes = routes(graph.withoutNodes(List.of("N0")));
        routes.follow(layout);
        for (GraphEdge edge : graph.edges()) {
            Route route = routes.of(edge.id());
            NodeShape source = layout.shape(edge.from().node());
            NodeShape target = layout.shape(edge.to().node());
            Point from = new Point(source.portX(Side.OUTPUT), source.portY(Side.OUTPUT, 0));
            Point to = new Point(target.portX(Side.INPUT), target.portY(Side.INPUT, 0));

            assertThat(route.path())
                    .startsWith("M" + (int) from.x() + " " + (int) from.y())
                    .endsWith((int) to.x() + " " + (int) to.y());
            assertThat(route.passes(from.moved(2, 0), 1.5))
                    .as("leaves to the right")
                    .isTrue();
            assertThat(route.passes(to.moved(-2, 0), 1.5))
                    .as("arrives from the left")
                    .isTrue();
            assertThat(route.passes(route.countPlace(), 3))
                    .as("has its count on it")
                    .isTrue();
            for (Box node : layout.boxes().values()) {
                assertThat(route.crosses(node.grown(-1)))
                        .as("%s crosses %s", route.path(), node)
                        .isFalse();
                assertThat(route.passes(new Point(node.centerX(), node.centerY()), node.height() / 2 - 1))
                        .isFalse();
            }
        }
    }

    /** Up to thirty nodes of two sizes, at least 16 apart, chained in a random order. */
    private static Graph scattered(Random random) {
        Graph graph = Graph.empty("scattered");
        List<String> ids = new ArrayList<>();
        for (int attempt = 0; attempt < 30; attempt++) {
            String id = "N" + attempt;
            GraphNode node = GraphNode.of(id, random.nextBoolean() ? "FORMULA" : "FILTER");
            Graph more = Nodes.put(graph, node, random.nextInt(1600), random.nextInt(900));
            Box box = new CanvasLayout(more).shape(id).box().grown(16);
            if (new CanvasLayout(graph).boxes().values().stream().noneMatch(box::overlaps)) {
                graph = more;
                ids.add(id);
            }
        }
        Collections.shuffle(ids, random);
        for (int index = 1; index < ids.size(); index++) {
            graph = link(graph, ids.get(index - 1), ids.get(index));
        }
        return graph;
    }

    private static EdgeRoutes routes(Graph graph) {
        EdgeRoutes routes = new EdgeRoutes();
        routes.follow(new CanvasLayout(graph));
        return routes;
    }

    private static Graph node(Graph graph, String id, double x, double y) {
        return Nodes.put(graph, GraphNode.of(id, "FORMULA"), x, y);
    }

    private static Graph link(Graph graph, String from, String to) {
        return graph.withEdge(GraphEdge.of(from + to, new PortRef(from, 0), new PortRef(to, 0)));
    }
}
