package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeyText;
import dev.tenon.component.text.FieldSelection;
import dev.tenon.component.text.Formulas;
import dev.tenon.component.text.Stacking;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import dev.tenon.plan.CodeUnit;
import dev.tenon.plan.Link;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Renames a field where it is made, and in every key, mapping, code and metadata that sees it downstream. */
public final class FieldRename {
    private final Plan plan;
    private final String from;
    private final String to;
    private final Set<PortRef> outputs = new LinkedHashSet<>();
    private final Set<PortRef> inputs = new LinkedHashSet<>();

    private FieldRename(Plan plan, String from, String to) {
        this.plan = plan;
        this.from = from;
        this.to = to;
    }

    /**
     * Compiles code, so call it off the UI thread. A field that only passes through the output is renamed from where it
     * starts.
     *
     * @throws TenonException if the new name is empty or taken
     */
    public static Graph apply(Plan plan, PortRef output, String from, String to) {
        FieldRename rename = new FieldRename(plan, from, to);
        return rename.from(rename.origin(output));
    }

    /** As {@link #apply}, but the field keeps its name before this output. The caller makes the node give the new one. */
    public static Graph after(Plan plan, PortRef output, String from, String to) {
        return new FieldRename(plan, from, to).from(output);
    }

    private Graph from(PortRef origin) {
        if (plan.graph()
                .node(origin.node())
                .filter(node -> !Subgraphs.isCall(node))
                .isEmpty()) {
            throw new TenonException("The field " + Values.quoted(from)
                    + " is made in another graph's file. Rename it there, or with a Select node.");
        }
        follow(origin);
        if (to.isBlank()) {
            throw new TenonException("A field needs a name.");
        }
        for (PortRef port : outputs) {
            if (plan.output(port).filter(schema -> schema.names().contains(to)).isPresent()) {
                throw new TenonException(
                        Nodes.label(plan.graph(), port.node()) + " already has a field " + Values.quoted(to) + ".");
            }
        }
        return renamed(origin);
    }

    private PortRef origin(PortRef output) {
        return plan.node(output.node()).stream()
                .flatMap(node -> node.inputs().stream())
                .filter(link -> passes(link.to(), output.port()))
                .findFirst()
                .map(link -> origin(link.from()))
                .orElse(output);
    }

    private void follow(PortRef output) {
        if (!outputs.add(output)) {
            return;
        }
        for (Link link : plan.node(output.node()).map(PlannedNode::outputs).orElse(List.of())) {
            if (link.from().equals(output)) {
                inputs.add(link.to());
                plan.node(link.to().node())
                        .ifPresent(node -> node.outputSchemas().keySet().stream()
                                .filter(port -> passes(link.to(), port))
                                .forEach(port -> follow(new PortRef(node.id(), port))));
            }
        }
    }

    /** Whether the field passes from this input to this output. It does not if the node's code or mapping makes a field of that name. */
    private boolean passes(PortRef input, int output) {
        PlannedNode node = plan.node(input.node()).orElseThrow();
        if (!has(plan.input(input)) || !has(plan.output(new PortRef(node.id(), output)))) {
            return false;
        }
        Map<Integer, Integer> passing =
                Nodes.declaration(node.node()).map(Declaration::inputByOutput).orElse(Map.of());
        Integer declared = passing.get(output);
        if (declared != null) {
            return input.port() == declared;
        }
        if (passing.isEmpty() && Nodes.isIn(Declaration.Group.JOIN, node.node()) && output > 0) {
            return input.port() == output - 1;
        }
        boolean assigned = node.code().values().stream()
                .flatMap(unit -> Stream.concat(
                        unit.program().fieldReferences().stream(), unit.program().indirectReferences().stream()))
                .anyMatch(found -> found.side() == Side.OUTPUT
                        && found.port() == output
                        && found.name().equals(from));
        boolean mapped = Nodes.attribute(node.node(), Attribute.Kind.MAPPING).isPresent();
        boolean first =
                IntStream.range(0, input.port()).noneMatch(port -> has(plan.input(new PortRef(node.id(), port))));
        boolean replaced = Nodes.attribute(node.node(), Attribute.Kind.SELECTION).stream()
                .flatMap(fields -> selection(node.node().setting(fields.name())).items().stream())
                .anyMatch(item -> item.isRenamed() && item.name().equals(from));
        return first && !assigned && !mapped && !replaced;
    }

    private boolean has(Optional<Schema> schema) {
        return schema.filter(known -> known.names().contains(from)).isPresent();
    }

    private Graph renamed(PortRef origin) {
        Graph graph = plan.graph().mapNodes(this::renamed);
        boolean read = plan.node(origin.node()).orElseThrow().inputs().isEmpty();
        for (PortRef output : outputs) {
            boolean source = read && output.equals(origin);
            if (source || SavedFields.of(graph, output).isPresent()) {
                graph = SavedFields.edit(
                        graph,
                        output,
                        plan.output(output).orElseThrow(),
                        record -> record.mapChildren(field -> {
                            if (!field.name().equals("Field")
                                    || !field.setting("name").equals(from)) {
                                return field;
                            }
                            // A reader still has to find the column under the name that the file gives it.
                            String label = field.setting("label").isEmpty() ? from : field.setting("label");
                            return source
                                    ? field.with("name", to).with("label", label.equals(to) ? null : label)
                                    : field.with("name", to);
                        }));
            }
        }
        return graph;
    }

