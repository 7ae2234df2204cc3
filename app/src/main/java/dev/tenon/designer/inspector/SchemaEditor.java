package dev.tenon.designer.inspector;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.Answers;
import dev.tenon.designer.edit.SavedFields;
import dev.tenon.designer.edit.TransformText;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Element;
import dev.tenon.graph.Metadata;
import dev.tenon.graph.PortRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The fields on an output. Changing a type saves them as the edge's metadata; a new name is followed downstream. */
final class SchemaEditor implements Editor {
    /** More fields than this are shown on request. */
    private static final int AT_ONCE = 40;

    private record State(Optional<Schema> schema, boolean connected, boolean saved, boolean all) {}

    private final OpenGraph open;
    private final PortRef output;
    private final RebuiltEditor<State> rows;
    private boolean all;

    SchemaEditor(OpenGraph open, PortRef output) {
        this.open = open;
        this.output = output;
        rows = new RebuiltEditor<>(
                () -> new State(
                        open.checker.output(output),
                        open.document.graph().edgeOutOf(output).isPresent(),
                        SavedFields.of(open.document.graph(), output).isPresent(),
                        all),
                this::content);
    }

    @Override
    public Node view() {
        return rows.view();
    }

    @Override
    public void refresh() {
        rows.refresh();
    }

    private List<Node> content(State state) {
        HBox heading = Widgets.row(Widgets.growing(Widgets.label("Fields", "form-label")));
        List<Node> content = new ArrayList<>(List.of(heading));
        if (state.saved()) {
            heading.getChildren()
                    .add(Widgets.link(
                            "Infer again", () -> open.document.edit(graph -> SavedFields.detach(graph, output))));
        }
        Schema schema = state.schema().orElse(null);
        if (schema == null) {
            content.add(Widgets.paragraph("Not known yet.", "muted"));
        } else {
            schema.fields().stream()
                    .limit(all ? Long.MAX_VALUE : AT_ONCE)
                    .forEach(field -> content.add(
                            state.connected()
                                    ? row(schema, field)
                                    : Widgets.row(
                                            Widgets.growing(Widgets.label(field.name())),
                                            Widgets.label(field.typeName(), "muted"))));
            if (!all && schema.size() > AT_ONCE) {
                content.add(Widgets.link("Show all " + schema.size(), () -> {
                    all = true;
                    refresh();
                }));
            }
            content.add(Widgets.paragraph(
                    !state.connected()
                            ? "Connect the output to save these fields with the graph and to change them."
                            : state.saved()
                                    ? "Saved with the graph, so new data cannot retype the job."
                                    : "These follow the node that the edge starts at.",
                    "muted",
                    "small"));
        }
        if (state.connected()) {
            heading.getChildren()
                    .add(Widgets.link(
                            "+ Add field", () -> add(requireNonNullElse(schema, Schema.of(output.node(), List.of())))));
        }
        return content;
    }

    private Node row(Schema schema, Field field) {
        TextField name = Widgets.growing(Controls.committed(
                "Name of " + field.name(),
                field.name(),
                wanted -> open.renameField(output, field.name(), wanted.strip(), this::refuse)));
        name.setId("field-" + field.name());
        Region type = Controls.pick(
                "Type of " + field.name(),
                Arrays.stream(FieldType.values()).map(FieldType::toString).toList(),
                field.type().toString(),
                chosen -> change(
                        schema,
                        field,
                        element -> Answers.withType(
                                element, FieldType.named(chosen).orElseThrow())));
        type.setPrefWidth(88);
        Region detail = detail(schema, field);
        detail.setPrefWidth(82);
        return Widgets.styled(
                Widgets.row(
                        name,
                        type,
                        detail,
                        Widgets.iconButton(
                                Feather.X, "Remove " + field.name(), () -> change(schema, field, element -> null))),
                "field-row");
    }

    /** A decimal's digits, or the format of a date or time. */
    private Region detail(Schema schema, Field field) {
        if (field.type() == FieldType.DECIMAL) {
            String digits = field.scale() == Field.ANY_SCALE ? "any" : field.length() + "," + field.scale();
            TextField size = Controls.committed("Digits of " + field.name(), digits, text -> {
                Matcher parts =
                        Pattern.compile("\\s*(\\d{1,3})\\s*,\\s*(\\d{1,3})\\s*").matcher(text);
                if (parts.matches()
                        && Integer.parseInt(parts.group(1)) >= Math.max(1, Integer.parseInt(parts.group(2)))) {
                    change(
                            schema,
                            field,
                            element -> element.with("length", parts.group(1)).with("scale", parts.group(2)));
                } else if (text.strip().equals("any")) {
                    change(
                            schema,
                            field,
                            element -> element.with("length", null).with("scale", "any"));
                } else {
                    refuse("Give a decimal's digits in all and after the point, such as 12,2, or else any.");
                }
            });
            size.setTooltip(Widgets.tooltip("Digits in all, and after the point"));
            return size;
        }
        if (field.type() != FieldType.DATE && field.type() != FieldType.TIME) {
            return new Region();
        }
        TextField format = Controls.committed(
                "Format of " + field.name(),
                requireNonNullElse(field.property("format"), ""),
                text -> change(schema, field, element -> element.with("format", text.isBlank() ? null : text)));
        format.setPromptText("format");
        return format;
    }

    private void refuse(String message) {
        open.report(message);
        rows.revert();
    }

    private void add(Schema schema) {
        Element field =
                Metadata.element(Field.of(TransformText.freeName("field", "", schema.names()), FieldType.STRING));
        open.document.edit(graph -> SavedFields.edit(graph, output, schema, record -> record.plus(field)));
    }

    private void change(Schema schema, Field field, Function<Element, @Nullable Element> change) {
        open.document.edit(graph -> SavedFields.editField(graph, output, schema, field.name(), change));
    }
}
