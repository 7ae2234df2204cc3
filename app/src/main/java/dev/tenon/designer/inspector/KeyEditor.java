package dev.tenon.designer.inspector;

import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.designer.chores.InputSamples;
import dev.tenon.designer.chores.KeySuggestion;
import dev.tenon.designer.edit.KeyPairs;
import dev.tenon.designer.edit.MergeSorts;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.Notice;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A join key as paired field pickers with types and sample values, in step with its text. */
final class KeyEditor extends Form {
    private static final int EXAMPLES = 3;

    private record State(Optional<KeyPairs> key, List<Optional<Schema>> inputs, Map<Integer, Sample> samples) {}

    private final Setting setting;
    private final TextEditor text;
    private Map<Integer, Sample> samples = Map.of();
    private List<Long> sampled = List.of();
    private Background.@Nullable Task sampling;

    KeyEditor(Setting setting) {
        this.setting = setting;
        text = new TextEditor(setting);
        Editor pickers = new RebuiltEditor<>(
                () -> new State(
                        key(),
                        IntStream.rangeClosed(0, setting.lookups())
                                .mapToObj(setting::input)
                                .toList(),
                        samples),
                this::rows);
        Node[] actions = setting.lookups() == 1 ? new Node[] {adder(1)} : new Node[0];
        add(
                Controls.titled(setting.attribute().label(), Widgets.column(pickers.view(), text.view()), actions),
                pickers,
                text);
        if (needsOrder()) {
            Button sort = Widgets.link(
                    "Sort the inputs by this key",
                    () -> key().ifPresent(key ->
                            setting.open().document.edit(graph -> MergeSorts.apply(graph, setting.node(), key))));
            sort.setId("sort-inputs");
            add(sort);
        }
    }

    @Override
    public void refresh() {
        super.refresh();
        OpenGraph open = setting.open();
        List<Long> sources = open.document.graph().edgesInto(setting.node()).stream()
                .map(edge -> open.document.signatures().getOrDefault(edge.from().node(), 0L))
                .toList();
        // The preview is what the user waits for, so the examples come after it.
        if (!sources.equals(sampled) && open.checker.isCurrent() && !open.previewer.isBusy()) {
            sampled = sources;
            if (sampling != null) {
                sampling.cancel();
            }
            open.checker
                    .plan()
                    .ifPresent(plan -> sampling = Background.run(
                            () -> InputSamples.of(plan, setting.node()),
                            found -> {
                                samples = found;
                                super.refresh();
                            },
                            open::report));
        }
    }

    @Override
    public void goTo(int line) {
        text.goTo(line);
    }

    private boolean needsOrder() {
        return setting.open()
                .document
                .graph()
                .node(setting.node())
                .filter(MergeSorts::areNeeded)
                .isPresent();
    }

    private Optional<KeyPairs> key() {
        return KeyPairs.parse(setting.written(), setting.attribute());
    }

    private List<Node> rows(State state) {
        List<Node> rows = new ArrayList<>();
        for (int port = 1; state.key().isPresent() && port <= setting.lookups(); port++) {
            if (setting.lookups() > 1) {
                rows.add(Widgets.row(
                        Widgets.growing(Widgets.label("with " + setting.inputName(port), "muted", "small")),
                        adder(port)));
            }
            List<KeyPairs.Pair> pairs = state.key().get().of(port);
            boolean optional = KeyPairs.isOptional(setting.attribute());
            if (pairs.isEmpty() && optional) {
                rows.add(Widgets.paragraph(
                        "Now: " + Editors.meaningOfBlank(setting.attribute()) + ".", "muted", "small"));
            } else if (pairs.isEmpty()
                    && (setting.input(0).isEmpty() || setting.input(port).isEmpty())) {
                rows.add(Widgets.paragraph(whyNoKey(setting.input(0).isEmpty() ? 0 : port), "muted", "small"));
            }
            for (int index = 0; index < pairs.size(); index++) {
                rows.add(row(port, index, pairs.get(index), optional || pairs.size() > 1));
            }
        }
        return rows;
    }

    /** @param port an input whose fields are not known */
    private String whyNoKey(int port) {
        return setting.open()
                        .document
                        .graph()
                        .edgeInto(new PortRef(setting.node(), port))
                        .isPresent()
                ? "The fields of " + setting.inputName(port)
                        + " are not known yet. Select that node: it may need a setting, or to fetch its fields."
                : "Connect both inputs, and a key is suggested.";
    }

