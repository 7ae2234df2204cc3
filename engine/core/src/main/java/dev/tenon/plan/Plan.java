package dev.tenon.plan;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.component.Binding;
import dev.tenon.data.Schema;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphFault;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A graph after the check. The designer, the command line and every engine work from it, so they agree on each schema.
 * Making one runs no transform, starts no program and contacts no server. It never changes, and threads may share it.
 */
public final class Plan {
    /** The most nodes in one graph. */
    public static final int MAX_NODES = 10_000;

    private final Graph graph;
    private final Project project;
    private final Expansion expansion;
    private final Secrets secrets;
    private final Predicate<GraphNode> started;
    private final boolean preview;
    private final Map<String, PlannedNode> nodes = new LinkedHashMap<>();
    private final Map<Integer, Stages> stagesByPhase = new ConcurrentHashMap<>();
    private final FileTraffic files;

    /** The plan that this one was made of by {@link #assuming}, if any. */
    private final @Nullable Plan beforeAssuming;

    private final List<Problem> problems = new ArrayList<>();

    private Plan(
            Graph graph,
            Project project,
            Expansion expansion,
            Predicate<GraphNode> started,
            boolean preview,
            Map<String, PlannedNode> earlier,
            @Nullable Plan beforeAssuming) {
        this.beforeAssuming = beforeAssuming;
        this.preview = preview;
        this.graph = graph;
        this.project = project;
        this.expansion = expansion;
        this.secrets = new Secrets(graph, project, expansion.otherScopes());
        this.started = started;
        this.files = new FileTraffic(graph, project);
        for (List<GraphFault> faults : List.of(graph.faults(), project.faults())) {
            faults.forEach(fault ->
                    problems.add(Problem.error(fault.line(), requireNonNullElse(fault.node(), ""), fault.message())));
        }
        if (graph.nodes().size() > MAX_NODES) {
            problems.add(Problem.error(
                    graph.root().line(),
                    "",
                    "the graph has " + graph.nodes().size() + " nodes; the limit is " + MAX_NODES));
            return;
        }
        for (Problem problem : expansion.problems()) {
            problems.add(new Problem(
                    problem.kind(),
                    problem.line(),
                    problem.node(),
                    problem.attribute(),
                    0,
                    secrets.mask(problem.message())));
        }
        List<Problem> betweenNodes = new ArrayList<>();
        Wiring wiring = new Wiring(expansion.graph(), project, betweenNodes);
        for (GraphNode node : wiring.order()) {
            PlannedNode known = earlier.get(node.id());
            add(
                    known != null && known.state() == PlannedNode.State.READY
                            ? known
                            : new NodeBinder(this, node, wiring).plan());
        }
        betweenNodes.addAll(files.problems());
        for (Problem problem : betweenNodes) {
            problems.add(expansion.located(problem));
        }
        problems.addAll(IgnoredSettings.ofEdgesAndMetadata(graph));

        problems.sort(Comparator.comparingInt(Problem::line));
    }

    public static Plan of(Graph graph, Project project) {
        return new Plan(graph, project, Expansion.of(graph, project), node -> false, false, Map.of(), null);
    }

    /** As {@link #of(Graph, Project)}, with a warning for each of these parameters, which a user set, that the graph never uses. */
    public static Plan of(Graph graph, Project project, Set<String> setByUser) {
        Plan plan = of(graph, project);
        plan.problems.addAll(0, UnusedParameters.of(setByUser, plan));
        return plan;
    }

    /**
     * Reads and checks a graph file.
     *
     * @param parameters values that win over the file's
     * @throws TenonException if the file cannot be read as a graph
     */
    public static Plan load(Path graphFile, Map<String, String> parameters) {
        Graph graph = GraphReader.read(graphFile);
        return of(graph, Project.of(graph, graphFile, null, parameters));
    }

    /** The plan as this phase starts: its deferred nodes are bound, which may contact servers. */
    public Plan starting(int phase) {
        return starting(node -> node.phase() <= phase, false);
    }

