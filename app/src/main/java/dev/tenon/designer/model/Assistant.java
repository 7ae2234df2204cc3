package dev.tenon.designer.model;

import dev.tenon.component.Attribute;
import dev.tenon.component.Declaration;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.FieldRename;
import dev.tenon.designer.edit.KeyPairs;
import dev.tenon.designer.edit.KeySuggestion;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.RowSettings;
import dev.tenon.designer.edit.SavedFields;
import dev.tenon.designer.edit.TransformText;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Sample;
import java.nio.file.Files;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Finishes what an edit has begun, as part of the same undo step: it saves a source's inferred fields, suggests a key,
 * fills in a transform and names a writer's file. It never touches what the user has written.
 */
public final class Assistant {
    private static final String TRANSFORM = "transform";

    private enum Chore {
        SAVE_FIELDS,
        SUGGEST_KEY,
        FILL_TRANSFORM,
        NAME_FILE
    }

    private record Due(String node, Chore chore) {}

    private final Document document;
    private final Checker checker;
    private final Set<Due> due = new LinkedHashSet<>();
    private final Set<String> ownTransforms = new HashSet<>();
    private final Map<Map<String, String>, Schema> fetched = new ConcurrentHashMap<>();
    private Map<String, Long> signatures;
    private boolean busy;

    Assistant(Document document, Checker checker) {
        this.document = document;
        this.checker = checker;
        this.signatures = document.signatures();
        document.onEdit(this::notice);
        checker.checked.listen(this::work);
    }

    /** Whether an edit is still to be finished. */
    public boolean isBusy() {
        return busy || (!due.isEmpty() && !checker.isCurrent());
    }

    /** Renames a field downstream, as one undo step. */
    public void rename(PortRef output, String from, String to, Consumer<String> refused) {
        Graph graph = document.graph();
        Function<Graph, Project> projects = document.projects();
        Background.run(
                () -> FieldRename.apply(Plan.of(graph, projects.apply(graph)), output, from, to),
                renamed -> {
                    if (graph.equals(document.graph())) {
                        document.edit(any -> renamed);
                    } else {
                        rename(output, from, to, refused);
                    }
                },
                refused);
    }

    /** Saves the fields of a node's query. A reader's are saved on its edge, so they may have to wait for one. */
    public void saveFetched(String node, Schema schema) {
        GraphNode found = document.graph().node(node).orElse(null);
        if (found != null && Nodes.isIn(Declaration.Group.JOIN, found)) {
            document.edit(graph -> SavedFields.inferResult(graph, node, schema));
            due.add(new Due(node, Chore.FILL_TRANSFORM));
        } else if (found != null) {
            fetched.put(sourceSettings(found), schema);
            PortRef output = new PortRef(node, 0);
            document.edit(graph -> SavedFields.infer(SavedFields.detach(graph, output), output, schema));
        }
    }

    private void notice(Graph before, Graph after) {
        for (GraphNode node : after.nodes()) {
            if (!Objects.equals(signatures.get(node.id()), document.signatures().get(node.id()))
                    || !sameEdges(before, after, node.id())) {
                notice(before, after, node);
            }
        }
        signatures = document.signatures();
    }

    private static boolean sameEdges(Graph before, Graph after, String node) {
        return before.edgesOutOf(node).size() == after.edgesOutOf(node).size()
                && before.node(node).isPresent();
    }

