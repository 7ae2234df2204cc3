package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeyText;
import dev.tenon.component.text.Conditions;
import dev.tenon.component.text.FieldSelection;
import dev.tenon.component.text.Formulas;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Spelling;
import dev.tenon.plan.Plan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The edits of a column's menu. Each adds a line to the node that shows the column or to the next one, if that node does
 * such work, and otherwise adds a node. They plan the graph, so call them off the UI thread.
 */
public final class ColumnEdits {

    /** @param node the node that does the work */
    public record Edited(Graph graph, String node) {}

    private final Plan plan;
    private final Graph graph;
    private final Function<Graph, Plan> planner;
    private final PortRef output;
    private final Schema schema;
    private final Field field;

    /** @throws TenonException if the output does not have the column */
    public ColumnEdits(Graph graph, Function<Graph, Plan> planner, PortRef output, String column) {
        this.plan = planner.apply(graph);
        this.graph = graph;
        this.planner = planner;
        this.output = output;
        this.schema = plan.output(output)
                .filter(known -> known.names().contains(column))
                .orElseThrow(() -> new TenonException(Nodes.label(graph, output.node()) + " no longer gives the field "
                        + Values.quoted(column) + "."));
        this.field = schema.field(schema.names().indexOf(column));
    }

    /** The nodes downstream follow the new name. */
    public Edited rename(String name) {
        if (followsFoundFields()) {
            return renameByCopy(name);
        }
        Edited select = selecting();
        PortRef selected = new PortRef(select.node, 0);
        Graph listed = select.graph;
        if (text(select, Attribute.Kind.SELECTION).isBlank()) {
            List<String> names =
                    planner.apply(listed).output(selected).orElse(schema).names();
            listed = with(
                            with(select, Attribute.Kind.FIELDS, ""),
                            Attribute.Kind.SELECTION,
                            FieldSelection.of(names).text())
                    .graph;
        }
        return new Edited(FieldRename.after(planner.apply(listed), selected, field.name(), name), select.node);
    }

    public Edited remove() {
        Edited select = selecting();
        List<FieldSelection.Item> kept =
                FieldSelection.parse(text(select, Attribute.Kind.SELECTION)).items();
        if (kept.size() == 1 || schema.size() == 1) {
            throw new TenonException("The only field cannot be removed.");
        }
        if (kept.isEmpty()) {
            String dropped = text(select, Attribute.Kind.FIELDS);
            return with(
                    select,
                    Attribute.Kind.FIELDS,
                    (dropped.isBlank() ? "" : dropped + ";") + KeyText.reference(field.name()));
        }
        return with(
                select,
                Attribute.Kind.SELECTION,
                new FieldSelection(kept.stream()
                                .filter(item -> !item.name().equals(field.name()))
                                .toList())
                        .text());
    }

    /** Replaces the column by an expression, which is made from the code that refers to the column. */
    public Edited compute(UnaryOperator<String> expression) {
        return withFormulas(new Formulas.Line(field.name(), expression.apply(reference())));
    }

    /** Replaces every occurrence of a text. Neither text has special characters. */
    public Edited replace(String part, String replacement) {
        if (part.isEmpty()) {
            throw new TenonException("Type the text to replace. To give empty cells a value, use Fill blanks.");
        }
        return compute(column -> column + ".replaceAll(" + Spelling.literal(part) + ", "
                + Spelling.literal(replacement.replace("$", "$$")) + ")");
    }

    /** Adds two fields: the text before the first separator, and all that follows it. */
    public Edited split(String separator) {
        if (separator.isEmpty()) {
            throw new TenonException("Type the text at which to split, such as a comma or a space.");
        }
        String literal = Spelling.literal(separator);
        String pieces = reference() + ".split(" + literal + ")";
        return withFormulas(
                new Formulas.Line(freeName(field.name() + " 1"), pieces + ".at(0)"),
                new Formulas.Line(freeName(field.name() + " 2"), pieces + ".slice(1).join(" + literal + ")"));
    }

