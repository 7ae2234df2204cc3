package dev.tenon.plan;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.data.Failures;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A graph with the nodes of its subgraphs put in. For a node {@code C} that calls {@code IN -> STEP -> OUT}:
 *
 * <pre>
 * A -> C -> B      becomes      A -> C/IN -> C/STEP -> C -> B
 * </pre>
 *
 * The calling node takes the place of the output node, so its outputs and their edges are as its own graph has them.
 */
final class Expansion {
    private final Scope own;
    /** The ids of the calls that lead from the outermost caller to the plan's own graph, as in {@code A/B/}. */
    private final String ownPath;

    private final SubgraphFiles files = new SubgraphFiles();
    private final List<GraphNode> nodes = new ArrayList<>();
    private final List<GraphEdge> edges = new ArrayList<>();
    private final List<Scope> scopes = new ArrayList<>();
    private final Map<String, Scope> scopeByNode = new HashMap<>();
    private final Map<String, Declaration> ports = new HashMap<>();
    private final Map<String, Subgraph> subgraphs = new LinkedHashMap<>();
    private final Map<String, Graph> graphByPrefix = new ConcurrentHashMap<>();
    private final Set<String> broken = new HashSet<>();
    private final List<Problem> problems = new ArrayList<>();
    private List<Element> connections = List.of();
    private Graph whole;

    private Expansion(Graph graph, Project project, String ownPath) {
        this.own = new Scope(graph, project, "", "", 0, null);
        this.ownPath = ownPath;
        this.whole = graph;
    }

    /** Of a subgraph whose project has a caller, this expands the outermost caller, so that rows flow in from there. */
    static Expansion of(Graph graph, Project project) {
        try {
            return withCallers(graph, project).orElseGet(() -> alone(graph, project));
        } catch (SubgraphFiles.TooLarge e) {
            Expansion refused = new Expansion(graph, project, "");
            graph.nodes().stream()
                    .filter(node -> SubgraphFiles.isCall(node, project))
                    .forEach(call -> refused.broken.add(call.id()));
            refused.problems.add(Problem.error(graph.root().line(), "", Failures.message(e)));
            return refused;
        }
    }

    private static Expansion alone(Graph graph, Project project) {
        Expansion expansion = new Expansion(graph, project, "");
        for (GraphNode node : graph.nodes()) {
            if (Subgraph.has(Declaration.Role.SUBGRAPH, node)) {
                expansion.expand(expansion.own);
                break;
            }
        }
        return expansion;
    }

    /** Empty if there is no caller, or if it does not get as far as this subgraph. */
    private static Optional<Expansion> withCallers(Graph graph, Project project) {
        String path = "";
        Project.Caller outermost = null;
        for (Optional<Project.Caller> next = project.caller();
                next.isPresent();
                next = next.get().project().caller()) {
            outermost = next.get();
            path = outermost.node() + Subgraph.SEPARATOR + path;
        }
        if (outermost == null) {
            return Optional.empty();
        }
        Expansion expansion = new Expansion(graph, project, path);
        expansion.expand(new Scope(outermost.graph(), outermost.project(), Subgraph.OUTSIDE, "in the caller", 0, null));
        return expansion.scopes.stream().anyMatch(Scope::isOwn) ? Optional.of(expansion) : Optional.empty();
    }

    /** All nodes and edges, under their ids in the plan. */
    Graph graph() {
        return whole;
    }

    /** As {@link #graph()}, with the global elements that the nodes of this scope see. */
    Graph graphFor(Scope scope) {
        if (scopes.isEmpty()) {
            return whole;
        }
        return graphByPrefix.computeIfAbsent(
                scope.prefix(),
                prefix -> whole.withGlobals(Stream.concat(scope.resources().stream(), connections.stream())
                        .toList()));
    }

    Scope scopeOf(String node) {
        return scopeByNode.getOrDefault(node, own);
    }

    /** The scopes other than that of the plan's own graph. */
    List<Scope> otherScopes() {
        return scopes.stream().filter(scope -> !scope.isOwn()).toList();
    }

    /** The ports of a node at an end of a subgraph, where they differ from those that its component declares. */
    Optional<Declaration> portsOf(String node) {
        return Optional.ofNullable(ports.get(node));
    }

