package dev.tenon.plan;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.data.TenonException;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One use of a graph within a plan: the graph itself, or a subgraph as one node calls it.
 *
 * @param prefix what starts the ids of its nodes, edges and global elements in the plan; empty for the plan's own graph
 * @param file what messages call its file
 * @param line that of the node in the plan's own graph which leads here; 0 in a caller of that graph
 */
record Scope(
        Graph graph,
        Project project,
        String prefix,
        String file,
        int line,
        @Nullable Scope caller) {
    static final String CONNECTION = "Connection";

    boolean isOwn() {
        return prefix.isEmpty();
    }

    PortRef port(PortRef local) {
        return new PortRef(prefix + local.node(), local.port());
    }

    /** The problem at a line of the plan's own graph, with this file and its line in the message. */
    Problem located(Problem problem) {
        return isOwn()
                ? problem
                : new Problem(
                        problem.kind(),
                        line,
                        problem.node(),
                        problem.attribute(),
                        problem.codeLine(),
                        file + (problem.line() > 0 ? ":" + problem.line() : "") + ": " + problem.message());
    }

    /**
     * The node as the plan has it. Its parameters are put in, so that what looks at all nodes need not know their scopes. Code is
     * left to the node's component, which expands it along with the files that it imports.
     */
    GraphNode planned(GraphNode node, int phase) {
        Optional<Declaration> declaration =
                Catalog.installed().find(node.type()).map(Component::declaration);
        GraphNode result = node;
        for (Map.Entry<String, String> setting : node.settings().entrySet()) {
            Attribute.Kind kind = declaration
                    .flatMap(known -> known.attribute(setting.getKey())
                            .or(() -> known.attribute(setting.getKey().replaceFirst("\\d+$", ""))))
                    .map(Attribute::kind)
                    .orElse(Attribute.Kind.TEXT);
            boolean code =
                    kind == Attribute.Kind.CODE || kind == Attribute.Kind.EXPRESSION || kind == Attribute.Kind.FORMULAS;
            if (kind == Attribute.Kind.CONNECTION) {
                result = result.with(
                        setting.getKey(),
                        connectionId(
                                project.expandedIfPossible(setting.getValue()).strip()));
            } else if (!isOwn() && !code) {
                result = result.with(setting.getKey(), project.expandedIfPossible(setting.getValue()));
            }
        }
        return (isOwn() ? result : result.with("guiName", node.label()).with("id", prefix + node.id())).inPhase(phase);
    }

    /** Its connections under their ids in the plan, in a form that means the same in any scope. */
    List<Element> connections() {
        List<Element> connections = new ArrayList<>();
        for (Element written : graph.globals(CONNECTION)) {
            Element connection = withConfig(written);
            for (Map.Entry<String, String> setting : connection.settings().entrySet()) {
                connection = connection.with(setting.getKey(), project.expandedIfPossible(setting.getValue()));
            }
            connections.add(
                    connection.with("id", prefix + written.setting("id")).with("name", null));
        }
        return connections;
    }

    /**
     * Its other global elements. A run shares lookup tables and sequences by id, so each use of a subgraph has its own ids for
     * them. Nodes still find them, because the id as written becomes a name.
     */
    List<Element> resources() {
        List<Element> resources = new ArrayList<>();
        for (Element global : graph.globals()) {
            if (!isOwn()
                    && (global.name().equals("LookupTable") || global.name().equals("Sequence"))) {
                Element unique = global.with("id", prefix + global.setting("id"));
                resources.add(unique.with("name", global.setting("id")));
                resources.add(unique);
            } else if (!global.name().equals(CONNECTION)) {
                resources.add(global);
            }
        }
        return resources;
    }

    /** A connection that a subgraph does not define is its caller's. A URL, or a name that nothing has, stays as it is. */
    private String connectionId(String name) {
        for (Element written : name.isEmpty() ? List.<Element>of() : graph.globals(CONNECTION)) {
            if (written.setting("id").equals(name) || written.setting("name").equals(name)) {
                return prefix + written.setting("id");
            }
        }
        return caller == null ? name : caller.connectionId(name);
    }

    private Element withConfig(Element connection) {
        try {
            return GraphExport.withConfigFiles(connection, project);
        } catch (TenonException reportedWhereUsed) {
            return connection;
        }
    }
}
