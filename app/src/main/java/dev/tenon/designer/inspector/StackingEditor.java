package dev.tenon.designer.inspector;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Attribute;
import dev.tenon.component.text.Stacking;
import dev.tenon.data.Field;
import dev.tenon.data.Inferred;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.PortRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows which field of each input goes into which field of the output, and lets the user pair those whose names differ. */
final class StackingEditor extends Form {
    private static final int MOST_SHOWN = 120;
    private static final String NOTHING = "";

    /** Everything that the view shows. */
    private record State(List<String> labels, List<Schema> inputs, String pairs, Optional<Schema> output) {}

    private final Setting setting;
    private final TextEditor text;

    StackingEditor(Setting setting) {
        this.setting = setting;
        this.text = new TextEditor(setting);
        Editor stacks = new RebuiltEditor<>(this::state, this::content);
        add(Controls.titled(setting.attribute().label(), Widgets.column(stacks.view(), text.view())), stacks, text);
    }

    @Override
    public void refresh() {
        super.refresh();
        Widgets.show(
                text.view(),
                text.view().isFocusWithin()
                        || !setting.problems().isEmpty()
                        || setting.written().contains("${"));
    }

    private State state() {
        List<Schema> inputs = IntStream.rangeClosed(0, setting.lookups())
                .mapToObj(setting::input)
                .takeWhile(Optional::isPresent)
                .flatMap(Optional::stream)
                .toList();
        return new State(
                IntStream.range(0, inputs.size()).mapToObj(setting::inputName).toList(),
                inputs,
                setting.written(),
                setting.open().checker.output(new PortRef(setting.node(), 0)));
    }

    private List<Node> content(State state) {
        if (state.inputs.isEmpty()) {
            return List.of(
                    Widgets.paragraph("Connect the tables to stack. Fields of the same name go together.", "muted"));
        }
        try {
            Stacking stacking = Stacking.parse(state.pairs);
            return new View(
                            state,
                            stacking,
                            stacking.stack(
                                    state.inputs.stream().map(Schema::names).toList()))
                    .nodes();
        } catch (TenonException listedAsAProblem) {
            return List.of();
        }
    }

    private final class View {
        private final State state;
        private final Stacking stacking;
        private final List<Stacking.Stack> stacks;

        View(State state, Stacking stacking, List<Stacking.Stack> stacks) {
            this.state = state;
            this.stacking = stacking;
            this.stacks = stacks;
        }

        List<Node> nodes() {
            FlowPane legend = new FlowPane(12, 4);
            for (int input = 0; input < state.inputs.size(); input++) {
                Label label = Widgets.label(state.labels.get(input), "small");
                label.setGraphic(mark(input, true));
                legend.getChildren().add(label);
            }
            long complete = stacks.stream()
                    .filter(stack -> stack.sources().size() == state.inputs.size())
                    .count();
            VBox list = Widgets.styled(Widgets.column(), "field-list");
            stacks.stream().limit(MOST_SHOWN).map(this::row).forEach(list.getChildren()::add);
            String summary = complete == stacks.size()
                    ? "Every input has all " + Figures.count(complete, "field") + "."
                    : complete + " of " + Figures.count(stacks.size(), "field")
                            + " are in every input. The others are left empty where they are missing.";
            return List.of(
                    legend,
                    list,
                    Widgets.paragraph(
                            summary + (stacks.size() > MOST_SHOWN ? " The first " + MOST_SHOWN + " are shown." : ""),
                            "muted",
                            "small"));
        }

        private Node row(Stacking.Stack stack) {
            String type = state.output
                    .filter(schema -> schema.names().contains(stack.name()))
                    .map(schema ->
                            schema.field(schema.indexOf(stack.name())).type().toString())
                    .orElse("");
            FlowPane marks = new FlowPane(3, 3);
            marks.setPrefWrapLength(Math.min(state.inputs.size(), 6) * 19 - 3);
            VBox row = Widgets.styled(
                    Widgets.column(Widgets.row(
                            Widgets.growing(Widgets.label(stack.name())),
                            Widgets.label(type, "muted", "small"),
                            marks)),
                    "stacked-field");
            row.setId("stack-" + stack.name());
            for (int input = 0; input < state.inputs.size(); input++) {
                String own = source(stack, input);
                marks.getChildren().add(mark(input, !own.isEmpty()));
                if (isPairedByHand(input, own)
                        || (own.isEmpty() && !candidates(stack, input).isEmpty())) {
                    row.getChildren().add(detail(input, picker(stack, input, own)));
                } else if (!own.isEmpty() && !own.equals(stack.name())) {
                    row.getChildren()
                            .add(detail(input, Widgets.label(Figures.visible(own), "muted", "small", "own-name")));
                }
            }
            return row;
        }

        private Node detail(int input, Region content) {
            return Widgets.styled(
                    Widgets.row(
                            Widgets.growing(Widgets.label("in " + state.labels.get(input), "muted", "small")),
                            Widgets.growing(content)),
                    "field-row",
                    "stacked-source");
        }

        private Region picker(Stacking.Stack stack, int input, String own) {
            List<Attribute.Choice> choices = new ArrayList<>(
                    List.of(new Attribute.Choice(NOTHING, own.isEmpty() ? "Pair with…" : "Do not pair")));
            (own.isEmpty() ? candidates(stack, input) : List.of(own))
                    .forEach(name -> choices.add(new Attribute.Choice(name, name)));
            Editor picker = Controls.choice(
                    "Field of " + state.labels.get(input) + " for " + stack.name(),
                    () -> choices,
                    () -> own,
                    chosen -> setting.set(stacking.with(
                                    chosen.equals(NOTHING)
                                            ? new Stacking.Pair(own, input, own)
                                            : new Stacking.Pair(stack.name(), input, chosen))
                            .text()));
            picker.refresh();
            picker.view().setId("pair-" + input + "-" + stack.name());
            Widgets.state(picker.view(), "unset", own.isEmpty());
            return (Region) picker.view();
        }

        /** The input's fields that go with no field of an input which this stack has, and whose type could fit. */
        private List<String> candidates(Stacking.Stack stack, int input) {
            int first = stack.sources().firstKey();
            Field field =
                    state.inputs.get(first).field(requireNonNull(stack.sources().get(first)));
            return stacks.stream()
                    .filter(other -> other.sources().containsKey(input)
                            && Collections.disjoint(
                                    other.sources().keySet(), stack.sources().keySet()))
                    .map(other -> state.inputs
                            .get(input)
                            .field(requireNonNull(other.sources().get(input))))
                    .filter(other -> KeyCodec.areComparable(field, other)
                            || Inferred.NO_VALUES.marks(field)
                            || Inferred.NO_VALUES.marks(other))
                    .map(Field::name)
                    .toList();
        }

        /** Empty if the input has no field in this stack. */
        private String source(Stacking.Stack stack, int input) {
            Integer field = stack.sources().get(input);
            return field == null
                    ? NOTHING
                    : state.inputs.get(input).field(field).name();
        }

        private boolean isPairedByHand(int input, String field) {
            return stacking.pairs().stream()
                    .anyMatch(pair -> pair.input() == input && pair.field().equals(field));
        }

        private Label mark(int input, boolean present) {
            Label mark = Widgets.label(String.valueOf(input), "input-mark");
            mark.setAccessibleText((present ? "In " : "Not in ") + state.labels.get(input));
            Widgets.state(mark, "absent", !present);
            return mark;
        }
    }
}