    /** By the id of the calling node, for those of the plan's own graph. */
    Map<String, Subgraph> subgraphs() {
        return Collections.unmodifiableMap(subgraphs);
    }

    /** Whether one of {@link #problems} keeps this node from being bound. */
    boolean isBroken(String node) {
        return broken.contains(node);
    }

    List<Problem> problems() {
        return problems;
    }

    Problem located(Problem problem) {
        return scopeOf(problem.node()).located(problem);
    }

    private void expand(Scope outermost) {
        files.count(outermost.graph());
        add(outermost, "", null);
        connections =
                scopes.stream().flatMap(scope -> scope.connections().stream()).toList();
        whole = own.graph().withOnly(nodes, edges);
        whole.faults()
                .forEach(fault -> problems.add(Problem.error(
                        0,
                        "",
                        "with the nodes of subgraphs put in, " + Objects.toString(fault.node(), "an edge") + ": "
                                + fault.message())));
    }

    /**
     * Adds the nodes and edges of one scope, and gives the subgraphs that it calls.
     *
     * @param call the node that calls it, as the plan has that node; null for the outermost graph
     */
    private List<Subgraph> add(Scope scope, String path, @Nullable GraphNode call) {
        scopes.add(scope);
        Graph graph = scope.graph();
        List<Subgraph> called = new ArrayList<>();
        Map<PortRef, PortRef> targets = new HashMap<>();
        Set<String> leftOut = new HashSet<>();
        for (GraphNode node : graph.nodes()) {
            GraphNode planned = scope.planned(node, call == null ? node.phase() : call.phase());
            if (call != null && Subgraph.has(Declaration.Role.SUBGRAPH_OUTPUT, node)) {
                leftOut.add(node.id());
                graph.edgesInto(node.id())
                        .forEach(edge -> targets.put(
                                edge.to(), new PortRef(call.id(), edge.to().port())));
            } else if (call != null && Subgraph.has(Declaration.Role.SUBGRAPH_INPUT, node)) {
                addInputs(node, planned, scope, call);
            } else {
                if (SubgraphFiles.isCall(node, scope.project())) {
                    addCall(node, planned, scope, path, targets).ifPresent(called::add);
                }
                addNode(planned, scope);
            }
        }
        for (GraphEdge edge : graph.edges()) {
            if (!leftOut.contains(edge.from().node())) {
                PortRef from = call == null ? edge.from() : Subgraph.planned(graph, edge.from());
                edges.add(edge.with("id", scope.prefix() + edge.id())
                        .between(scope.port(from), targets.getOrDefault(edge.to(), scope.port(edge.to()))));
            }
        }
        return called;
    }

    private void addNode(GraphNode planned, Scope scope) {
        nodes.add(planned);
        scopeByNode.put(planned.id(), scope);
    }

    /** Adds a node for each port. It has the name of the caller's node that feeds it, as messages and a union's rows name their sources. */
    private void addInputs(GraphNode node, GraphNode planned, Scope scope, GraphNode call) {
        Scope caller = requireNonNull(scope.caller());
        String callId = call.id().substring(caller.prefix().length());
        for (int port : inputPorts(scope.graph(), node)) {
            String id = scope.prefix()
                    + Subgraph.planned(scope.graph(), new PortRef(node.id(), port))
                            .node();
            Optional<GraphNode> source = caller.graph()
                    .edgeInto(new PortRef(callId, port))
                    .flatMap(edge -> caller.graph().node(edge.from().node()));
            addNode(planned.with("id", id).with("guiName", source.orElse(node).label()), scope);
            ports.put(
                    id,
                    withPorts(
                            Declaration.Role.SUBGRAPH_INPUT,
                            node.type(),
                            List.of(Port.required("from the caller")),
                            List.of(Port.required("rows"))));
            if (source.isEmpty()) {
                broken.add(id);
            }
        }
    }

    /** The ports of an input node that have an edge, and port 0 in any case, so that a subgraph under construction has fields. */
    private static Set<Integer> inputPorts(Graph graph, GraphNode input) {
        Set<Integer> ports = new TreeSet<>(Set.of(0));
        graph.edgesOutOf(input.id()).forEach(edge -> ports.add(edge.from().port()));
        return ports;
    }