    /** The plan as a preview starts these nodes. */
    public Plan previewing(Predicate<GraphNode> chosen) {
        return starting(chosen, true);
    }

    /**
     * The plan once nodes have {@linkplain Binding#findsFields found their fields}. The nodes that waited for them are bound.
     *
     * @param found the names by the node's id
     */
    public Plan knowing(Map<String, List<String>> found) {
        return withOutputs(
                node -> Optional.ofNullable(found.get(node.id()))
                        .map(node.bound().foundOutput().orElseThrow()),
                null);
    }

    /**
     * The plan if nodes were to find these fields, so that an editor can check what follows them. To run it, take {@link
     * #withoutAssumptions}, since the data may have changed.
     *
     * @param outputs by the node's id
     */
    public Plan assuming(Map<String, Schema> outputs) {
        Plan next = withOutputs(node -> Optional.ofNullable(outputs.get(node.id())), withoutAssumptions());
        return next.equals(this) ? this : next.assuming(outputs);
    }

    /** The plan with these nodes, which must be ready, in place of those with the same ids. */
    public Plan replacing(List<PlannedNode> standIns) {
        Map<String, PlannedNode> known = new HashMap<>(nodes);
        standIns.forEach(node -> known.put(node.id(), node));
        return new Plan(graph, project, expansion, started, preview, known, null);
    }

    /**
     * A plan of a graph with one edge, whose source is no component but this binding.
     *
     * @param source gives rows on output 0
     */
    public static Plan fedBy(Binding source, GraphNode target, Path folder) {
        GraphNode node = GraphNode.of("ROWS", "ROWS");
        GraphEdge edge = GraphEdge.of("rows", new PortRef(node.id(), 0), new PortRef(target.id(), 0));
        Graph graph = Graph.empty("rows").withNode(node).withNode(target).withEdge(edge);
        PlannedNode planned = new PlannedNode(
                node,
                null,
                PlannedNode.State.READY,
                List.of(),
                List.of(new Link(edge.from(), edge.to(), List.of(edge))),
                source,
                source.outputs(),
                Map.of(),
                List.of(),
                List.of(),
                0,
                false,
                false);
        Project project = Project.of(graph, null, folder, Map.of());
        return new Plan(
                graph, project, Expansion.of(graph, project), any -> false, false, Map.of(node.id(), planned), null);
    }

    public Plan withoutAssumptions() {
        return requireNonNullElse(beforeAssuming, this);
    }

    private Plan withOutputs(Function<PlannedNode, Optional<Schema>> outputs, @Nullable Plan unassumed) {
        Map<String, PlannedNode> known = new HashMap<>();
        for (PlannedNode node : nodes.values()) {
            if (node.findsFields() && node.awaitsFields()) {
                outputs.apply(node).ifPresent(schema -> known.put(node.id(), node.withOutput(schema)));
            }
        }
        if (known.isEmpty()) {
            return this;
        }
        nodes.forEach(known::putIfAbsent);
        return new Plan(graph, project, expansion, started, preview, known, unassumed);
    }

    private Plan starting(Predicate<GraphNode> chosen, boolean forPreview) {
        boolean settled = nodes.values().stream()
                .noneMatch(node -> node.state() == PlannedNode.State.DEFERRED && chosen.test(node.node()));
        return settled ? this : new Plan(graph, project, expansion, chosen, forPreview, nodes, null);
    }

    /** The graph as it was given. {@link #nodes} also has the nodes of its subgraphs. */
    public Graph graph() {
        return graph;
    }

    /** The subgraphs that could be read, by the id of the enabled node of {@link #graph} that calls each. */
    public Map<String, Subgraph> subgraphs() {
        return expansion.subgraphs();
    }

    /** Every edge of the graph and of its subgraphs, under the id that counts use. */
    public List<GraphEdge> edges() {
        return expansion.graph().edges();
    }

    /** {@code FILE:LINE} of a node, and for one in a subgraph that file and its line too. Only the file if there is no such node. */
    public String placeOf(String node, String file) {
        Scope scope = expansion.scopeOf(node);
        return file
                + expansion
                        .graph()
                        .node(node)
                        .map(found ->
                                ":" + (scope.isOwn() ? "" : scope.line() + ": " + scope.file() + ":") + found.line())
                        .orElse("");
    }

