package dev.tenon.designer.inspector;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.component.Attribute;
import dev.tenon.component.KeyText;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.FieldRename;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.TransformText;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.PortRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** An aggregate's output fields as rows of name, function and input field, in step with their text. */
final class MeasuresEditor extends Form {
    private static final String KEY_FIELD = "group field";
    private static final String COUNT_NAME = "rows";
    private static final List<String> FUNCTIONS =
            List.of(KEY_FIELD, "count", "countunique", "sum", "avg", "min", "max", "median", "first", "last");
    private static final String NAME = "\\$(?:([\\p{L}\\d_]+)|\"([^\"\\\\;]+)\")";
    private static final Pattern ITEM =
            Pattern.compile("\\s*" + NAME + "\\s*:=\\s*(?:(\\w+)\\((?:" + NAME + ")?\\)|" + NAME + ")\\s*");

    /** @param field empty for a function without one */
    private record Measure(String name, String function, String field) {
        @Override
        public String toString() {
            String input = field.isEmpty() ? "" : KeyText.reference(field);
            return KeyText.reference(name) + ":=" + (function.equals(KEY_FIELD) ? input : function + "(" + input + ")");
        }
    }

    private final Setting setting;
    private final RebuiltEditor<?> rows;

    MeasuresEditor(Setting setting) {
        this.setting = setting;
        TextEditor text = new TextEditor(setting);
        rows = new RebuiltEditor<>(
                () -> List.of(measures(), fields()),
                state -> measures()
                        .map(all -> IntStream.range(0, all.size())
                                .mapToObj(index -> row(index, all.get(index)))
                                .toList())
                        .orElse(List.of()));
        Button adder = Widgets.link("+ Add field", this::add);
        adder.setId("add-measure");
        add(
                Controls.titled(setting.attribute().label(), Widgets.column(rows.view(), text.view()), adder),
                rows,
                text,
                Editor.of(adder, () -> Widgets.show(adder, measures().isPresent())));
    }

    /** Empty if the text has more in it than the rows can show. */
    private Optional<List<Measure>> measures() {
        List<Measure> measures = new ArrayList<>();
        for (String item : setting.written().split(";", -1)) {
            Matcher parts = ITEM.matcher(item);
            if (parts.matches()) {
                measures.add(new Measure(
                        first(parts, 1, 2), requireNonNullElse(parts.group(3), KEY_FIELD), first(parts, 4, 5, 6, 7)));
            } else if (!item.isBlank()) {
                return Optional.empty();
            }
        }
        return Optional.of(measures);
    }

    private static String first(Matcher parts, int... groups) {
        return Arrays.stream(groups)
                .mapToObj(parts::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
    }

    private List<Field> fields() {
        return setting.input(0).map(Schema::fields).orElse(List.of());
    }

    private Node row(int index, Measure measure) {
        Consumer<Measure> replace = changed -> change(all -> all.set(index, changed));
        TextField name = Controls.committed("Output name", measure.name(), typed -> {
            PortRef output = new PortRef(setting.node(), 0);
            if (setting.open().checker.output(output).isPresent()) {
                setting.open().renameField(output, measure.name(), typed.strip(), this::refuse);
            } else if (!typed.isBlank()) {
                replace.accept(new Measure(typed.strip(), measure.function(), measure.field()));
            }
        });
        name.setId("measure-" + measure.name());
        Region function = Controls.pick(
                "Function",
                FUNCTIONS,
                measure.function(),
                chosen -> recompute(index, measure, chosen, fieldFor(measure, chosen)));
        function.setId("function-" + measure.name());
        Region field = Controls.pick(
                "Input field",
                fields().stream().map(Field::name).toList(),
                measure.field(),
                chosen -> recompute(index, measure, measure.function(), chosen));
        field.setVisible(!measure.field().isEmpty());
        return Widgets.styled(
                Widgets.row(
                        Widgets.growing(name),
                        Widgets.growing(function),
                        Widgets.growing(field),
                        Widgets.iconButton(
                                Feather.X, "Remove " + measure.name(), () -> change(all -> all.remove(index)))),
                "field-row");
    }

    private String fieldFor(Measure measure, String function) {
        return function.equals("count") ? "" : measure.field().isEmpty() ? likelyField() : measure.field();
    }

    /** A name that only says what the measure was, such as that of a count, changes with it: also in the later nodes. */
    private void recompute(int index, Measure old, String function, String field) {
        List<Measure> all = measures().orElseThrow();
        List<String> others = all.stream()
                .map(Measure::name)
                .filter(name -> !name.equals(old.name()))
                .toList();
        boolean follows = old.name().equals(plainName(old.field(), others));
        String name = follows ? plainName(field, others) : old.name();
        all.set(index, new Measure(name, function, field));
        PortRef output = new PortRef(setting.node(), 0);
        OpenGraph open = setting.open();
        if (name.equals(old.name()) || open.document.graph().edgeOutOf(output).isEmpty()) {
            setting.set(text(all));
            return;
        }
        open.editWithPlan(
                plan -> Nodes.set(
                        FieldRename.after(plan, output, old.name(), name),
                        setting.node(),
                        setting.attribute(),
                        text(all)),
                takenLater -> change(now -> now.set(index, new Measure(old.name(), function, field))));
    }

    private static String plainName(String field, List<String> taken) {
        return TransformText.freeName(field.isEmpty() ? COUNT_NAME : field, "", taken);
    }

    private static String text(List<Measure> measures) {
        return measures.stream().map(Measure::toString).collect(Collectors.joining("; "));
    }

    private void refuse(String message) {
        setting.open().report(message);
        rows.revert();
    }

    /** The first press gives the group's fields and a count, and each further one a sum. */
    private void add() {
        change(all -> {
            if (all.isEmpty()) {
                groupFields().forEach(field -> all.add(new Measure(field, KEY_FIELD, field)));
                all.add(new Measure(COUNT_NAME, "count", ""));
            } else {
                all.add(new Measure(
                        TransformText.freeName(
                                "total", "", all.stream().map(Measure::name).toList()),
                        "sum",
                        likelyField()));
            }
        });
    }

    private List<String> groupFields() {
        String key = setting.open()
                .document
                .graph()
                .node(setting.node())
                .flatMap(node ->
                        Nodes.attribute(node, Attribute.Kind.FIELDS).map(groupBy -> node.setting(groupBy.name())))
                .orElse("");
        return FieldListEditor.parts(key).stream()
                .map(FieldListEditor.Part::field)
                .toList();
    }

    private String likelyField() {
        return likelyField(fields());
    }

    /** The last number, which is seldom an id, or else the first field. */
    static String likelyField(List<Field> fields) {
        return fields.stream()
                .filter(field -> field.type().isNumeric())
                .reduce((earlier, later) -> later)
                .or(() -> fields.stream().findFirst())
                .map(Field::name)
                .orElse("");
    }

    private void change(Consumer<List<Measure>> change) {
        measures().ifPresent(all -> {
            change.accept(all);
            setting.set(text(all));
        });
    }
}