    /** @param targets gets the place to which each edge into the calling node now leads */
    private Optional<Subgraph> addCall(
            GraphNode node, GraphNode planned, Scope scope, String path, Map<PortRef, PortRef> targets) {
        Subgraph read;
        try {
            read = files.enter(node, scope.project());
        } catch (SettingException e) {
            report(
                    planned,
                    scope,
                    List.of(new Problem(
                            Problem.Kind.ERROR,
                            node.lineOf(e.attribute()),
                            planned.id(),
                            e.attribute(),
                            0,
                            e.getMessage())));
            return Optional.empty();
        }
        String innerPath = path + node.id() + Subgraph.SEPARATOR;
        Scope inner = scopeFor(node, scope, innerPath, read.graph());
        Subgraph subgraph = new Subgraph(read.file(), inner.graph(), add(inner, innerPath, planned));
        files.leave();
        if (scope.isOwn()) {
            subgraphs.put(node.id(), subgraph);
        }
        report(planned, scope, CallCheck.ofCall(node, scope, subgraph, inner));
        report(planned, inner, CallCheck.ofSubgraph(planned.id(), inner));
        if (!inner.isOwn()) {
            report(planned, inner, faultsOf(inner, planned.id()));
        }

        Subgraph.end(inner.graph(), Declaration.Role.SUBGRAPH_INPUT)
                .ifPresent(end -> inputPorts(inner.graph(), end)
                        .forEach(port -> targets.put(
                                new PortRef(node.id(), port),
                                inner.port(Subgraph.planned(inner.graph(), new PortRef(end.id(), port))))));
        ports.put(planned.id(), portsOfCall(subgraph, inner.file()));
        return Optional.of(subgraph);
    }

    private Scope scopeFor(GraphNode call, Scope caller, String path, Graph graph) {
        String file = Catalog.installed().settings(call, caller.project()).text(SubgraphFiles.fileSetting());
        if (path.equals(ownPath)) {
            return new Scope(own.graph(), own.project(), "", file, 0, caller);
        }
        String prefix = path.startsWith(ownPath) ? path.substring(ownPath.length()) : Subgraph.OUTSIDE + path;
        return new Scope(
                graph,
                caller.project().inside(caller.graph(), call, graph),
                prefix,
                file,
                caller.isOwn() ? call.line() : caller.line(),
                caller);
    }

    private void report(GraphNode call, Scope scope, List<Problem> found) {
        for (Problem problem : found) {
            problems.add(scope.located(problem));
            if (problem.stopsRun()) {
                broken.add(call.id());
            }
        }
    }

    private static List<Problem> faultsOf(Scope scope, String callId) {
        return Stream.concat(
                        Stream.concat(scope.graph().faults().stream(), scope.project().faults().stream())
                                .map(fault -> Problem.error(
                                        fault.line(),
                                        fault.node() == null ? callId : scope.prefix() + fault.node(),
                                        fault.message())),
                        IgnoredSettings.ofEdgesAndMetadata(scope.graph()).stream()
                                .map(warning -> Problem.warning(warning.line(), callId, warning.message())))
                .toList();
    }

    /** A subgraph that writes has a use even if none of its outputs is connected. */
    private static Declaration portsOfCall(Subgraph subgraph, String file) {
        boolean writes = subgraph.withNested()
                .flatMap(each -> each.graph().nodes().stream())
                .flatMap(node -> Catalog.installed().find(node.type()).stream())
                .anyMatch(component -> component.declaration().group() == Declaration.Group.WRITE);
        return withPorts(
                Declaration.Role.SUBGRAPH,
                file,
                subgraph.outputs().stream()
                        .map(label -> Port.required("of the output node in " + file))
                        .toList(),
                subgraph.outputs().stream()
                        .map(label -> new Port(label, !writes, false))
                        .toList());
    }

    /** @param name what messages about its ports call the node */
    private static Declaration withPorts(Declaration.Role role, String name, List<Port> inputs, List<Port> outputs) {
        Declaration usual = Catalog.installed().withRole(role);
        return new Declaration(
                name, usual.title(), usual.group(), usual.help(), Map.of(), inputs, outputs, usual.attributes());
    }
}