    Expansion expansion() {
        return expansion;
    }

    public Project project() {
        return project;
    }

    public Secrets secrets() {
        return secrets;
    }

    /** In file order. */
    public List<Problem> problems() {
        return Collections.unmodifiableList(problems);
    }

    public boolean isRunnable() {
        return problems.stream().noneMatch(Problem::stopsRun);
    }

    /** The enabled nodes, earlier phases first and each after its sources. */
    public List<PlannedNode> nodes() {
        return List.copyOf(nodes.values());
    }

    /** Empty for a node that is disabled. */
    public Optional<PlannedNode> node(String id) {
        return Optional.ofNullable(nodes.get(id));
    }

    /** The phase numbers in rising order. */
    public List<Integer> phases() {
        return nodes.values().stream()
                .map(node -> node.node().phase())
                .distinct()
                .sorted()
                .toList();
    }

    /** The schema on an output, connected or not, if it is known. */
    public Optional<Schema> output(PortRef port) {
        PortRef planned = project.caller().isPresent() ? Subgraph.planned(graph, port) : port;
        return node(planned.node()).map(node -> node.outputSchemas().get(planned.port()));
    }

    /** The schema on a connected input, if it is known. */
    public Optional<Schema> input(PortRef port) {
        return node(port.node()).stream()
                .flatMap(node -> node.inputs().stream())
                .filter(link -> link.to().equals(port))
                .findFirst()
                .flatMap(link -> output(link.from()));
    }

    /** The output whose rows travel on this edge; it lies further up if the edge starts at a disabled node. */
    public Optional<PortRef> sourceOf(String edgeId) {
        return nodes.values().stream()
                .flatMap(node -> node.outputs().stream())
                .filter(link -> link.edges().stream().anyMatch(edge -> edge.id().equals(edgeId)))
                .findFirst()
                .map(Link::from);
    }

    /** Whether the link's rows wait for a later phase. */
    public boolean crossesPhases(Link link) {
        return node(link.from().node()).orElseThrow().node().phase()
                < node(link.to().node()).orElseThrow().node().phase();
    }

    public Stages stages(int phase) {
        return stagesByPhase.computeIfAbsent(
                phase,
                first -> new Stages(nodes.values().stream()
                        .filter(node -> node.node().phase() == phase)
                        .toList()));
    }

    /** Whether the link's rows wait for a later phase, or for a later stage of their own. */
    public boolean holdsBack(Link link) {
        return stages(node(link.from().node()).orElseThrow().node().phase()).separates(link);
    }

    /** The most that running the graph touches: only local files, also servers, or also programs. */
    public Binding.Reach reach() {
        return reachOf(nodes.values());
    }

    /** As {@link #reach}, for these nodes. A deferred node counts as touching a server. */
    public static Binding.Reach reachOf(Collection<PlannedNode> nodes) {
        return nodes.stream()
                .map(node -> node.binding() != null
                        ? node.bound().reach()
                        : node.state() == PlannedNode.State.DEFERRED ? Binding.Reach.SERVER : Binding.Reach.LOCAL)
                .max(Comparator.naturalOrder())
                .orElse(Binding.Reach.LOCAL);
    }

    boolean isPreview() {
        return preview;
    }

    boolean hasStarted(GraphNode node) {
        return started.test(node);
    }

    /** The path may be a glob. A writer that is itself deferred has not named its file, so it may write any. */
    boolean mayWriteBefore(int phase, Path path) {
        return files.isWrittenBefore(phase, path)
                || nodes.values().stream()
                        .anyMatch(node -> node.node().phase() < phase && node.state() == PlannedNode.State.DEFERRED);
    }

    private void add(PlannedNode planned) {
        GraphNode node = planned.node();
        nodes.put(node.id(), planned);
        problems.addAll(planned.problems());
        files.add(planned);
    }
}
