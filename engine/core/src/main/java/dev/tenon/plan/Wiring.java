package dev.tenon.plan;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Attribute;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/** The nodes that run and the links between them, once disabled nodes are taken out. */
final class Wiring {
    private static final Attribute ENABLED = Attribute.of("enabled", "Enabled", Attribute.Kind.CHOICE, "")
            .byDefault("enabled")
            .choice("enabled", "")
            .choice("always", "")
            .choice("true", "")
            .choice("disabled", "")
            .choice("never", "")
            .choice("false", "")
            .choice("passThrough", "")
            .choice("discard", "")
            .choice("trash", "");
    private static final Attribute PASS_IN = Attribute.of("passThroughInputPort", "", Attribute.Kind.INTEGER, "");
    private static final Attribute PASS_OUT = Attribute.of("passThroughOutputPort", "", Attribute.Kind.INTEGER, "");

    private record Bypass(long input, int output) {}

    private final Graph graph;
    private final List<Problem> problems;
    private final Map<String, GraphNode> active = new LinkedHashMap<>();
    private final Map<String, Bypass> bypasses = new HashMap<>();
    private final Map<String, List<Link>> into = new HashMap<>();
    private final Map<String, List<Link>> outOf = new HashMap<>();

    Wiring(Graph graph, Project project, List<Problem> problems) {
        this.graph = graph;
        this.problems = problems;
        Deque<String> blocking = new ArrayDeque<>();
        for (GraphNode node : graph.nodes()) {
            admit(node, new Settings(node.settings(), Map.of(), project), blocking);
        }
        block(blocking);
        for (GraphNode node : active.values()) {
            graph.edgesOutOf(node.id()).forEach(this::follow);
        }
        into.values()
                .forEach(links ->
                        links.sort(Comparator.comparingInt(link -> link.to().port())));
    }

    /** A value that cannot be read counts as enabled; it is reported when the node is wired. */
    static boolean isEnabled(GraphNode node, Project project) {
        try {
            return Set.of("enabled", "always", "true")
                    .contains(new Settings(node.settings(), Map.of(), project).choice(ENABLED));
        } catch (SettingException reportedLater) {
            return true;
        }
    }

    /** In port order. */
    List<Link> into(String node) {
        return into.getOrDefault(node, List.of());
    }

    List<Link> outOf(String node) {
        return outOf.getOrDefault(node, List.of());
    }

    /** Earlier phases first and each node after its sources. Nodes on or after a cycle come last. */
    List<GraphNode> order() {
        List<GraphNode> nodes = new ArrayList<>(active.values());
        Map<String, Integer> position = new HashMap<>();
        nodes.forEach(node -> position.put(node.id(), position.size()));
        Queue<GraphNode> ready = new PriorityQueue<>(Comparator.comparingInt(GraphNode::phase)
                .thenComparingInt(node -> position.getOrDefault(node.id(), 0)));
        Map<String, Integer> unmet = new LinkedHashMap<>();
        for (GraphNode node : nodes) {
            if (into(node.id()).isEmpty()) {
                ready.add(node);
            } else {
                unmet.put(node.id(), into(node.id()).size());
            }
        }
        List<GraphNode> order = new ArrayList<>();
        for (GraphNode node = ready.poll(); node != null; node = ready.poll()) {
            order.add(node);
            for (Link link : outOf(node.id())) {
                if (unmet.computeIfPresent(link.to().node(), (id, left) -> left == 1 ? null : left - 1) == null) {
                    ready.add(node(link.to().node()));
                }
            }
        }
        if (!unmet.isEmpty()) {
            reportCycle(unmet.keySet());
            unmet.keySet().forEach(id -> order.add(node(id)));
        }
        return order;
    }

    private GraphNode node(String id) {
        return requireNonNull(active.get(id));
    }

    private void admit(GraphNode node, Settings settings, Deque<String> blocking) {
        try {
            switch (settings.choice(ENABLED)) {
                case "disabled", "never", "false", "passThrough" ->
                    bypasses.put(node.id(), new Bypass(settings.number(PASS_IN, 0, 0), (int)
                            settings.number(PASS_OUT, 0, 0)));
                case "discard" -> {}
                case "trash" -> {
                    blocking.add(node.id());
                    if (!graph.edgesInto(node.id()).isEmpty()) {
                        active.put(node.id(), node.with("type", "TRASH"));
                    }
                }
                default -> active.put(node.id(), node);
            }
        } catch (SettingException e) {
            problems.add(Problem.error(node.lineOf(e.attribute()), node.id(), e.getMessage()));
        }
    }

    private void block(Deque<String> blocking) {
        for (String id = blocking.poll(); id != null; id = blocking.poll()) {
            for (GraphEdge edge : graph.edgesOutOf(id)) {
                String next = edge.to().node();
                if (active.remove(next) != null || bypasses.remove(next) != null) {
                    blocking.add(next);
                }
            }
        }
    }

    private void follow(GraphEdge first) {
        List<GraphEdge> path = new ArrayList<>(List.of(first));
        GraphEdge last = first;
        while (!active.containsKey(last.to().node())) {
            Bypass bypass = bypasses.get(last.to().node());
            if (bypass == null || bypass.input != last.to().port()) {
                return;
            }
            last = graph.edgeOutOf(new PortRef(last.to().node(), bypass.output)).orElse(null);
            if (last == null) {
                return;
            }
            path.add(last);
        }
        Link link = new Link(first.from(), last.to(), List.copyOf(path));
        GraphNode source = node(link.from().node());
        GraphNode target = node(link.to().node());
        if (target.phase() < source.phase()) {
            problems.add(Problem.error(
                    first.line(),
                    target.id(),
                    "edge " + first.id() + " leads from phase " + source.phase() + " back to phase " + target.phase()));
        }
        outOf.computeIfAbsent(source.id(), id -> new ArrayList<>()).add(link);
        into.computeIfAbsent(target.id(), id -> new ArrayList<>()).add(link);
    }

    private void reportCycle(Set<String> unordered) {
        Set<String> walked = new LinkedHashSet<>();
        String at = unordered.iterator().next();
        while (walked.add(at)) {
            at = into(at).stream()
                    .map(link -> link.from().node())
                    .filter(unordered::contains)
                    .findFirst()
                    .orElseThrow();
        }
        List<String> cycle = new ArrayList<>(walked);
        cycle = cycle.subList(cycle.indexOf(at), cycle.size());
        Collections.reverse(cycle);
        problems.add(Problem.error(
                node(at).line(), at, "the edges form a cycle: " + at + " -> " + String.join(" -> ", cycle)));
    }
}
