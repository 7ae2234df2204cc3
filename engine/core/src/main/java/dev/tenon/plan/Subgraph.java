package dev.tenon.plan;

import dev.tenon.component.Catalog;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The graph that a node calls, as the check read it.
 *
 * @param nested the subgraphs that its own nodes call
 */
public record Subgraph(Path file, Graph graph, List<Subgraph> nested) {
    /** The deepest that subgraphs may be nested. */
    public static final int MAX_DEPTH = 16;

    /** Stands between the id of a calling node and that of a node or edge inside, as in {@code CLEAN/TRIM}. */
    public static final String SEPARATOR = "/";

    /** Starts the ids of the callers' nodes and edges, in the plan of a subgraph that is checked {@linkplain Project#inside inside a caller}. */
    public static final String OUTSIDE = "../";

    /** A label for each input of the calling node: the name of the node that it feeds. */
    public List<String> inputs() {
        return end(graph, Declaration.Role.SUBGRAPH_INPUT)
                .map(node -> labels(graph.edgesOutOf(node.id()), GraphEdge::from, GraphEdge::to))
                .orElse(List.of());
    }

    /** A label for each output of the calling node: the name of the node that feeds it. */
    public List<String> outputs() {
        return end(graph, Declaration.Role.SUBGRAPH_OUTPUT)
                .map(node -> labels(graph.edgesInto(node.id()), GraphEdge::to, GraphEdge::from))
                .orElse(List.of());
    }

    /** This subgraph and those within it, at any depth. */
    public Stream<Subgraph> withNested() {
        return Stream.concat(Stream.of(this), nested.stream().flatMap(Subgraph::withNested));
    }

    /**
     * The output of a plan that has the rows of this output of a graph. They differ only at a subgraph's input node: a plan has
     * a node for each of its ports, so that one input never waits for another.
     */
    public static PortRef planned(Graph graph, PortRef output) {
        return output.port() > 0
                        && graph.node(output.node())
                                .filter(node -> has(Declaration.Role.SUBGRAPH_INPUT, node))
                                .isPresent()
                ? new PortRef(output.node() + "#" + output.port(), 0)
                : output;
    }

    static boolean has(Declaration.Role role, GraphNode node) {
        Optional<Component> component = Catalog.installed().find(node.type());
        return component.isPresent() && component.get().declaration().roles().contains(role);
    }

    static Optional<GraphNode> end(Graph graph, Declaration.Role role) {
        return graph.nodes().stream().filter(node -> has(role, node)).findFirst();
    }

    private List<String> labels(
            List<GraphEdge> edges, Function<GraphEdge, PortRef> near, Function<GraphEdge, PortRef> far) {
        List<String> labels = new ArrayList<>(List.of("rows"));
        for (GraphEdge edge : edges) {
            int port = Math.min(near.apply(edge).port(), Port.LIMIT - 1);
            while (labels.size() <= port) {
                labels.add("rows");
            }
            labels.set(port, label(far.apply(edge), edge));
        }
        return labels;
    }

    /** A port other than a node's first also goes by its own label, as in {@code rejected (Valid)}. */
    private String label(PortRef port, GraphEdge edge) {
        boolean output = port.equals(edge.from());
        GraphNode node = graph.node(port.node()).orElseThrow();
        return Catalog.installed()
                .find(node.type())
                .filter(any -> port.port() > 0)
                .map(Component::declaration)
                .flatMap(declaration -> output ? declaration.output(port.port()) : declaration.input(port.port()))
                .map(own -> own.label() + " (" + node.label() + ")")
                .orElse(node.label());
    }
}
