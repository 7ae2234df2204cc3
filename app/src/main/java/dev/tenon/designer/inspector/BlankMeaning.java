package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binding;
import dev.tenon.designer.model.Background;
import dev.tenon.plan.PlannedNode;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Shows in an empty box what is in effect: the value that the node detects, its default, or what its help says. */
final class BlankMeaning {
    private static final Pattern WITHOUT_IT = Pattern.compile("Without it[,:] (.*)\\.$");
    private static final Map<String, String> SPOKEN =
            Map.of(",", "comma", ";", "semicolon", "\t", "tab", "|", "bar", " ", "space");

    private final Setting setting;
    private final TextField field;
    private @Nullable Binding asked;

    BlankMeaning(Setting setting, TextField field) {
        this.setting = setting;
        this.field = field;
        field.setPromptText(declared());
    }

    void refresh() {
        Binding binding = setting.open()
                .checker
                .plan()
                .flatMap(plan -> plan.node(setting.node()))
                .map(PlannedNode::binding)
                .filter(bound -> setting.written().isEmpty() && bound.detects(setting.attribute()))
                .orElse(null);
        if (binding == null) {
            field.setPromptText(declared());
        } else if (!binding.equals(asked)) {
            Background.run(
                    () -> binding.detected(setting.attribute()),
                    found -> show(
                            binding,
                            found.map(value -> SPOKEN.getOrDefault(value, value) + " (detected)")
                                    .orElse(declared())),
                    unreadable -> show(binding, declared()));
        }
        asked = binding;
    }

    private void show(Binding binding, String prompt) {
        if (binding.equals(asked)) {
            field.setPromptText(prompt);
        }
    }

    private String declared() {
        Attribute attribute = setting.attribute();
        Matcher help = WITHOUT_IT.matcher(attribute.help());
        return attribute.defaultValue().isEmpty() && help.find() ? help.group(1) : attribute.defaultValue();
    }
}
