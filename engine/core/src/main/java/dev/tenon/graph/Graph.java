package dev.tenon.graph;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A graph file as an immutable value. It keeps all of the file's XML, whether Tenon understands it or not. Nodes and
 * edges that have a {@link #faults() fault} are saved, but are not among {@link #nodes()} and {@link #edges()}.
 */
public final class Graph {
    private final List<Content> prolog;
    private final Element root;
    private final List<Content> epilog;
    private volatile @Nullable GraphIndex index;

    Graph(List<Content> prolog, Element root, List<Content> epilog) {
        this.prolog = List.copyOf(prolog);
        this.root = root;
        this.epilog = List.copyOf(epilog);
    }

    public static Graph empty(String name) {
        Element root = Element.named("Graph")
                .withAttribute("name", name)
                .plus(Element.named("Global"))
                .plus(phase(0));
        return new Graph(List.of(), root, List.of());
    }

    public String name() {
        return root.setting("name");
    }

    public Element root() {
        return root;
    }

    /** In file order. */
    public List<GraphNode> nodes() {
        return index().nodes;
    }

    /** In file order. Both ends of each are among {@link #nodes()}. */
    public List<GraphEdge> edges() {
        return index().edges;
    }

    public Optional<GraphNode> node(String id) {
        return Optional.ofNullable(index().nodesById.get(id));
    }

    public Optional<GraphEdge> edge(String id) {
        return Optional.ofNullable(index().edgesById.get(id));
    }

    public List<GraphEdge> edgesInto(String node) {
        return Collections.unmodifiableList(index().into.getOrDefault(node, List.of()));
    }

    public List<GraphEdge> edgesOutOf(String node) {
        return Collections.unmodifiableList(index().outOf.getOrDefault(node, List.of()));
    }

    public Optional<GraphEdge> edgeInto(PortRef input) {
        return edgesInto(input.node()).stream()
                .filter(edge -> edge.to().equals(input))
                .findFirst();
    }

    public Optional<GraphEdge> edgeOutOf(PortRef output) {
        return edgesOutOf(output.node()).stream()
                .filter(edge -> edge.from().equals(output))
                .findFirst();
    }

    /** All children of {@code Global}, in file order. */
    public List<Element> globals() {
        List<Element> globals = new ArrayList<>();
        for (Element global : root.children("Global")) {
            globals.addAll(global.children());
        }
        return globals;
    }

    public List<Element> globals(String elementName) {
        return globals().stream()
                .filter(element -> element.name().equals(elementName))
                .toList();
    }

    public Optional<Element> global(String elementName, String id) {
        return globals().stream().filter(is(elementName, id)).findFirst();
    }

    public List<GraphFault> faults() {
        return Collections.unmodifiableList(index().faults);
    }

    public Graph withRoot(Element newRoot) {
        return newRoot.equals(root) ? this : new Graph(prolog, newRoot, epilog);
    }

    /** The graph with these nodes and edges in place of all that it has, made in one pass. */
    public Graph withOnly(List<GraphNode> newNodes, List<GraphEdge> newEdges) {
        Map<Integer, List<Element>> phases = new TreeMap<>();
        newNodes.forEach(node ->
                phases.computeIfAbsent(node.phase(), first -> new ArrayList<>()).add(node.element()));
        Map<String, Integer> phaseByNode = new HashMap<>();
        newNodes.forEach(node -> phaseByNode.put(node.id(), node.phase()));
        newEdges.forEach(edge -> phases.computeIfAbsent(
                        phaseByNode.getOrDefault(edge.from().node(), 0), first -> new ArrayList<>())
                .add(edge.element()));
        List<Content> content = new ArrayList<>(root.content());
        content.removeIf(
                item -> item instanceof Element element && element.name().matches("Phase|Node|Edge"));
        phases.forEach((number, elements) -> content.add(phase(number).withContent(elements)));
        return new Graph(prolog, root.withContent(content), epilog);
    }

    /** The graph with these children of {@code Global} in place of all that it has. */
    public Graph withGlobals(List<Element> globals) {
        Element others = root.mapChildren(child -> child.name().equals("Global") ? null : child);
        Graph changed =
                new Graph(prolog, others.inserting(0, Element.named("Global").withContent(globals)), epilog);
        changed.index = index;
        return changed;
    }

    /** Replaces the node that has this id, moving it if its phase differs, or else adds it. */
    public Graph withNode(GraphNode node) {
        GraphNode old = index().nodesById.get(node.id());
        if (old == null) {
            return adding(node.element(), node.phase());
        }
        return old.phase() == node.phase()
                ? replacing(Map.of(old.element(), node.element()))
                : removing(Set.of(old.element())).adding(node.element(), node.phase());
    }

    /** Changes the settings of any number of nodes in one pass. */
    public Graph mapNodes(UnaryOperator<GraphNode> change) {
        Map<Element, Element> changes = new HashMap<>();
        for (GraphNode node : nodes()) {
            changes.put(node.element(), change.apply(node).element());
        }
        return replacing(changes);
    }

    /** See {@link Element#with}. An unknown node changes nothing. */
    public Graph withSetting(String node, String setting, @Nullable String value) {
        return node(node).map(old -> withNode(old.with(setting, value))).orElse(this);
    }

    /** Replaces the edge that has this id, or else adds it to the phase of its source. */
    public Graph withEdge(GraphEdge edge) {
        GraphEdge old = index().edgesById.get(edge.id());
        return old != null
                ? replacing(Map.of(old.element(), edge.element()))
                : adding(
                        edge.element(),
                        node(edge.from().node()).map(GraphNode::phase).orElse(0));
    }

    /** Removes these nodes with their edges. */
    public Graph withoutNodes(Collection<String> ids) {
        Set<Element> gone = new HashSet<>();
        for (String id : ids) {
            node(id).ifPresent(node -> gone.add(node.element()));
            edgesInto(id).forEach(edge -> gone.add(edge.element()));
            edgesOutOf(id).forEach(edge -> gone.add(edge.element()));
        }
        return removing(gone);
    }

    public Graph withoutEdges(Collection<String> ids) {
        Set<Element> gone = new HashSet<>();
        ids.forEach(id -> edge(id).ifPresent(edge -> gone.add(edge.element())));
        return removing(gone);
    }

    /** Replaces the child of {@code Global} that has the same name and id, or else adds this one. */
    public Graph withGlobal(Element element) {
        Element old = global(element.name(), element.setting("id")).orElse(null);
        if (old != null) {
            return mapGlobals(global -> global.equals(old) ? element : global);
        }
        Element holder = root.children("Global").isEmpty() ? root.inserting(0, Element.named("Global")) : root;
        Element global = holder.children("Global").get(0);
        return withRoot(replacingFirst(holder, global, afterItsKind(global, element)));
    }

    public Graph withoutGlobal(String elementName, String id) {
        Predicate<Element> unwanted = is(elementName, id);
        return mapGlobals(global -> unwanted.test(global) ? null : global);
    }

    /** Replaces each child of {@code Global} with the function's result, and drops it for null. */
    public Graph mapGlobals(Function<Element, @Nullable Element> change) {
        return mapInside("Global", change);
    }

    /** The wanted id if nothing in the file has it, else the same with the first number that is free. */
    public String freshId(String wanted) {
        Set<String> taken = new HashSet<>();
        for (Element section : root.children()) {
            section.children().forEach(element -> taken.add(element.setting("id")));
        }
        String id = wanted;
        for (int number = 2; taken.contains(id); number++) {
            id = wanted + "_" + number;
        }
        return id;
    }

    List<Content> prolog() {
        return prolog;
    }

    List<Content> epilog() {
        return epilog;
    }

    private GraphIndex index() {
        GraphIndex known = index;
        if (known == null) {
            known = new GraphIndex(root);
            index = known;
        }
        return known;
    }

    // Each change applies once, so that an exact duplicate further down the file is left as it is.
    private Graph replacing(Map<Element, Element> changes) {
        Map<Element, Element> pending = new HashMap<>(changes);
        return mapInside("Phase", element -> Objects.requireNonNullElse(pending.remove(element), element));
    }

    private Graph removing(Set<Element> gone) {
        Set<Element> pending = new HashSet<>(gone);
        return mapInside("Phase", element -> pending.remove(element) ? null : element);
    }

    private Graph mapInside(String section, Function<Element, @Nullable Element> change) {
        return withRoot(root.mapChildren(child -> child.name().equals(section) ? child.mapChildren(change) : child));
    }

    private Graph adding(Element element, int phaseNumber) {
        for (Element phase : root.children("Phase")) {
            if (GraphIndex.numberOf(phase).orElse(0) == phaseNumber) {
                return withRoot(replacingFirst(root, phase, afterItsKind(phase, element)));
            }
        }
        return withRoot(root.plus(phase(phaseNumber).plus(element)));
    }

    private static Element replacingFirst(Element parent, Element old, Element replacement) {
        List<Content> content = new ArrayList<>(parent.content());
        content.set(content.indexOf(old), replacement);
        return parent.withContent(content);
    }

    private static Element afterItsKind(Element parent, Element child) {
        List<Content> content = parent.content();
        for (int i = content.size() - 1; i >= 0; i--) {
            if (content.get(i) instanceof Element sibling && sibling.name().equals(child.name())) {
                return parent.inserting(i + 1, child);
            }
        }
        return parent.plus(child);
    }

    private static Element phase(int number) {
        return Element.named("Phase").withAttribute("number", Integer.toString(number));
    }

    private static Predicate<Element> is(String elementName, String id) {
        return element ->
                element.name().equals(elementName) && element.setting("id").equals(id);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Graph that
                && root.equals(that.root)
                && prolog.equals(that.prolog)
                && epilog.equals(that.epilog);
    }

    @Override
    public int hashCode() {
        return root.hashCode();
    }

    @Override
    public String toString() {
        return GraphWriter.write(this);
    }
}
