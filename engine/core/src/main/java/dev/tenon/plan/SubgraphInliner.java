package dev.tenon.plan;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.data.TenonException;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Parameters;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes subgraphs into their caller's file, for an export. Unlike an {@link Expansion}, the result has one set of names, so a
 * subgraph's parameters are renamed, and so are its global elements where the caller has their names.
 */
final class SubgraphInliner {
    private static final String PARAMETERS = "GraphParameters";
    private static final Map<String, Attribute.Kind> NAMED_BY = Map.of(
            "Metadata",
            Attribute.Kind.METADATA,
            Scope.CONNECTION,
            Attribute.Kind.CONNECTION,
            "LookupTable",
            Attribute.Kind.LOOKUP_TABLE);

    private final GraphNode call;
    private final Project project;
    private final String stem;

    /** What the parameters mean inside the subgraph, under their old and their new names. */
    private final Map<String, String> values;

    private Graph caller;
    private Graph inner;

    private SubgraphInliner(Graph caller, GraphNode call, Graph inner, Project project) {
        this.caller = caller;
        this.call = call;
        this.inner = inner;
        this.project = project;
        this.values = new HashMap<>(project.parameters());
        this.stem = call.id().replaceAll("\\W|^\\d", "_") + "_";
    }

    /** @param graph as {@link GraphExport#withFilesInlined} gives it */
    static Graph inline(Graph graph, Project project, Map<String, Subgraph> subgraphs) {
        Graph result = graph;
        for (Map.Entry<String, Subgraph> used : subgraphs.entrySet()) {
            GraphNode call = graph.node(used.getKey()).orElseThrow();
            Graph written = used.getValue().graph();
            Project inside = project.inside(graph, call, written);
            Iterator<Subgraph> nested = used.getValue().nested().iterator();
            Map<String, Subgraph> byNode = new LinkedHashMap<>();
            written.nodes().stream()
                    .filter(node -> SubgraphFiles.isCall(node, inside))
                    .forEach(node -> byNode.put(node.id(), nested.next()));
            try {
                result = new SubgraphInliner(
                                result,
                                call,
                                inline(GraphExport.withFilesInlined(written, inside), inside, byNode),
                                inside)
                        .merged();
            } catch (TenonException e) {
                throw new TenonException(call.id() + ": " + e.getMessage(), e);
            }
        }
        return result;
    }

    private Graph merged() {
        moveParameters();
        for (Element global : inner.globals()) {
            if (NAMED_BY.containsKey(global.name()) || global.name().equals("Sequence")) {
                rename(global.name(), global.setting("id"));
            }
        }
        for (Element global : inner.globals()) {
            if (NAMED_BY.containsKey(global.name()) || global.name().equals("Sequence")) {
                caller = caller.withGlobal(global);
            }
        }
        return withNodes();
    }