    private GraphNode renamed(GraphNode node) {
        GraphNode result = node;
        Map<String, CodeUnit> code = plan.node(node.id()).map(PlannedNode::code).orElse(Map.of());
        for (Map.Entry<String, CodeUnit> unit : code.entrySet()) {
            String text = node.setting(unit.getKey());
            if (!text.isBlank() && !namesCodeFile(node, unit.getKey())) {
                result = result.with(
                        unit.getKey(),
                        TransformText.of(text, unit.getValue().environment())
                                .renamed(found -> found.name().equals(from)
                                                && (found.side() == Side.INPUT ? inputs : outputs)
                                                        .contains(new PortRef(node.id(), found.port()))
                                        ? to
                                        : null));
            }
        }
        for (Attribute attribute : withNumbered(node)) {
            if (attribute.is(Attribute.Trait.NAMES_OUTPUT)) {
                boolean made = outputs.contains(new PortRef(node.id(), 0))
                        && RowSettings.valueOf(node, attribute).equals(from);
                result = made ? result.with(attribute.name(), to) : result;
            } else if (attribute.kind() == Attribute.Kind.STACKING) {
                String pairs = restacked(node.id(), node.setting(attribute.name()));
                result = result.with(attribute.name(), pairs.isEmpty() ? null : pairs);
            } else if (!node.setting(attribute.name()).isEmpty()) {
                result = result.with(attribute.name(), renamed(node.id(), attribute, result.setting(attribute.name())));
            }
        }
        return result;
    }

    /** The node's declared settings, and those that it has for a lookup by its number. */
    private static List<Attribute> withNumbered(GraphNode node) {
        List<Attribute> all = new ArrayList<>(Nodes.attributes(node));
        for (Attribute plain : Nodes.attributes(node)) {
            node.settings().keySet().stream()
                    .filter(name -> plain.is(Attribute.Trait.PER_LOOKUP)
                            && name.matches(Pattern.quote(plain.name()) + "\\d{1,4}"))
                    .forEach(name -> all.add(plain.named(name)));
        }
        return all;
    }

    private String renamed(String node, Attribute attribute, String text) {
        boolean read = inputs.contains(new PortRef(node, Nodes.inputOf(attribute)));
        boolean given = outputs.contains(new PortRef(node, 0));
        String reference = "(?:" + Pattern.quote(KeyText.reference(from)) + "|" + Pattern.quote("$\"" + from + "\"")
                + ")(?![\\p{L}\\d_])";
        String renamed = Matcher.quoteReplacement(KeyText.reference(to));
        return switch (attribute.kind()) {
            case HASH_KEY, MERGE_KEY -> renamedKey(node, attribute, text);
            case FIELD, LOOKUP_FIELD, FIELDS, SORT_KEY ->
                read
                        ? text.replaceAll(
                                "(?<![^;|:\\s])(?:" + reference + "|" + Pattern.quote(from) + "(?![^;|:(\\s]))",
                                renamed)
                        : text;
            case FORMULAS -> read || given ? Formulas.renamed(text, from, to) : text;
            case SELECTION -> read || given ? reselected(text, read, given) : text;
            case SQL, MEASURE -> read ? text.replaceAll(reference, renamed) : text;
            case MAPPING -> {
                String values = read ? text.replaceAll(reference + "(?!\\s*:=)", renamed) : text;
                yield given ? values.replaceAll(reference + "(?=\\s*:=)", renamed) : values;
            }
            default -> text;
        };
    }

    private String reselected(String text, boolean read, boolean given) {
        FieldSelection before = selection(text);
        FieldSelection after = new FieldSelection(before.items().stream()
                .map(item -> new FieldSelection.Item(renamedIf(given, item.name()), renamedIf(read, item.source())))
                .toList());
        return after.equals(before) ? text : after.text();
    }

    /** Pairs fields by hand where that is needed to keep them in their stacks. */
    private String restacked(String node, String text) {
        List<List<String>> names = plan.node(node).stream()
                .flatMap(planned -> planned.inputs().stream())
                .map(link -> plan.input(link.to()).map(Schema::names).orElse(List.of()))
                .toList();
        boolean given = outputs.contains(new PortRef(node, 0));
        try {
            Stacking before = Stacking.parse(text);
            Stacking after = before;
            for (Stacking.Stack stack : before.stack(names)) {
                for (Map.Entry<Integer, Integer> source : stack.sources().entrySet()) {
                    int input = source.getKey();
                    String field = names.get(input).get(source.getValue());
                    Stacking.Pair pair = new Stacking.Pair(
                            renamedIf(given, stack.name()),
                            input,
                            renamedIf(inputs.contains(new PortRef(node, input)), field));
                    if (!pair.equals(new Stacking.Pair(stack.name(), input, field))) {
                        after = after.with(new Stacking.Pair(field, input, field))
                                .with(pair);
                    }
                }
            }
            return after.equals(before) ? text : after.text();
        } catch (TenonException listedAsAProblem) {
            return text;
        }
    }

    private String renamedIf(boolean affected, String name) {
        return affected && name.equals(from) ? to : name;
    }

    private static FieldSelection selection(String text) {
        try {
            return FieldSelection.parse(text);
        } catch (TenonException listedAsAProblem) {
            return new FieldSelection(List.of());
        }
    }

    private String renamedKey(String node, Attribute attribute, String text) {
        KeyPairs before = KeyPairs.parse(text, attribute).orElse(new KeyPairs(List.of()));
        KeyPairs after = before;
        for (PortRef input : inputs) {
            after = input.node().equals(node) ? after.renamed(input.port(), from, to) : after;
        }
        return after.equals(before) ? text : after.text(attribute);
    }

    private static boolean namesCodeFile(GraphNode node, String setting) {
        return Nodes.attributes(node).stream()
                .anyMatch(attribute -> attribute.name().equals(setting) && attribute.isFileOfText());
    }
}