    private void notice(Graph before, Graph after, GraphNode node) {
        String id = node.id();
        GraphNode old = before.node(id).orElse(null);
        PortRef output = new PortRef(id, 0);
        boolean connected = after.edgesInto(id).size() > before.edgesInto(id).size();
        if (Nodes.declaration(node)
                .filter(known -> known.group() == Declaration.Group.READ
                        && known.attribute("generate").isEmpty())
                .isPresent()) {
            if (old != null && !sourceSettings(old).equals(sourceSettings(node))) {
                document.amend(graph -> SavedFields.forgetInferred(graph, id));
            }
            if (document.graph()
                    .edgeOutOf(output)
                    .filter(edge -> edge.metadata() == null)
                    .isPresent()) {
                due.add(new Due(id, Chore.SAVE_FIELDS));
            }
        }
        if (old != null && !old.setting("sqlQuery").equals(node.setting("sqlQuery"))) {
            document.amend(graph -> SavedFields.forgetResult(graph, id));
        }
        if (connected) {
            due.add(new Due(id, Chore.SUGGEST_KEY));
        }
        if (connected || ownTransforms.contains(node.setting(TRANSFORM))) {
            due.add(new Due(id, Chore.FILL_TRANSFORM));
        }
        if (old == null) {
            due.add(new Due(id, Chore.NAME_FILE));
        }
    }

    /** The settings that could change which fields a source has. */
    private static Map<String, String> sourceSettings(GraphNode node) {
        Map<String, String> settings =
                new HashMap<>(RowSettings.spelledOut(node).settings());
        settings.keySet()
                .removeIf(name -> name.startsWith("gui")
                        || Set.of("enabled", "dataPolicy", "where", "parallelism")
                                .contains(name));
        return settings;
    }

    private void work() {
        if (document.canRedo()) {
            due.clear();
        }
        Plan plan = checker.plan().orElse(null);
        if (busy || due.isEmpty() || plan == null || !checker.isCurrent()) {
            return;
        }
        busy = true;
        List<Due> taken = due.stream().sorted(Comparator.comparing(Due::chore)).toList();
        Map<String, Long> planned = document.signatures();
        Set<String> own = Set.copyOf(ownTransforms);
        Background.run(
                () -> {
                    Map<Due, UnaryOperator<Graph>> changes = new LinkedHashMap<>();
                    for (Due one : taken) {
                        change(plan, one, own).ifPresent(change -> changes.put(one, change));
                    }
                    return changes;
                },
                changes -> {
                    busy = false;
                    if (planned.equals(document.signatures()) && !document.canRedo()) {
                        due.removeAll(changes.keySet());
                        document.amend(graph -> applied(graph, changes.values()));
                        signatures = document.signatures();
                    } else {
                        work();
                    }
                },
                message -> busy = false);
    }

    private static Graph applied(Graph graph, Collection<UnaryOperator<Graph>> changes) {
        Graph result = graph;
        for (UnaryOperator<Graph> change : changes) {
            result = change.apply(result);
        }
        return result;
    }

    /** Works off the UI thread. Empty while the fields that the chore needs are not known. */
    private Optional<UnaryOperator<Graph>> change(Plan plan, Due one, Set<String> own) throws InterruptedException {
        GraphNode node = plan.graph().node(one.node()).orElse(null);
        if (node == null) {
            return Optional.of(UnaryOperator.identity());
        }
        PortRef output = new PortRef(node.id(), 0);
        List<Schema> inputs = IntStream.range(
                        0, plan.graph().edgesInto(node.id()).size())
                .mapToObj(port -> plan.input(new PortRef(node.id(), port)))
                .flatMap(Optional::stream)
                .toList();
        if (one.chore() != Chore.NAME_FILE
                && inputs.size() < plan.graph().edgesInto(node.id()).size()) {
            return Optional.empty();
        }
        return switch (one.chore()) {
            case SAVE_FIELDS ->
                plan.output(output)
                        .or(() -> Optional.ofNullable(fetched.get(sourceSettings(node))))
                        .map(schema -> graph -> SavedFields.of(graph, output).isPresent()
                                ? graph
                                : SavedFields.infer(graph, output, schema));
            case SUGGEST_KEY -> Optional.of(suggestKey(plan, node));
            case FILL_TRANSFORM ->
                Optional.of(graph -> fillTransform(graph, node.id(), withResult(plan, node, inputs), own));
            case NAME_FILE -> Optional.of(nameFile(plan, node));
        };
    }

