package dev.tenon.designer.inspector;

import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.designer.edit.FieldChoices;
import dev.tenon.designer.edit.FieldRename;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The input's fields as a list to tick, drag and rename in. */
final class SelectionEditor extends Form {
    /** A longer list gets a search box. */
    private static final int FEW = 12;

    private static final int MOST_SHOWN = 120;

    private final Setting setting;
    private final Setting dropped;
    private final TextField search = new TextField();
    private final RowsEditor rows = new RowsEditor(() -> this.shown.size(), Row::new);
    private final Label note = Widgets.paragraph("", "muted", "small", SteadyScroll.MESSAGE);
    private final CheckBox passNew = new CheckBox("Also keep fields that the input gains later");
    private final List<Node> asText = new ArrayList<>();

    private FieldChoices list = FieldChoices.NONE;
    private Schema input = Schema.of("", List.of());

    /** The places in the list of the rows in view. */
    private List<Integer> shown = List.of();

    SelectionEditor(Setting setting) {
        this.setting = setting;
        this.dropped = setting.complement().orElseThrow();
        search.setId("find-field");
        search.setPromptText("Find a field");
        search.setAccessibleText("Find a field");
        search.textProperty().addListener(text -> refresh());
        passNew.setId("pass-new-fields");
        passNew.getStyleClass().add("quiet");
        passNew.setOnAction(event -> write(list.passingNewFields(passNew.isSelected())));
        Button all = Widgets.link("All", () -> write(list.ticked(this::isFound, true)));
        Button none = Widgets.link("None", () -> write(list.ticked(this::isFound, false)));
        all.setId("keep-all");
        none.setId("keep-none");
        VBox content = Widgets.column(search, Widgets.styled(rows.view(), "field-list"), note, passNew);
        add(Controls.titled(setting.attribute().label(), content, all, none), rows);
        for (Setting each : List.of(setting, dropped)) {
            TextEditor text = new TextEditor(each);
            asText.add(Controls.titled(each.attribute().label() + " as text", text.view()));
            add(asText.get(asText.size() - 1), text);
        }
    }

    @Override
    public void refresh() {
        boolean listed = read();
        List<Integer> found = IntStream.range(0, listed ? list.choices().size() : 0)
                .filter(this::isFound)
                .boxed()
                .toList();
        shown = found.subList(0, Math.min(found.size(), MOST_SHOWN));
        Widgets.show(search, listed && list.choices().size() > FEW);
        Widgets.show(passNew, listed && list.onlyDrops());
        passNew.setSelected(list.passesNewFields());
        // The text stays while it is typed in, and where it names a dropped field that has gone, which has no row.
        asText.forEach(text -> Widgets.show(
                text,
                text.isFocusWithin()
                        || (!listed && setting.input(0).isPresent())
                        || (!dropped.problems().isEmpty() && !list.kept().isEmpty())));
        Widgets.say(
                note,
                !listed
                        ? (setting.input(0).isEmpty() ? "The fields are listed here once the input has some." : "")
                        : list.kept().size() + " of " + Figures.count(input.size(), "field") + " kept. "
                                + (found.size() > shown.size()
                                        ? "Search to see the " + (found.size() - shown.size()) + " that are not shown."
                                        : "Click a name to change it, or drag a row by its handle."));
        super.refresh();
    }

    /** False if the list cannot show the settings. */
    private boolean read() {
        input = setting.input(0).orElse(Schema.of("", List.of()));
        if (input.size() == 0
                || (setting.written() + dropped.written()).contains("${")
                || (!setting.written().isBlank() && !dropped.written().isBlank())) {
            return false;
        }
        try {
            list = list.read(input, setting.written(), dropped.written());
            return true;
        } catch (TenonException listedAsAProblem) {
            return false;
        }
    }

    private boolean isFound(int place) {
        FieldChoices.Choice choice = list.choices().get(place);
        return (choice.name() + "\n" + choice.source())
                .toLowerCase(Locale.ROOT)
                .contains(search.getText().strip().toLowerCase(Locale.ROOT));
    }

    private void write(FieldChoices changed) {
        list = changed;
        setting.open().document.edit(graph -> written(changed, graph));
        refresh();
    }

    private Graph written(FieldChoices changed, Graph graph) {
        return changed.written(graph, setting.node(), setting.attribute(), dropped.attribute());
    }

