package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.plan.Problem;
import dev.tenon.plan.Subgraph;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** How the designer names and offers subgraphs, and where on the canvas the nodes of other files belong. */
public final class Subgraphs {
    public static final String ENDING = ".sgrf";

    /** In place of a setting, marks a problem of another file, whose ports and names are not those of the node that shows it. */
    static final String ELSEWHERE = "/";

    /** The labels of the ports that a subgraph gives to the node that calls it. */
    public record Ports(List<String> inputs, List<String> outputs) {}

    private Subgraphs() {}

    public static boolean isCall(GraphNode node) {
        return Nodes.has(Declaration.Role.SUBGRAPH, node);
    }

    /** The setting by which a node names its subgraph. */
    public static Attribute fileSetting() {
        return Catalog.installed()
                .withRole(Declaration.Role.SUBGRAPH)
                .dataFile()
                .orElseThrow();
    }

    /** A component for the palette and the finder, whose new nodes call this file. */
    public static Declaration declaration(Path file, Path projectFolder) {
        Declaration any = Catalog.installed().withRole(Declaration.Role.SUBGRAPH);
        String path = FilePaths.written(file, projectFolder);
        return Declaration.of(
                        any.type(),
                        String.valueOf(file.getFileName()).replace(ENDING, ""),
                        any.group(),
                        "The subgraph " + path)
                .inputs(any.inputs().toArray(Port[]::new))
                .outputs(any.outputs().toArray(Port[]::new))
                .attributes(fileSetting().byDefault(path).decidesRows())
                .words("subgraph", path)
                .build();
    }

    /**
     * The node of a graph that stands for a node of its plan: itself, the node that calls the subgraph which has it, or for a
     * caller's node the input through which its rows come. The id itself if there is none.
     */
    public static String owner(Graph graph, String planned) {
        if (planned.isEmpty() || graph.node(planned).isPresent()) {
            return planned;
        }
        return graph.nodes().stream()
                .filter(node -> isCall(node)
                        ? planned.startsWith(node.id() + Subgraph.SEPARATOR)
                        : Nodes.has(Declaration.Role.SUBGRAPH_INPUT, node)
                                && (planned.startsWith(Subgraph.OUTSIDE) || planned.startsWith(node.id() + "#")))
                .map(GraphNode::id)
                .findFirst()
                .orElse(planned);
    }

    /**
     * Moves each problem of another file to the {@link #owner} of its node. Of a caller's problems, only the errors that keep rows
     * from the subgraph are kept.
     */
    public static List<Problem> onOwnNodes(Plan plan, List<Problem> problems) {
        Set<String> feeding = feeding(plan);
        List<Problem> moved = new ArrayList<>();
        for (Problem problem : problems) {
            String owner = owner(plan.graph(), problem.node());
            boolean outside = problem.node().startsWith(Subgraph.OUTSIDE);
            if (owner.equals(problem.node()) && !outside) {
                moved.add(problem);
            } else if (!outside || (problem.stopsRun() && feeding.contains(problem.node()))) {
                moved.add(new Problem(
                        problem.kind(),
                        problem.line(),
                        owner,
                        ELSEWHERE,
                        0,
                        problem.node().replace(Subgraph.OUTSIDE, "") + ": " + problem.message()));
            }
        }
        return moved;
    }

    /** The ids of a subgraph's calling node and of all nodes upstream of the subgraph's own. */
    private static Set<String> feeding(Plan plan) {
        Set<String> ids = new HashSet<>();
        List<PlannedNode> nodes = plan.nodes();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            PlannedNode node = nodes.get(i);
            if (!node.id().startsWith(Subgraph.OUTSIDE) || ids.contains(node.id())) {
                node.inputs().forEach(link -> ids.add(link.from().node()));
            }
        }
        Deque<String> path = new ArrayDeque<>();
        for (Optional<Project.Caller> next = plan.project().caller();
                next.isPresent();
                next = next.get().project().caller()) {
            path.addFirst(next.get().node());
        }
        ids.add(Subgraph.OUTSIDE + String.join(Subgraph.SEPARATOR, path));
        return ids;
    }

    /** A number that changes with whatever a caller can see of a graph: all but its layout and its notes. */
    public static long fingerprint(Graph graph) {
        List<String> names = graph.nodes().stream()
                .map(node -> node.id() + " " + node.label())
                .toList();
        List<String> edges = graph.edges().stream().map(GraphEdge::id).toList();
        List<Element> metadata = graph.globals("Metadata");
        return NodeSignatures.hash(new TreeMap<>(NodeSignatures.of(graph)) + " " + names + edges + metadata
                + graph.faults().size());
    }
}
