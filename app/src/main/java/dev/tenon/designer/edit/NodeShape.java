package dev.tenon.designer.edit;

import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Relation;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a node is drawn and which ports it shows. */
public record NodeShape(Box box, List<Slot> inputs, List<Slot> outputs) {
    public static final double HEADER = 56;
    public static final double ROW = 22;
    private static final double NARROW = 168;
    private static final double WIDE = 200;

    /** @param spare an unused port that stands for any number of further ones */
    public record Slot(int number, String label, boolean connected, boolean spare) {}

    static NodeShape of(Graph graph, GraphNode node, double x, double y) {
        Set<Integer> usedIn = new HashSet<>();
        Set<Integer> usedOut = new HashSet<>();
        graph.edgesInto(node.id()).forEach(edge -> usedIn.add(edge.to().port()));
        graph.edgesOutOf(node.id()).forEach(edge -> usedOut.add(edge.from().port()));
        if (Subgraphs.isCall(node)) {
            // Until a check has read the subgraph, it is taken to have one port on each side.
            return of(graph, node, new Subgraphs.Ports(List.of("rows"), List.of("rows")), x, y);
        }
        Declaration declaration = Nodes.declaration(node).orElse(null);
        List<Slot> inputs = slots(
                usedIn,
                Nodes.isIn(Declaration.Group.WRITE, node) ? 1 : Port.LIMIT,
                declaration == null ? port -> Optional.empty() : declaration::input);
        List<Slot> outputs = declaration == null
                ? slots(usedOut, Port.LIMIT, port -> Optional.empty())
                : slots(usedOut, outputsOffered(declaration, node, usedIn.size()), declaration::output);
        return at(x, y, inputs, outputs);
    }

    /** A node that calls a subgraph has that graph's ports. */
    static NodeShape of(Graph graph, GraphNode node, Subgraphs.Ports ports, double x, double y) {
        return at(
                x,
                y,
                slots(graph.edgesInto(node.id()).stream().map(GraphEdge::to), ports.inputs()),
                slots(graph.edgesOutOf(node.id()).stream().map(GraphEdge::from), ports.outputs()));
    }

    private static List<Slot> slots(Stream<PortRef> used, List<String> labels) {
        return slots(
                used.map(PortRef::port).collect(Collectors.toSet()),
                labels.size(),
                number -> number < labels.size() ? Optional.of(Port.required(labels.get(number))) : Optional.empty());
    }

    private static NodeShape at(double x, double y, List<Slot> inputs, List<Slot> outputs) {
        int rows = Math.max(inputs.size(), outputs.size());
        Box box = rows > 1 ? new Box(x, y, WIDE, HEADER + rows * ROW + 8) : new Box(x, y, NARROW, HEADER);
        return new NodeShape(box, inputs, outputs);
    }

    /** How many outputs to draw. A reader's bad rows and a lookup's unused rows get one only if rows can come out of it. */
    private static int outputsOffered(Declaration declaration, GraphNode node, int inputs) {
        return switch (declaration.group()) {
            case READ -> firstClosedOutput(declaration, node);
            case JOIN -> declaration.output(2).filter(Port::repeats).isPresent() ? Math.max(2, inputs + 1) : Port.LIMIT;
            case ROUTE -> Port.LIMIT;
            default -> declaration.outputs().size() > 1 || Nodes.mentionsOutput(node, 1) ? Port.LIMIT : 1;
        };
    }

    /** The first output that only another value of some setting would open; else the number of declared outputs. */
    private static int firstClosedOutput(Declaration declaration, GraphNode node) {
        return declaration.attributes().stream()
                .flatMap(attribute -> attribute.relations(Relation.OpensOutput.class).stream()
                        .filter(opens -> !opens.value().equalsIgnoreCase(RowSettings.valueOf(node, attribute))))
                .mapToInt(Relation.OpensOutput::output)
                .min()
                .orElse(declaration.outputs().size());
    }

    private static List<Slot> slots(Set<Integer> used, int offered, IntFunction<Optional<Port>> declared) {
        int highest = used.stream().mapToInt(Integer::intValue).max().orElse(-1);
        List<Slot> slots = new ArrayList<>();
        for (int number = 0; number <= highest || number < offered; number++) {
            Port port = declared.apply(number).orElse(null);
            boolean beyond = number > highest;
            if (port == null && beyond) {
                break;
            }
            if (port == null) {
                if (used.contains(number)) {
                    slots.add(new Slot(number, "port " + number, true, false));
                }
            } else if (beyond && port.repeats() && (offered == Port.LIMIT || port.required())) {
                boolean spare = !port.required() && number > 0;
                String label = spare ? "+ " + port.label().replaceFirst(" \\d+$", "") : port.label();
                slots.add(new Slot(number, label, false, spare));
                break;
            } else {
                slots.add(new Slot(number, port.label(), used.contains(number), false));
            }
        }
        return slots;
    }

    public List<Slot> slots(Side side) {
        return side == Side.INPUT ? inputs : outputs;
    }

    /** Whether the ports stand in labelled rows below the name. */
    public boolean isLabelled() {
        return Math.max(inputs.size(), outputs.size()) > 1;
    }

    public double portX(Side side) {
        return side == Side.INPUT ? box.x() : box.right();
    }

    public double portY(Side side, int number) {
        List<Slot> slots = slots(side);
        int row = 0;
        while (row < slots.size() - 1 && slots.get(row).number() != number) {
            row++;
        }
        return box.y() + (isLabelled() ? HEADER + ROW * row + ROW / 2 + 3 : HEADER / 2);
    }

    public Optional<Slot> firstFree(Side side) {
        return slots(side).stream().filter(slot -> !slot.connected()).findFirst();
    }

    public Optional<Slot> freeOrFirst(Side side) {
        return firstFree(side).or(() -> slots(side).stream().findFirst());
    }

    public NodeShape moved(double dx, double dy) {
        return new NodeShape(box.moved(dx, dy), inputs, outputs);
    }
}
