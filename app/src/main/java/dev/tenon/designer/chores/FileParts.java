package dev.tenon.designer.chores;

import dev.tenon.component.Attribute;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Lets the outputs of one node become the parts of one file, such as the sheets of a workbook. */
final class FileParts {
    /** What a sheet's name can hold, with room for a number. */
    private static final int LONGEST_NAME = 28;

    private FileParts() {}

    /** The file that a writer of the same kind has for another output of the same node, if such files have parts. */
    static Optional<String> fileOfNeighbour(Graph graph, GraphNode writer, Attribute file) {
        return source(graph, writer).stream()
                .flatMap(output ->
                        graph.edges().stream().filter(edge -> edge.from().node().equals(output.node())))
                .flatMap(edge -> graph.node(edge.to().node()).stream())
                .filter(other -> other.type().equals(writer.type()) && other.phase() == writer.phase())
                .map(other -> other.setting(file.name()))
                .filter(name -> !name.isBlank())
                .findFirst();
    }

    /** Names the writer's part after the output that feeds it, unless it has a name. No other part of its file has that one. */
    static Graph named(Graph graph, String id, Attribute file) {
        GraphNode writer = graph.node(id).orElse(null);
        PortRef output = writer == null ? null : source(graph, writer).orElse(null);
        if (writer == null || output == null) {
            return graph;
        }
        Attribute part = Nodes.attribute(writer, Attribute.Trait.NAMES_PART).orElseThrow();
        String stem = title(graph, output);
        String name = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> number == 1 ? stem : stem + " " + number)
                .filter(free -> graph.nodes().stream()
                        .noneMatch(other -> other.setting(file.name()).equals(writer.setting(file.name()))
                                && other.setting(part.name()).equalsIgnoreCase(free)))
                .findFirst()
                .orElseThrow();
        return writer.setting(part.name()).isBlank() ? Nodes.set(graph, id, part, name) : graph;
    }

    /** The output that feeds a writer of parts, if its node has outputs of several meanings. */
    private static Optional<PortRef> source(Graph graph, GraphNode writer) {
        return graph.edgeInto(new PortRef(writer.id(), 0))
                .map(GraphEdge::from)
                .filter(output ->
                        Nodes.attribute(writer, Attribute.Trait.NAMES_PART).isPresent()
                                && graph.node(output.node())
                                        .flatMap(Nodes::declaration)
                                        .filter(source -> source.outputs().size() > 1
                                                && source.output(output.port()).isPresent())
                                        .isPresent());
    }

    /** The output's label. If that ends with the label of an input, as "only in left" does, it names that input's node instead. */
    private static String title(Graph graph, PortRef output) {
        Declaration source =
                graph.node(output.node()).flatMap(Nodes::declaration).orElseThrow();
        String label = source.output(output.port()).orElseThrow().label();
        Integer input = source.inputByOutput().get(output.port());
        String side = input == null ? "" : source.input(input).map(Port::label).orElse("");
        if (input != null && label.endsWith(" " + side)) {
            label = label.substring(0, label.length() - side.length())
                    + Nodes.inputName(graph, new PortRef(output.node(), input));
        }
        String plain = label.replaceAll("[^\\p{L}\\p{N}._-]+", " ");
        return plain.substring(0, 1).toUpperCase(Locale.ROOT)
                + plain.substring(1, Math.min(plain.length(), LONGEST_NAME)).stripTrailing();
    }
}