    private Node row(int port, int index, KeyPairs.Pair pair, boolean removable) {
        HBox row = Widgets.row(
                picker(0, pair.master(), name -> change(port, pairs -> pairs.set(index, pair.withMaster(name)))),
                Widgets.label("=", "muted"),
                picker(port, pair.lookup(), name -> change(port, pairs -> pairs.set(index, pair.withLookup(name)))));
        row.getStyleClass().add("key-row");
        if (needsOrder()) {
            row.getChildren()
                    .add(FieldListEditor.direction(
                            pair.descending(),
                            () -> change(
                                    port,
                                    pairs -> pairs.set(
                                            index,
                                            new KeyPairs.Pair(pair.master(), pair.lookup(), !pair.descending())))));
        }
        if (removable) {
            row.getChildren()
                    .add(Widgets.iconButton(
                            Feather.X, "Remove this pair", () -> change(port, pairs -> pairs.remove(index))));
        }
        return row;
    }

    private Node picker(int port, String chosen, Consumer<String> changed) {
        Schema schema = setting.input(port).orElse(Schema.of("", List.of()));
        ComboBox<String> box = Widgets.styled(Widgets.growing(new ComboBox<>()), "field-picker");
        Supplier<ListCell<String>> cells = () -> Widgets.cell(
                name -> new VBox(Widgets.label(name), Widgets.label(describe(port, schema, name), "muted", "small")));
        box.getItems().setAll(schema.names());
        int index = schema.indexOf(chosen);
        if (index < 0) {
            box.getItems().add(0, chosen);
        }
        box.getSelectionModel().select(Math.max(0, index));
        box.setButtonCell(cells.get());
        box.setCellFactory(list -> {
            ListCell<String> cell = cells.get();
            cell.setMinWidth(220);
            list.setMinWidth(240);
            return cell;
        });
        box.setAccessibleText("Key field of " + setting.inputName(port));
        Widgets.state(box, "missing", index < 0 && schema.size() > 0);
        // A change rebuilds this picker, so none is made while its list is open and the arrow keys still move through
        // it.
        Runnable commit = () -> {
            if (!box.isShowing() && box.getValue() != null && !box.getValue().equalsIgnoreCase(chosen)) {
                Platform.runLater(() -> changed.accept(box.getValue()));
            }
        };
        box.setOnAction(event -> commit.run());
        box.setOnHidden(event -> commit.run());
        return box;
    }

    private String describe(int port, Schema schema, String name) {
        int index = schema.indexOf(name);
        if (index < 0) {
            return schema.size() == 0 ? "type not known yet" : "no such field";
        }
        Field field = schema.field(index);
        Sample sample = samples.get(port);
        String examples = sample == null || !sample.schema().fields().equals(schema.fields())
                ? ""
                : IntStream.range(0, sample.rows().size())
                        .mapToObj(row -> Figures.visible(
                                Values.text(Values.get(field, sample.rows().column(index), row))))
                        .distinct()
                        .limit(EXAMPLES)
                        .collect(Collectors.joining(", "));
        return field.typeName() + (examples.isEmpty() ? "" : " · " + examples);
    }

    private Button adder(int port) {
        return Widgets.link("+ Add field", () -> {
            Sample master = samples.get(0);
            Sample lookup = samples.get(port);
            List<KeyPairs.Pair> taken = Stream.of(
                            key(),
                            setting.open().document.graph().node(setting.node()).flatMap(KeyPairs::of))
                    .flatMap(Optional::stream)
                    .flatMap(key -> key.of(port).stream())
                    .toList();
            if (master != null && lookup != null) {
                Background.run(
                        () -> KeySuggestion.next(master, lookup, taken),
                        found -> found.ifPresentOrElse(
                                pair -> change(port, pairs -> pairs.add(pair)),
                                () -> setting.open()
                                        .notice
                                        .set(Notice.info("No other field of " + setting.inputName(0)
                                                + " has the type of a field of " + setting.inputName(port)
                                                + ". To pair two all the same, type them into the key."))),
                        setting.open()::report);
            }
        });
    }

    private void change(int port, Consumer<List<KeyPairs.Pair>> change) {
        key().ifPresent(key -> {
            List<KeyPairs.Pair> pairs = new ArrayList<>(key.of(port));
            change.accept(pairs);
            setting.set(key.with(port, pairs).text(setting.attribute()));
        });
    }
}
