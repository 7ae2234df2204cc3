package dev.tenon.plan;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.data.FileIdentity;
import dev.tenon.data.TenonException;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphFormatException;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the subgraphs that nodes call, each file once, and refuses calls that would never end or grow too large. */
final class SubgraphFiles {
    /** The most elements of any kind in all subgraphs together, counted once for each use. */
    private static final int MAX_ELEMENTS = 1_000_000;

    private final Map<Path, Graph> graphs = new HashMap<>();
    private final Deque<Path> open = new ArrayDeque<>();
    private int nodes;
    private long elements;

    /** The limit on size is passed. It ends the whole expansion, since every further call would pass it too. */
    static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooLarge(String limit) {
            super("with its subgraphs, the graph has more than the limit of " + limit);
        }
    }

    static Attribute fileSetting() {
        return Catalog.installed()
                .withRole(Declaration.Role.SUBGRAPH)
                .dataFile()
                .orElseThrow();
    }

    /** Whether the node is a call that takes part in the run. */
    static boolean isCall(GraphNode node, Project project) {
        return Subgraph.has(Declaration.Role.SUBGRAPH, node) && Wiring.isEnabled(node, project);
    }

    void count(Graph graph) {
        nodes += graph.nodes().size();
        elements += size(graph.root());
        if (nodes > Plan.MAX_NODES) {
            throw new TooLarge(Plan.MAX_NODES + " nodes");
        }
        if (elements > MAX_ELEMENTS) {
            throw new TooLarge(MAX_ELEMENTS + " XML elements");
        }
    }

    /**
     * The node's subgraph, without those nested in it. Call {@link #leave} once they are read.
     *
     * @throws SettingException if it cannot be used
     */
    Subgraph enter(GraphNode call, Project project) {
        Attribute setting = fileSetting();
        Settings settings = Catalog.installed().settings(call, project);
        settings.validate(setting);
        Path file = SettingException.about(setting, () -> settings.path(setting));
        Path real = FileIdentity.realName(file);
        if (open.contains(real)) {
            throw new SettingException(
                    setting,
                    "a subgraph cannot call itself: "
                            + Stream.concat(open.stream().dropWhile(other -> !other.equals(real)), Stream.of(real))
                                    .map(each -> String.valueOf(each.getFileName()))
                                    .collect(Collectors.joining(" -> ")));
        }
        if (open.size() >= Subgraph.MAX_DEPTH) {
            throw new SettingException(setting, "subgraphs are nested deeper than the limit of " + Subgraph.MAX_DEPTH);
        }
        Graph graph;
        try {
            graph = graphs.computeIfAbsent(file, project::subgraph);
        } catch (GraphFormatException e) {
            throw new SettingException(setting, settings.text(setting) + ":" + e.line() + ": " + e.getMessage());
        } catch (TenonException e) {
            throw new SettingException(setting, e);
        }
        count(graph);
        open.addLast(real);
        return new Subgraph(file, graph, List.of());
    }

    void leave() {
        open.removeLast();
    }

    private static long size(Element element) {
        return 1 + element.children().stream().mapToLong(SubgraphFiles::size).sum();
    }
}
