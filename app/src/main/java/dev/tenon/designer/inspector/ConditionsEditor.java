package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.component.text.Conditions;
import dev.tenon.data.Schema;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A condition as rows of field, operator and value, in step with its expression. */
final class ConditionsEditor extends Form {
    private final Setting setting;
    private final TextEditor text;
    private final RowsEditor rows;
    private final Label note = Widgets.paragraph(
            "The rows cannot show this condition. It works as it is typed.", "muted", "small", SteadyScroll.MESSAGE);
    private final Button adder = Widgets.link("+ Add condition", this::addRow);
    private final Editor joining;
    private final HBox joiningRow;

    /** The last condition that rows could show. They stay, disabled, while the expression is half typed. */
    private Conditions shown = new Conditions(true, List.of());

    ConditionsEditor(Setting setting) {
        this.setting = setting;
        this.text = new TextEditor(setting);
        this.rows = new RowsEditor(
                () -> Math.max(shown.rows().size(), isListed() && !inputs().isEmpty() ? 1 : 0),
                index -> new ConditionRow(this, setting, index));
        joining = Controls.choice(
                "How the conditions combine",
                () -> List.of(
                        new Attribute.Choice("true", "All of these must hold"),
                        new Attribute.Choice("false", "Any of these must hold")),
                () -> String.valueOf(shown.all()),
                all -> setting.set(text(new Conditions(Boolean.parseBoolean(all), shown.rows()))));
        joining.view().setId(setting.controlId() + "-joining");
        joiningRow = Widgets.styled(Widgets.row(joining.view()), "field-row");
        adder.setId(setting.controlId() + "-add");
        add(
                Controls.titled(
                        setting.attribute().label(), Widgets.column(joiningRow, rows.view(), text.view(), note), adder),
                joining,
                rows,
                text);
    }

    @Override
    public void refresh() {
        Optional<Conditions> parsed = Conditions.parse(setting.written());
        shown = parsed.orElse(shown);
        rows.view().setDisable(parsed.isEmpty());
        joiningRow.setDisable(parsed.isEmpty());
        Widgets.show(joiningRow, shown.rows().size() > 1);
        Widgets.show(adder, parsed.isPresent() && !shown.rows().isEmpty());
        Widgets.show(
                note,
                parsed.isEmpty()
                        && setting.open().checker.isCurrent()
                        && setting.problems().isEmpty());
        super.refresh();
    }

    /** An empty condition is no fault of the user's yet: its first row asks for a field. */
    @Override
    public boolean showsProblems() {
        return setting.written().isBlank();
    }

    @Override
    public void goTo(int line) {
        if (setting.written().isBlank() && rows.size() > 0) {
            rows.row(0).goTo(0);
        } else {
            text.goTo(line);
        }
    }

    List<Schema> inputs() {
        return text.environment().inputs();
    }

    /** Empty for the first row of a condition that has none yet. */
    Optional<Conditions.Row> row(int index) {
        return shown.rows().stream().skip(index).findFirst();
    }

    /** The expression with this row replaced or added, or removed if it is null. */
    String textWith(int index, Conditions.@Nullable Row row) {
        List<Conditions.Row> changed = new ArrayList<>(shown.rows());
        if (index < changed.size()) {
            changed.remove(index);
        }
        if (row != null) {
            changed.add(index, row);
        }
        return text(new Conditions(shown.all(), changed));
    }

    private boolean isListed() {
        return Conditions.parse(setting.written()).isPresent();
    }

    private String text(Conditions conditions) {
        return conditions.text(inputs().size() > 1);
    }

    /** A new row starts as a copy of the last, so it changes no result until it is edited. */
    private void addRow() {
        int count = shown.rows().size();
        setting.set(textWith(count, shown.rows().get(count - 1)));
        Platform.runLater(() -> rows.row(rows.size() - 1).goTo(0));
    }
}