    /** Puts a value where the column is null, or for text also empty or only spaces. */
    public Edited fillBlanks(String typed) {
        Conditions.Constant value = Conditions.Constant.of(typed, field.type());
        String literal = value.quoted() ? Spelling.literal(value.text()) : value.text();
        return switch (field.type()) {
            case STRING -> compute(column -> "isBlank(" + column + ") ? " + literal + " : " + column);
            case DATE -> compute(column -> column + " ?? toDate(" + literal + ")");
            case TIME -> compute(column -> column + " ?? toTime(" + literal + ")");
            default -> {
                if (value.quoted()) {
                    throw new TenonException(Values.quoted(typed) + " does not fit " + Values.quoted(field.name())
                            + ", whose type is " + field.typeName() + ".");
                }
                yield compute(column -> column + " ?? " + literal);
            }
        };
    }

    /** Keeps, or else drops, the rows in which the column has this value. */
    public Edited filter(@Nullable Object value, boolean keep) {
        Conditions.Reference column = new Conditions.Reference(0, field.name());
        Conditions.Row row = value == null
                ? new Conditions.Row(column, keep ? Conditions.Operator.NULL : Conditions.Operator.NOT_NULL, null)
                : new Conditions.Row(
                        column,
                        keep ? Conditions.Operator.EQUALS : Conditions.Operator.DIFFERS,
                        Conditions.Constant.of(plainText(value), field.type()));
        Edited filter = shownOrNext(Declaration.Role.FILTER)
                .filter(node -> graph.edgeOutOf(new PortRef(node.node, 1)).isEmpty()
                        && allOf(node).isPresent())
                .findFirst()
                .orElseGet(() -> added(Declaration.Role.FILTER));
        List<Conditions.Row> rows = new ArrayList<>(allOf(filter).orElseThrow());
        rows.add(row);
        return with(filter, Attribute.Kind.EXPRESSION, new Conditions(true, rows).text(false));
    }

    public Edited sort(boolean descending) {
        return with(
                added(Declaration.Role.SORT),
                Attribute.Kind.SORT_KEY,
                KeyText.reference(field.name()) + (descending ? "(d)" : "(a)"));
    }

    /** Counts the rows of each value. Nodes that need the single rows keep getting them, so the groups branch off. */
    public Edited group() {
        Edited groups;
        if (next().filter(node -> !Nodes.isIn(Declaration.Group.WRITE, node)).isPresent()) {
            GraphNode node = create(graph, Declaration.Role.GROUP);
            groups = new Edited(Nodes.addAfter(graph, node, output), node.id());
        } else {
            groups = added(Declaration.Role.GROUP);
        }
        String key = KeyText.reference(field.name());
        String count = KeyText.reference(TransformText.freeName("rows", "", List.of(field.name())));
        return with(
                with(groups, Attribute.Kind.FIELDS, key),
                Attribute.Kind.MAPPING,
                key + ":=" + key + "; " + count + ":=count()");
    }

    /** A list of the fields to keep would leave out those that a pivot finds next month, so the column is copied and dropped. */
    private Edited renameByCopy(String name) {
        Edited copy = added(Declaration.Role.FORMULA);
        Edited drop = added(copy.graph, new PortRef(copy.node, 0), Declaration.Role.SELECT);
        Graph passing = with(
                        new Edited(drop.graph, copy.node),
                        Attribute.Kind.FORMULAS,
                        new Formulas(List.of(new Formulas.Line(field.name(), reference()))).text())
                .graph;
        Graph followed = FieldRename.after(planner.apply(passing), new PortRef(drop.node, 0), field.name(), name);
        Graph copied = with(
                        new Edited(followed, copy.node),
                        Attribute.Kind.FORMULAS,
                        new Formulas(List.of(new Formulas.Line(name, reference()))).text())
                .graph;
        return with(new Edited(copied, drop.node), Attribute.Kind.FIELDS, KeyText.reference(field.name()));
    }

    private boolean followsFoundFields() {
        return plan.nodes().stream()
                .anyMatch(node ->
                        node.findsFields() && Edges.downstream(graph, node.id()).contains(output.node()));
    }

