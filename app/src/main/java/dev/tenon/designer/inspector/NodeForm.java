package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.component.FieldFetcher;
import dev.tenon.component.Relation;
import dev.tenon.component.spi.Databases;
import dev.tenon.designer.code.CodeEditor;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.Subgraphs;
import dev.tenon.designer.edit.Wording;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.GraphChecker;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A node's settings: the join type and key first, code last, and the seldom needed ones folded away. */
final class NodeForm extends Form {
    private final OpenGraph open;
    private final String id;
    private final Dialogs dialogs;
    private final @Nullable FieldFetcher fetcher;
    private final Map<String, Editor> editors = new HashMap<>();
    private final Set<String> inView = new HashSet<>();
    private final DataQuestions findings;
    private final Editor more;

    NodeForm(OpenGraph open, GraphNode node, Dialogs dialogs) {
        this.open = open;
        this.id = node.id();
        this.dialogs = dialogs;
        Declaration declaration = Nodes.declaration(node).orElse(null);
        this.fetcher = declaration == null ? null : declaration.fieldFetcher();
        List<Attribute> attributes = declaration == null ? asWritten(node) : spelledOut(declaration, node);
        Map<Boolean, List<Attribute>> folded = attributes.stream()
                .sorted(Comparator.comparingInt(NodeForm::rank))
                .collect(Collectors.partitioningBy(attribute -> isFolded(attribute, node)));
        folded.getOrDefault(false, List.of()).forEach(attribute -> inView.add(attribute.name()));
        findings = new DataQuestions(open, id, this::refresh);
        add(findings.questionEditor());
        if (Nodes.isIn(Declaration.Group.READ, node)) {
            add(new ChangedColumnsCard(open, id));
        }
        add(problems(
                () -> open.checker.problems(id).stream()
                        .filter(problem -> !inView.contains(problem.attribute())
                                && !findings.covers(problem)
                                && !GraphChecker.isLooseEnd(problem))
                        .toList(),
                Wording::of));
        folded.getOrDefault(false, List.of()).forEach(attribute -> add(this, attribute));
        if (fetcher != null && attributes.stream().noneMatch(attribute -> attribute.kind() == Attribute.Kind.SQL)) {
            add(new QueryFields(open, id, fetcher));
        }
        if (Subgraphs.isCall(node)) {
            add(new ArgumentsEditor(open, id));
        }
        add(findings.takenEditor());
        more = Controls.fold("More settings", false, () -> moreForm(folded.getOrDefault(true, List.of())));
        add(more);
        if (declaration != null
                && declaration.inputs().isEmpty()
                && !Nodes.has(Declaration.Role.SUBGRAPH_INPUT, node)
                && !declaration.outputs().isEmpty()) {
            add(new SchemaEditor(open, new PortRef(id, 0)));
        }
    }

    void goTo(String attribute, int line) {
        if (!attribute.isEmpty() && !inView.contains(attribute)) {
            more.goTo(0);
        }
        editors.getOrDefault(attribute, this).goTo(line);
    }

    /** What the file says of a component that Tenon does not know stays open to editing. */
    private static List<Attribute> asWritten(GraphNode node) {
        return node.settings().entrySet().stream()
                .filter(setting -> !setting.getKey().matches("id|type|gui.*"))
                .map(setting -> Attribute.of(
                        setting.getKey(),
                        setting.getKey(),
                        setting.getValue().contains("\n") ? Attribute.Kind.CODE : Attribute.Kind.TEXT,
                        ""))
                .toList();
    }

    private List<Attribute> spelledOut(Declaration declaration, GraphNode node) {
        int lookups = open.document.graph().edgesInto(id).size() - 1;
        List<Attribute> attributes = new ArrayList<>();
        Set<String> complements = declaration.attributes().stream()
                .flatMap(one -> one.relations(Relation.Complement.class).stream())
                .map(Relation.Complement::setting)
                .collect(Collectors.toSet());
        for (Attribute one : declaration.attributes()) {
            if (complements.contains(one.name())) {
                continue;
            }
            boolean numbered = one.is(Attribute.Trait.PER_LOOKUP) && lookups > 1;
            if (!numbered || !node.setting(one.name()).isEmpty()) {
                attributes.add(one);
            }
            for (int lookup = 1; numbered && lookup <= lookups; lookup++) {
                attributes.add(new Attribute(
                        one.name() + lookup,
                        one.label() + ", lookup " + lookup,
                        one.kind(),
                        one.help(),
                        one.defaultValue(),
                        one.choices(),
                        one.traits(),
                        one.relations()));
            }
        }
        attributes.add(Catalog.PARALLELISM);
        return attributes;
    }

