package dev.tenon.plan;

import dev.tenon.component.Declaration;
import dev.tenon.data.Names;
import dev.tenon.data.TenonException;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks that a subgraph can be called, and that a node calls it rightly. */
final class CallCheck {
    private CallCheck() {}

    /** What is wrong with the calling node's edges and arguments. The problems have the lines of the caller's file. */
    static List<Problem> ofCall(GraphNode call, Scope caller, Subgraph subgraph, Scope inner) {
        String id = caller.prefix() + call.id();
        List<Problem> problems = new ArrayList<>();
        List<String> inputs = subgraph.inputs();
        for (int port = 0; port < inputs.size(); port++) {
            if (caller.graph().edgeInto(new PortRef(call.id(), port)).isEmpty()) {
                problems.add(Problem.error(
                        call.line(), id, "input " + port + " (" + inputs.get(port) + ") is not connected"));
                break;
            }
        }
        for (GraphEdge edge : caller.graph().edgesInto(call.id())) {
            if (edge.to().port() >= inputs.size()) {
                problems.add(Problem.error(
                        edge.line(),
                        id,
                        "edge " + edge.id() + " leads to input " + edge.to().port() + ", which " + inner.file()
                                + " does not have"));
            }
        }
        Set<String> own = Project.definitionsIn(subgraph.graph()).stream()
                .map(definition -> definition.setting("name"))
                .collect(Collectors.toCollection(TreeSet::new));
        Map<String, String> arguments = Project.argumentsOf(call);
        arguments.forEach((name, value) -> argumentFault(name, value, own, caller, inner)
                .ifPresent(fault -> problems.add(atArgument(Problem.Kind.ERROR, call, id, name, fault))));
        for (String name : own) {
            String reference = "${" + name + "}";
            if (caller.project().isSetByUser(name)
                    && !arguments.containsKey(name)
                    && !Objects.equals(
                            caller.project().parameters().get(name),
                            inner.project().parameters().get(name))) {
                problems.add(atArgument(
                        Problem.Kind.WARNING,
                        call,
                        id,
                        name,
                        "the parameter " + name + " is set for the job, but " + inner.file()
                                + " keeps its own value; to pass it on, set this to " + reference));
            }
        }
        return problems;
    }

    /** What is wrong with the subgraph as a whole. The problems have the lines of its file. */
    static List<Problem> ofSubgraph(String callId, Scope inner) {
        Graph graph = inner.graph();
        List<Problem> problems = new ArrayList<>();
        for (Declaration.Role role : List.of(Declaration.Role.SUBGRAPH_INPUT, Declaration.Role.SUBGRAPH_OUTPUT)) {
            List<GraphNode> ends = graph.nodes().stream()
                    .filter(node -> Subgraph.has(role, node))
                    .toList();
            for (GraphNode end : ends) {
                if (!end.equals(ends.get(0))) {
                    problems.add(at(
                            end,
                            inner,
                            "a subgraph has only one " + end.type() + "; use a further port of "
                                    + ends.get(0).id()));
                } else if (!Wiring.isEnabled(end, inner.project())) {
                    problems.add(at(end, inner, "the ends of a subgraph cannot be disabled"));
                }
            }
        }
        Subgraph.end(graph, Declaration.Role.SUBGRAPH_INPUT)
                .filter(end -> !graph.edgesInto(end.id()).isEmpty())
                .ifPresent(
                        end -> problems.add(at(end, inner, "an edge leads to it, but its rows come from the caller")));
        Subgraph.end(graph, Declaration.Role.SUBGRAPH_INPUT).ifPresent(end -> {
            int ports = graph.edgesOutOf(end.id()).stream()
                    .mapToInt(edge -> edge.from().port() + 1)
                    .max()
                    .orElse(0);
            IntStream.range(1, ports)
                    .filter(port -> graph.edgeOutOf(new PortRef(end.id(), port)).isEmpty())
                    .findFirst()
                    .ifPresent(port -> problems.add(at(end, inner, "output " + port + " is not connected")));
        });
        Subgraph.end(graph, Declaration.Role.SUBGRAPH_OUTPUT).ifPresent(end -> {
            if (!graph.edgesOutOf(end.id()).isEmpty()) {
                problems.add(at(end, inner, "an edge starts at it, but its rows go to the caller"));
            }
            int ports = graph.edgesInto(end.id()).stream()
                    .mapToInt(edge -> edge.to().port() + 1)
                    .max()
                    .orElse(1);
            IntStream.range(0, ports)
                    .filter(port -> graph.edgeInto(new PortRef(end.id(), port)).isEmpty())
                    .findFirst()
                    .ifPresent(port -> problems.add(at(end, inner, "input " + port + " is not connected")));
        });
        graph.nodes().stream()
                .filter(node -> node.phase() != graph.nodes().get(0).phase())
                .findFirst()
                .ifPresent(
                        node -> problems.add(
                                at(
                                        node,
                                        inner,
                                        "a subgraph runs in the phase of the node that calls it, so all its nodes must be in one phase")));
        // A run has one dictionary, in which the entries of two graphs could not be told apart.
        graph.globals("Dictionary").stream()
                .flatMap(dictionary -> dictionary.children("Entry").stream())
                .findFirst()
                .ifPresent(entry -> problems.add(Problem.error(
                        entry.line(),
                        inner.isOwn() ? "" : callId,
                        "a subgraph cannot have a dictionary; use parameters")));
        return problems;
    }

    private static Optional<String> argumentFault(
            String name, String value, Set<String> own, Scope caller, Scope inner) {
        if (!own.contains(name)) {
            return Optional.of(inner.file() + " has no parameter " + name + Names.didYouMean(name, own));
        }
        try {
            caller.project().expand(value);
            return Optional.empty();
        } catch (TenonException e) {
            return Optional.of(e.getMessage());
        }
    }

    private static Problem atArgument(Problem.Kind kind, GraphNode call, String id, String name, String message) {
        String setting = Project.ARGUMENT + name;
        return new Problem(kind, call.lineOf(setting), id, setting, 0, setting + ": " + message);
    }

    private static Problem at(GraphNode node, Scope scope, String message) {
        return Problem.error(node.line(), scope.prefix() + node.id(), message);
    }
}