    private void moveParameters() {
        Set<String> taken = Parameters.REFERENCE
                .matcher(caller.toString() + inner)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toCollection(HashSet::new));
        Project.definitionsIn(caller).forEach(definition -> taken.add(definition.setting("name")));
        Map<String, String> names = new HashMap<>();
        for (Element definition : Project.definitionsIn(inner)) {
            String name = stem + definition.setting("name");
            while (!taken.add(name)) {
                name = "_" + name;
            }
            names.put(definition.setting("name"), name);
            String value = project.parameters().get(definition.setting("name"));
            if (value != null) {
                values.put(name, value);
            }
        }
        inner = inner.withRoot(changed(
                inner.root(),
                text -> Parameters.REFERENCE
                        .matcher(text)
                        .replaceAll(found -> Matcher.quoteReplacement(
                                "${" + names.getOrDefault(found.group(1), found.group(1)) + "}"))));
        Map<String, String> arguments = Project.argumentsOf(call);
        Element holder = caller.globals(PARAMETERS).get(0);
        for (Element definition : Project.definitionsIn(inner)) {
            String name = definition.setting("name");
            holder = holder.plus(definition
                    .with("name", names.get(name))
                    .with("value", arguments.getOrDefault(name, definition.setting("value"))));
        }
        caller = caller.withGlobal(holder);
    }

    /** Gives a global element an id of its own in the caller, and makes the subgraph's nodes and edges use that. */
    private void rename(String kind, String id) {
        Element global = inner.global(kind, id).orElseThrow();
        Set<String> names = new HashSet<>(List.of(id, global.setting("name")));
        names.remove("");
        String fresh = caller.freshId(stem + id);
        UnaryOperator<String> reference = value -> names.contains(resolved(value)) ? fresh : value;
        Element renamed =
                global.with("id", fresh).with("name", global.setting("name").isEmpty() ? null : fresh);
        inner = inner.mapGlobals(other -> other.equals(global)
                ? renamed
                : kind.equals("Metadata") ? changed(other, "metadata", reference) : other);
        if (kind.equals("Metadata")) {
            inner = inner.withOnly(
                    inner.nodes(),
                    inner.edges().stream()
                            .map(edge -> new GraphEdge(
                                    changed(edge.element(), "metadata", reference), edge.from(), edge.to()))
                            .toList());
            refuseAmbiguousRecord(global);
        }
        inner = inner.mapNodes(node -> {
            Element element = node.element();
            for (Attribute attribute : attributesOf(node)) {
                if (attribute.kind() == NAMED_BY.get(kind)) {
                    element = changed(element, attribute.name(), reference);
                }
            }
            return new GraphNode(inCode(element, kind, names, fresh), node.phase());
        });
    }

    /** A setting may name a global element through a parameter, which by now has its place in the caller. */
    private String resolved(String value) {
        return (value.contains("${")
                        ? Project.of(caller.withGlobals(caller.globals(PARAMETERS)), null, project.folder(), values)
                                .expandedIfPossible(value)
                        : value)
                .strip();
    }

    /** Follows a new id in {@code lookup(NAME)} and {@code sequence(NAME)}. */
    private static Element inCode(Element node, String kind, Set<String> names, String fresh) {
        if (!kind.equals("LookupTable") && !kind.equals("Sequence")) {
            return node;
        }
        Pattern use =
                Pattern.compile("(\\b" + (kind.equals("Sequence") ? "sequence" : "lookup") + "\\s*\\(\\s*[\"']?)(?:"
                        + names.stream().map(Pattern::quote).collect(Collectors.joining("|")) + ")(?=[\"']?\\s*[,)])");
        return changed(node, text -> use.matcher(text).replaceAll("$1" + Matcher.quoteReplacement(fresh)));
    }

    /** Code names a record as a type, where it cannot be told from any other word. */
    private void refuseAmbiguousRecord(Element metadata) {
        for (Element record : metadata.children("Record")) {
            String name = record.setting("name");
            Pattern declared = Pattern.compile("(?<![\\w$.])" + Pattern.quote(name) + "\\b");
            boolean clashes = !name.isEmpty()
                    && caller.globals("Metadata").stream()
                            .flatMap(other -> other.children("Record").stream())
                            .anyMatch(other -> other.setting("name").equals(name) && !other.equals(record));
            for (GraphNode node : clashes ? inner.nodes() : List.<GraphNode>of()) {
                if (attributesOf(node).stream()
                        .anyMatch(attribute -> attribute.kind() == Attribute.Kind.CODE
                                && declared.matcher(node.setting(attribute.name()))
                                        .find())) {
                    throw new TenonException("the code of " + node.id() + " names the record " + name
                            + ", and the caller has another record of that name; rename one of them");
                }
            }
        }
    }

    /** Each port of the calling node becomes a copy node, so that the edges on both sides keep their ids and their metadata. */
    private Graph withNodes() {
        List<GraphNode> nodes = new ArrayList<>();
        Map<String, GraphNode> ends = new LinkedHashMap<>();
        List<GraphEdge> edges = new ArrayList<>();
        for (GraphEdge edge : inner.edges()) {
            edges.add(edge.with("id", inside(edge.id())).between(inside(edge.from(), ends), inside(edge.to(), ends)));
        }
        for (GraphNode node : caller.nodes()) {
            if (node.id().equals(call.id())) {
                inner.nodes().stream()
                        .filter(own -> !isEnd(own))
                        .forEach(own -> nodes.add(own.with("guiName", own.label())
                                .with("id", inside(own.id()))
                                .with("guiX", null)
                                .with("guiY", null)
                                .inPhase(call.phase())));
                nodes.addAll(ends.values());
            } else {
                nodes.add(node);
            }
        }
        for (GraphEdge edge : caller.edges()) {
            edges.add(edge.between(
                    outside(edge.from(), Declaration.Role.SUBGRAPH_OUTPUT),
                    outside(edge.to(), Declaration.Role.SUBGRAPH_INPUT)));
        }
        return caller.withOnly(nodes, edges);
    }

    private String inside(String id) {
        return call.id() + Subgraph.SEPARATOR + id;
    }

    private PortRef inside(PortRef port, Map<String, GraphNode> ends) {
        GraphNode node = inner.node(port.node()).orElseThrow();
        if (!isEnd(node)) {
            return new PortRef(inside(port.node()), port.port());
        }
        PortRef outer = new PortRef(call.id(), port.port());
        boolean input = Subgraph.has(Declaration.Role.SUBGRAPH_INPUT, node);
        String type = input || caller.edgeOutOf(outer).isPresent()
                ? Catalog.installed().withRole(Declaration.Role.COPY).type()
                : "TRASH";
        GraphNode namesake = caller.edgeInto(outer)
                .filter(any -> input)
                .flatMap(edge -> caller.node(edge.from().node()))
                .orElse(call);
        String id = endId(node, port.port());
        ends.put(id, GraphNode.of(id, type).with("guiName", namesake.label()).inPhase(call.phase()));
        return new PortRef(id, 0);
    }

    private PortRef outside(PortRef port, Declaration.Role end) {
        return port.node().equals(call.id())
                ? new PortRef(
                        endId(
                                Subgraph.end(inner, end)
                                        .orElseThrow(() -> new TenonException(
                                                "an edge uses a port that the subgraph does not have")),
                                port.port()),
                        0)
                : port;
    }

    private String endId(GraphNode end, int port) {
        return inside(end.id()) + (port == 0 ? "" : "#" + port);
    }

    private static boolean isEnd(GraphNode node) {
        return Subgraph.has(Declaration.Role.SUBGRAPH_INPUT, node)
                || Subgraph.has(Declaration.Role.SUBGRAPH_OUTPUT, node);
    }

    private static List<Attribute> attributesOf(GraphNode node) {
        return Catalog.installed()
                .find(node.type())
                .map(component -> component.declaration().attributes())
                .orElse(List.of());
    }

    private static Element changed(Element element, String setting, UnaryOperator<String> change) {
        return element.settings().containsKey(setting)
                ? element.with(setting, change.apply(element.setting(setting)))
                : element;
    }

    /** Changes every setting, at any depth. */
    private static Element changed(Element element, UnaryOperator<String> change) {
        Element result = element.mapChildren(child -> Element.isSetting(child.name()) ? child : changed(child, change));
        for (String setting : element.settings().keySet()) {
            result = changed(result, setting, change);
        }
        return result;
    }
}