    /** The nodes downstream follow the new name. An emptied name goes back to the input's. */
    private void rename(int place, String typed) {
        FieldChoices.Choice choice = list.choices().get(place);
        String name = typed.isBlank() ? choice.source() : typed.strip();
        FieldChoices changed = list.renamed(place, name);
        PortRef output = new PortRef(setting.node(), 0);
        if (name.equals(choice.name())) {
            refresh();
        } else if (!choice.kept()
                || setting.open().document.graph().edgeOutOf(output).isEmpty()
                || setting.open().checker.output(output).isEmpty()) {
            write(changed);
        } else {
            setting.open()
                    .editWithPlan(
                            plan -> written(
                                    renamedIn(plan, choice, name),
                                    FieldRename.after(plan, output, choice.name(), name)),
                            message -> {
                                setting.open().report(message);
                                refresh();
                            });
        }
    }

    /** The settings are read anew, since the click that ended the typing may have changed them. */
    private FieldChoices renamedIn(Plan plan, FieldChoices.Choice choice, String name) {
        GraphNode node = plan.graph().node(setting.node()).orElseThrow();
        FieldChoices now = FieldChoices.NONE.read(
                plan.input(new PortRef(node.id(), 0)).orElseThrow(),
                node.setting(setting.attribute().name()),
                node.setting(dropped.attribute().name()));
        return now.choices().contains(choice) ? now.renamed(now.choices().indexOf(choice), name) : now;
    }

    /** The row at one position of the view. */
    private final class Row implements Editor {
        private final int index;
        private final Label handle = Widgets.label("", "drag-handle");
        private final CheckBox tick = new CheckBox();
        private final TextField name = Widgets.growing(new TextField());
        private final Label detail = Widgets.label("", "muted", "small");
        private final HBox view = Widgets.styled(Widgets.row(handle, tick, name, detail), "field-choice");
        private final Editor naming;
        private double grabbedAt;

        Row(int index) {
            this.index = index;
            naming = Controls.committed(name, () -> choice().name(), typed -> {
                if (index < shown.size()) {
                    rename(shown.get(index), typed);
                }
            });
            tick.setOnAction(event -> write(list.ticked(shown.get(index)::equals, tick.isSelected())));
            handle.setGraphic(new FontIcon(Feather.MENU));
            handle.setTooltip(Widgets.tooltip("Drag to move, or press Alt+Up or Alt+Down"));
            handle.setOnMousePressed(event -> grabbedAt = event.getSceneY());
            handle.setOnMouseDragged(event -> showMove(target(event), event.getSceneY() - grabbedAt));
            handle.setOnMouseReleased(event -> {
                showMove(index, 0);
                moveTo(target(event));
            });
            view.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        }

        @Override
        public Node view() {
            return view;
        }

        @Override
        public void refresh() {
            FieldChoices.Choice choice = choice();
            int field = input.indexOf(choice.source());
            naming.refresh();
            tick.setSelected(choice.kept());
            tick.setId("keep-" + choice.source());
            tick.setAccessibleText("Keep " + choice.source());
            name.setId("name-" + choice.source());
            name.setAccessibleText("Name of " + choice.source());
            handle.setId("move-" + choice.source());
            detail.setText(
                    field < 0
                            ? "not in the input"
                            : choice.name().equals(choice.source())
                                    ? input.field(field).type().toString()
                                    : "was " + choice.source());
            Widgets.state(detail, "failed", field < 0);
            Widgets.state(view, "dropped", !choice.kept());
        }

        private FieldChoices.Choice choice() {
            return list.choices().get(shown.get(index));
        }

        private int target(MouseEvent event) {
            return Math.max(
                    0,
                    Math.min(
                            rows.size() - 1,
                            index + (int) Math.round((event.getSceneY() - grabbedAt) / view.getHeight())));
        }

        /** This row follows the pointer, and those that it has passed make room. */
        private void showMove(int target, double offset) {
            for (int other = 0; other < rows.size(); other++) {
                int shift = other > index && other <= target ? -1 : other < index && other >= target ? 1 : 0;
                rows.row(other).view().setTranslateY(shift * view.getHeight());
            }
            view.setTranslateY(Math.max(
                    -index * view.getHeight(), Math.min((rows.size() - 1 - index) * view.getHeight(), offset)));
            view.setViewOrder(offset == 0 ? 0 : -1);
            Widgets.state(view, "dragged", offset != 0);
        }

        private void moveTo(int target) {
            if (target != index && target >= 0 && target < rows.size()) {
                // What is still being typed belongs to the field that stands at its row now.
                tick.requestFocus();
                write(list.moved(shown.get(index), shown.get(target)));
                Controls.stops(rows.row(target).view()).get(0).requestFocus();
            }
        }

        private void pressed(KeyEvent event) {
            if (event.isAltDown() && (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN)) {
                moveTo(index + (event.getCode() == KeyCode.UP ? -1 : 1));
                event.consume();
            }
        }
    }
}