    /** A selection that gives the column under its name. */
    private Edited selecting() {
        return shownOrNext(Declaration.Role.SELECT)
                .filter(node -> node.node.equals(output.node()) || passesColumn(node))
                .findFirst()
                .orElseGet(() -> added(Declaration.Role.SELECT));
    }

    private boolean passesColumn(Edited select) {
        return plan.output(new PortRef(select.node, 0))
                        .filter(given -> given.names().contains(field.name()))
                        .isPresent()
                && FieldSelection.parse(text(select, Attribute.Kind.SELECTION)).items().stream()
                        .noneMatch(item -> item.isRenamed()
                                && (item.name().equals(field.name())
                                        || item.source().equals(field.name())));
    }

    /** In the next node the lines come first, so that its own formulas see their results. */
    private Edited withFormulas(Formulas.Line... lines) {
        Edited formula =
                shownOrNext(Declaration.Role.FORMULA).findFirst().orElseGet(() -> added(Declaration.Role.FORMULA));
        String own = text(formula, Attribute.Kind.FORMULAS).strip();
        String more = new Formulas(List.of(lines)).text();
        return with(
                formula,
                Attribute.Kind.FORMULAS,
                (formula.node.equals(output.node()) ? own + "\n" + more : more + "\n" + own).strip());
    }

    /** The rows of a filter's condition, if every one of them must hold. */
    private static Optional<List<Conditions.Row>> allOf(Edited filter) {
        return Conditions.parse(text(filter, Attribute.Kind.EXPRESSION))
                .filter(Conditions::all)
                .map(Conditions::rows);
    }

    /** Saved fields on a node's output would no longer fit it, so such a node is left as it is. */
    private Stream<Edited> shownOrNext(Declaration.Role role) {
        return Stream.concat(graph.node(output.node()).filter(shown -> output.port() == 0).stream(), next().stream())
                .filter(node -> Nodes.has(role, node)
                        && !Nodes.isDisabled(node)
                        && SavedFields.of(graph, new PortRef(node.id(), 0)).isEmpty())
                .map(node -> new Edited(graph, node.id()));
    }

    private Optional<GraphNode> next() {
        return graph.edgeOutOf(output).flatMap(edge -> graph.node(edge.to().node()));
    }

    private Edited added(Declaration.Role role) {
        return added(graph, output, role);
    }

    private static Edited added(Graph graph, PortRef after, Declaration.Role role) {
        GraphNode node = create(graph, role);
        Box source = new CanvasLayout(graph).shape(after.node()).box();
        return new Edited(
                graph.edgeOutOf(after)
                        .map(edge -> Edges.splice(
                                Nodes.put(graph, node, source.right() + CanvasLayout.GAP, source.y()),
                                edge.id(),
                                node.id()))
                        .orElseGet(() -> Nodes.addAfter(graph, node, after)),
                node.id());
    }

    private static GraphNode create(Graph graph, Declaration.Role role) {
        Declaration declaration = Catalog.installed().withRole(role);
        return Nodes.create(graph, declaration, declaration.title());
    }

    private static String text(Edited edited, Attribute.Kind kind) {
        GraphNode node = edited.graph.node(edited.node).orElseThrow();
        return node.setting(Nodes.attribute(node, kind).orElseThrow().name());
    }

    private static Edited with(Edited edited, Attribute.Kind kind, String value) {
        Attribute attribute = Nodes.attribute(edited.graph.node(edited.node).orElseThrow(), kind)
                .orElseThrow();
        return new Edited(Nodes.set(edited.graph, edited.node, attribute, value), edited.node);
    }

    private static String plainText(Object value) {
        return value instanceof Double number && Double.isFinite(number)
                ? BigDecimal.valueOf(number).toPlainString()
                : Values.text(value);
    }

    private String reference() {
        return Spelling.shortReference(field.name());
    }

    private String freeName(String wanted) {
        return TransformText.freeName(wanted, "", schema.names());
    }
}