    private static UnaryOperator<Graph> suggestKey(Plan plan, GraphNode node) throws InterruptedException {
        Attribute attribute = KeyPairs.attributeOf(node).orElse(null);
        KeyPairs written = attribute == null
                ? null
                : KeyPairs.parse(node.setting(attribute.name()), attribute).orElse(null);
        if (attribute == null
                || written == null
                || written.lookups().size() >= plan.graph().edgesInto(node.id()).size() - 1) {
            return UnaryOperator.identity();
        }
        Map<Integer, Sample> samples = InputSamples.of(plan, node.id());
        Sample master = samples.get(0);
        KeyPairs key = written;
        for (Map.Entry<Integer, Sample> lookup : samples.entrySet()) {
            if (master != null && lookup.getKey() > 0 && key.of(lookup.getKey()).isEmpty()) {
                key = key.with(
                        lookup.getKey(),
                        KeySuggestion.best(master, lookup.getValue(), List.of()).stream()
                                .toList());
            }
        }
        String text = key.text(attribute);
        return graph -> Nodes.set(graph, node.id(), attribute, text);
    }

    /** The rows of a join's query are its last input. */
    private static List<Schema> withResult(Plan plan, GraphNode node, List<Schema> inputs) {
        String result = node.setting(SavedFields.RESULT);
        return inputs.size() == 1
                        && plan.project().schemaIds().contains(result)
                        && plan.project().faults().isEmpty()
                ? List.of(inputs.get(0), plan.project().schema(result))
                : inputs;
    }

    private Graph fillTransform(Graph graph, String id, List<Schema> inputs, Set<String> own) {
        GraphNode node = graph.node(id).orElseThrow();
        Declaration declaration = Nodes.declaration(node).orElse(null);
        boolean unwritten = (node.setting(TRANSFORM).isBlank() || own.contains(node.setting(TRANSFORM)))
                && node.setting("transformURL").isBlank()
                && node.setting("transformClass").isBlank()
                && SavedFields.of(graph, new PortRef(id, 0)).isEmpty();
        if (declaration == null
                || !unwritten
                || declaration.attribute(TRANSFORM).isEmpty()
                || !(declaration.group() == Declaration.Group.JOIN
                        ? inputs.size() > 1
                        : declaration.type().equals("MAP") && !inputs.isEmpty())) {
            return graph;
        }
        KeyPairs key = KeyPairs.attributeOf(node)
                .flatMap(attribute -> KeyPairs.parse(node.setting(attribute.name()), attribute))
                .orElse(new KeyPairs(List.of()));
        String code =
                TransformText.passingOn(inputs, key, node.setting("joinType").contains("fullOuter"));
        ownTransforms.add(code);
        return graph.withSetting(id, TRANSFORM, code);
    }

    /** Never a file that exists, or that another node writes. */
    private static UnaryOperator<Graph> nameFile(Plan plan, GraphNode node) {
        Attribute attribute = Nodes.declaration(node)
                .flatMap(known -> known.attribute("fileURL"))
                .filter(file -> file.kind() == Attribute.Kind.OUTPUT_FILE
                        && node.setting(file.name()).isBlank())
                .orElse(null);
        if (attribute == null) {
            return UnaryOperator.identity();
        }
        String stem = "out/" + node.label().toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
        String ending = Map.of("CSV_WRITER", ".csv", "SPREADSHEET_WRITER", ".xlsx", "JSON_WRITER", ".json")
                .getOrDefault(node.type(), ".txt");
        String name = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> stem + (number == 1 ? "" : "-" + number) + ending)
                .filter(path -> !Files.exists(plan.project().resolve(path))
                        && plan.graph().nodes().stream()
                                .noneMatch(
                                        other -> other.setting(attribute.name()).equals(path)))
                .findFirst()
                .orElseThrow();
        return graph -> Nodes.set(graph, node.id(), attribute, name);
    }
}
