package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.component.KeyText;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.designer.ui.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.layout.Region;

/** One function of one field, chosen from two lists. */
final class MeasureEditor extends Form {
    private static final String ROWS = "count";

    /** A function of a field that counts its values, where {@code count()} counts rows. */
    private static final String VALUES = "countnonnull";

    private static final List<Attribute.Choice> FUNCTIONS = List.of(
            new Attribute.Choice("sum", "Sum of"),
            new Attribute.Choice(ROWS, "Number of rows"),
            new Attribute.Choice("avg", "Average of"),
            new Attribute.Choice("min", "Least"),
            new Attribute.Choice("max", "Greatest"),
            new Attribute.Choice("median", "Median of"),
            new Attribute.Choice(VALUES, "Number of"),
            new Attribute.Choice("countunique", "Number of different"),
            new Attribute.Choice("first", "First"),
            new Attribute.Choice("last", "Last"));
    private static final Pattern CALL = Pattern.compile("\\s*(\\w+)\\s*\\((.*)\\)\\s*", Pattern.DOTALL);

    private final Setting setting;

    MeasureEditor(Setting setting) {
        this.setting = setting;
        Editor function = Controls.choice(
                "Function",
                () -> FUNCTIONS,
                this::function,
                chosen -> write(chosen, field().isEmpty() ? likelyField() : field()));
        Editor field = Controls.choice(
                "Field",
                () -> fields().stream()
                        .map(each -> new Attribute.Choice(each.name(), each.name()))
                        .toList(),
                this::field,
                chosen -> write(function().isEmpty() ? "sum" : function(), chosen));
        function.view().setId(setting.controlId());
        field.view().setId(setting.controlId() + "-field");
        add(
                Controls.titled(
                        setting.attribute().label(),
                        Widgets.row(Widgets.growing((Region) function.view()), Widgets.growing((Region) field.view()))),
                function,
                field,
                Editor.of(
                        field.view(),
                        () -> Widgets.show(field.view(), !function().equals(ROWS))));
    }

    /** Text that is no call, such as a parameter, is shown as it is. */
    private String function() {
        Matcher call = CALL.matcher(setting.written());
        String name = call.matches() ? call.group(1).toLowerCase(Locale.ROOT) : setting.written();
        return name.equals(ROWS) && !field().isEmpty() ? VALUES : name;
    }

    private String field() {
        Matcher call = CALL.matcher(setting.written());
        return FieldListEditor.parts(call.matches() ? call.group(2) : "").stream()
                .map(FieldListEditor.Part::field)
                .filter(name -> !name.equals("*"))
                .findFirst()
                .orElse("");
    }

    private List<Field> fields() {
        return setting.input(0).map(Schema::fields).orElse(List.of());
    }

    private String likelyField() {
        return MeasuresEditor.likelyField(fields());
    }

    private void write(String function, String field) {
        setting.set(function + "(" + (function.equals(ROWS) ? "" : KeyText.reference(field)) + ")");
    }
}