    private static int rank(Attribute attribute) {
        return switch (attribute.kind()) {
            case JOIN_TYPE -> 0;
            case HASH_KEY, MERGE_KEY -> 1;
            case CODE -> 3;
            default -> 2;
        };
    }

    /** A join's optional condition is folded too, to leave its transform room on a small screen. */
    private static boolean isFolded(Attribute attribute, GraphNode node) {
        String written = node.setting(attribute.name());
        return (attribute.is(Attribute.Trait.ADVANCED) || attribute.is(Attribute.Trait.PER_LOOKUP))
                && (written.isEmpty() || written.equals(attribute.defaultValue()));
    }

    private Editor moreForm(List<Attribute> attributes) {
        Form folded = new Form();
        attributes.forEach(attribute -> add(folded, attribute));
        Document document = open.document;
        return folded.beside(
                "Phase",
                Controls.choice(
                        "Phase",
                        () -> IntStream.rangeClosed(
                                        0,
                                        1
                                                + document.graph().nodes().stream()
                                                        .mapToInt(GraphNode::phase)
                                                        .max()
                                                        .orElse(0))
                                .limit(200)
                                .mapToObj(phase -> new Attribute.Choice(String.valueOf(phase), String.valueOf(phase)))
                                .toList(),
                        () -> String.valueOf(
                                document.graph().node(id).map(GraphNode::phase).orElse(0)),
                        phase -> document.edit(graph -> graph.node(id)
                                .map(node -> graph.withNode(node.inPhase(Integer.parseInt(phase))))
                                .orElse(graph))));
    }

    private void add(Form target, Attribute attribute) {
        Setting setting = new Setting(open, id, attribute);
        Editor editor = Editors.of(setting, dialogs);
        Editor faults = problems(
                () -> setting.problems().stream()
                        .filter(problem -> !findings.covers(problem) && !editor.showsProblems())
                        .toList(),
                Wording::underItsSetting);
        VBox row = Widgets.column(editor.view(), faults.view());

        if (!attribute.help().isEmpty()) {
            editor.view().setAccessibleHelp(Wording.help(attribute));
            if (editor.view().lookup(".form-label") instanceof Label label) {
                label.setTooltip(Widgets.tooltip(Wording.help(attribute)));
            }
        }
        editors.put(attribute.name(), editor);
        target.add(row, editor, faults, Editor.of(row, () -> stretch(row, attribute.kind())));
        if (attribute.kind() == Attribute.Kind.TABLE) {
            target.add(new TablePicker(setting, Databases.Table::name));
        } else if (attribute.kind() == Attribute.Kind.SQL) {
            target.add(new TablePicker(setting, fetcher == null ? null : table -> TablePicker.query(setting, table)));
        }
        if (fetcher != null && attribute.kind() == Attribute.Kind.SQL) {
            target.add(new QueryFields(open, id, fetcher));
        }
    }

    /** While a setting's row shows a page of code or SQL, that page takes the height that the form has to spare. So does the mapping that stands in for code. */
    private static void stretch(VBox row, Attribute.Kind kind) {
        Node page = row.lookup("." + CodeEditor.PAGE);
        if (page != null) {
            List<Node> around = Widgets.outwardFrom(page)
                    .takeWhile(part -> !part.equals(row))
                    .toList();
            around.forEach(part -> VBox.setVgrow(part, Priority.ALWAYS));
            VBox.setVgrow(row, page.isVisible() || kind == Attribute.Kind.CODE ? Priority.ALWAYS : Priority.NEVER);
        }
    }

    private Editor problems(Supplier<List<Problem>> problems, BiFunction<Problem, Graph, String> wording) {
        return new RebuiltEditor<>(
                problems,
                found -> found.stream()
                        .limit(3)
                        .<Node>map(problem -> Widgets.paragraph(
                                wording.apply(problem, open.document.graph()),
                                "problem",
                                SteadyScroll.MESSAGE,
                                Wording.isPrompt(problem) ? "muted" : problem.stopsRun() ? "error" : "warning"))
                        .toList());
    }
}
