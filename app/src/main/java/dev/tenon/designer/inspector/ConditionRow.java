package dev.tenon.designer.inspector;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Attribute;
import dev.tenon.component.text.Conditions.Constant;
import dev.tenon.component.text.Conditions.Operand;
import dev.tenon.component.text.Conditions.Operator;
import dev.tenon.component.text.Conditions.Reference;
import dev.tenon.component.text.Conditions.Row;
import dev.tenon.component.text.Conditions.Texts;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.designer.chores.InputSamples;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.runtime.Sample;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One row of a {@link ConditionsEditor}. Its value is typed, picked from the data, or another field. */
final class ConditionRow implements Editor {
    private static final int MOST_OFFERED = 12;

    private final ConditionsEditor owner;
    private final Setting setting;
    private final int index;
    private final TextField value = Widgets.growing(new TextField());
    private final MenuButton offers = Widgets.styled(new MenuButton(), "value-offers");
    private final Editor field;
    private final Editor operator;
    private final Editor typed;
    private final Editor otherField;
    private final Button remove;
    private final HBox valueRow;
    private final VBox view;

    ConditionRow(ConditionsEditor owner, Setting setting, int index) {
        this.owner = owner;
        this.setting = setting;
        this.index = index;
        field = Controls.choice(
                "Field",
                () -> choices(any -> true),
                () -> row().map(row -> key(row.field())).orElse(""),
                key -> chooseField(reference(key)));
        operator = Controls.choice(
                "Operator",
                this::operators,
                () -> row().map(row -> row.operator().name()).orElse(""),
                name -> chooseOperator(Operator.valueOf(name)));
        typed = Controls.text(
                setting.open().document,
                value,
                "Value",
                this::valueText,
                text -> row().ifPresent(row ->
                        setting.type(owner.textWith(index, withValue(row, operand(text, row))))));
        otherField = Controls.choice(
                "Other field",
                () -> choices(this::isComparable),
                () -> row().map(Row::value).orElse(null) instanceof Reference other ? key(other) : "",
                key -> setValue(reference(key)));
        remove = Widgets.iconButton(Feather.X, "Remove this condition", () -> write(null));
        offers.setAccessibleText("Values and fields to compare with");
        offers.setOnShowing(event -> offer());
        offers.getItems().add(new MenuItem());
        String id = setting.controlId() + "-" + index;
        Map.of(
                        "field",
                        field.view(),
                        "operator",
                        operator.view(),
                        "value",
                        value,
                        "other",
                        otherField.view(),
                        "offers",
                        offers,
                        "remove",
                        remove)
                .forEach((part, control) -> control.setId(id + "-" + part));
        valueRow = Widgets.styled(Widgets.row(value, Widgets.growing((Region) otherField.view()), offers), "field-row");
        view = Widgets.styled(
                Widgets.column(
                        Widgets.styled(
                                Widgets.row(
                                        Widgets.growing((Region) field.view()),
                                        Widgets.styled(operator.view(), "operator"),
                                        remove),
                                "field-row"),
                        valueRow),
                "card",
                "condition");
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void goTo(int line) {
        field.view().requestFocus();
    }

    @Override
    public void refresh() {
        Row row = row().orElse(null);
        List.of(field, operator, typed, otherField).forEach(Editor::refresh);
        Widgets.show(operator.view(), row != null);
        Widgets.show(remove, row != null);
        Widgets.show(valueRow, row != null && row.operator().takesValue());
        if (row != null) {
            Widgets.show(value, !(row.value() instanceof Reference));
            Widgets.show(otherField.view(), row.value() instanceof Reference);
            value.setPromptText(
                    row.operator().takesList()
                            ? "one; another; a third"
                            : switch (type(row.field())) {
                                case DATE -> "a date such as 2025-12-31";
                                case TIME -> "a time such as 17:30";
                                case BOOLEAN -> "true or false";
                                case STRING, BYTE -> "a text";
                                default -> "a number";
                            });
        }
    }

    private Optional<Row> row() {
        return owner.row(index);
    }

    private void write(@Nullable Row row) {
        setting.set(owner.textWith(index, row));
    }

    private void setValue(Operand operand) {
        row().ifPresent(row -> write(withValue(row, operand)));
    }

    private static Row withValue(Row row, Operand operand) {
        return new Row(row.field(), row.operator(), operand);
    }

    /** The operator and the value stay if the new field is of the same type. */
    private void chooseField(Reference chosen) {
        write(row().filter(row -> type(row.field()) == type(chosen) && !chosen.equals(row.value()))
                .map(row -> new Row(chosen, row.operator(), row.value()))
                .orElseGet(() -> new Row(chosen, Operator.EQUALS, firstValue(chosen))));
        value.requestFocus();
        value.selectAll();
    }

    private void chooseOperator(Operator chosen) {
        row().ifPresent(row -> {
            Row bare = new Row(row.field(), chosen, null);
            boolean keeps =
                    row.value() != null && chosen.takesList() == row.operator().takesList();
            write(
                    !chosen.takesValue()
                            ? bare
                            : withValue(
                                    bare,
                                    keeps
                                            ? requireNonNull(row.value())
                                            : row.value() == null && !chosen.takesList()
                                                    ? firstValue(row.field())
                                                    : operand(valueText(), bare)));
            value.requestFocus();
        });
    }

    /** A join mostly compares with a field of its other side. */
    private Operand firstValue(Reference chosen) {
        FieldType type = type(chosen);
        return references()
                .filter(other -> other.input() != chosen.input() && type(other) == type)
                .<Operand>map(other -> other)
                .findFirst()
                .orElseGet(() -> Constant.of(
                        switch (type) {
                            case STRING, BYTE -> "";
                            case DATE -> LocalDate.now(ZoneId.systemDefault()).toString();
                            case TIME -> "12:00:00";
                            case BOOLEAN -> "true";
                            default -> "0";
                        },
                        type));
    }

    private Operand operand(String text, Row row) {
        return row.operator().takesList()
                ? new Texts(Arrays.stream(text.split(";", -1))
                        .map(String::strip)
                        .filter(each -> !each.isEmpty())
                        .toList())
                : Constant.of(text, type(row.field()));
    }

    /** What was typed stays as it is while it means the row's value, as {@code 007} means 7. */
    private String valueText() {
        Row row = row().orElse(null);
        if (row == null || row.value() == null || row.value() instanceof Reference) {
            return "";
        }
        if (operand(value.getText(), row).equals(row.value())) {
            return value.getText();
        }
        return row.value() instanceof Texts list ? String.join("; ", list.texts()) : ((Constant) row.value()).text();
    }

    /** Text is blank or not, which covers null. An operator that the expression has is offered in any case. */
    private List<Attribute.Choice> operators() {
        return row().stream()
                .flatMap(row -> Arrays.stream(Operator.values())
                        .filter(each -> each == row.operator()
                                || (each.suits(type(row.field()))
                                        && !(type(row.field()) == FieldType.STRING
                                                && (each == Operator.NULL || each == Operator.NOT_NULL)))))
                .map(each -> new Attribute.Choice(each.name(), each.label()))
                .toList();
    }

    /** Lists the other kind of value at once, and the commonest of the first values as soon as they are read. */
    private void offer() {
        Row row = row().orElseThrow();
        Optional<Reference> other = references().filter(this::isComparable).findFirst();
        MenuItem kind = row.value() instanceof Reference
                ? item("A fixed value", () -> setValue(operand("", row)))
                : item("Another field", () -> other.ifPresent(this::setValue));
        kind.setDisable(!(row.value() instanceof Reference)
                && (other.isEmpty() || row.operator().takesList()));
        offers.getItems().setAll(kind);
        setting.open()
                .checker
                .plan()
                .ifPresent(plan -> Background.run(
                        () -> commonest(
                                InputSamples.of(plan, setting.node())
                                        .get(row.field().input()),
                                row.field().field()),
                        values -> {
                            offers.getItems().setAll(kind);
                            if (!values.isEmpty()) {
                                offers.getItems().add(new SeparatorMenuItem());
                            }
                            values.forEach(
                                    text -> offers.getItems().add(item(Figures.visible(text), () -> pick(text))));
                        },
                        noValues -> {}));
    }

    private void pick(String text) {
        row().ifPresent(row -> setValue(
                row.value() instanceof Texts list
                        ? new Texts(Stream.concat(list.texts().stream(), Stream.of(text))
                                .distinct()
                                .toList())
                        : Constant.of(text, type(row.field()))));
    }

    private static List<String> commonest(@Nullable Sample sample, String name) {
        int field = sample == null ? -1 : sample.schema().indexOf(name);
        if (sample == null || field < 0) {
            return List.of();
        }
        Map<String, Long> counts = IntStream.range(0, sample.rows().size())
                .mapToObj(row ->
                        Values.get(sample.schema().field(field), sample.rows().column(field), row))
                .filter(Objects::nonNull)
                .map(Values::text)
                .filter(text -> text.length() <= 80)
                .collect(Collectors.groupingBy(text -> text, LinkedHashMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_OFFERED)
                .map(Map.Entry::getKey)
                .toList();
    }

    private static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    private boolean isComparable(Reference other) {
        return row().map(Row::field)
                .filter(own -> !own.equals(other))
                .map(this::type)
                .filter(type ->
                        type == type(other) || (type.isNumeric() && type(other).isNumeric()))
                .isPresent();
    }

    private Stream<Reference> references() {
        List<Schema> inputs = owner.inputs();
        return IntStream.range(0, inputs.size())
                .boxed()
                .flatMap(input -> inputs.get(input).names().stream().map(name -> new Reference(input, name)));
    }

    private List<Attribute.Choice> choices(Predicate<Reference> wanted) {
        boolean several = owner.inputs().size() > 1;
        return references()
                .filter(wanted)
                .map(each -> new Attribute.Choice(
                        key(each), each.field() + (several ? " · " + setting.inputName(each.input()) : "")))
                .toList();
    }

    /** A field that the input lacks counts as text. */
    private FieldType type(Reference reference) {
        return owner.inputs().stream()
                .skip(reference.input())
                .limit(1)
                .filter(schema -> schema.indexOf(reference.field()) >= 0)
                .map(schema -> schema.field(schema.indexOf(reference.field())).type())
                .findFirst()
                .orElse(FieldType.STRING);
    }

    /** A choice's value. It is also what a list shows of a field that has gone. */
    private static String key(Reference reference) {
        return reference.field() + " (input " + reference.input() + ")";
    }

    private static Reference reference(String key) {
        int end = key.lastIndexOf(" (input ");
        return new Reference(Integer.parseInt(key.substring(end).replaceAll("\\D", "")), key.substring(0, end));
    }
}
