package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Circle;

/** The join type as a row of diagrams; with several lookups, one choice for each as well. */
final class JoinTypeEditor extends Form {
    private static final double RADIUS = 9;
    private static final double OFFSET = 5.5;

    private final Setting setting;
    private final Map<String, ToggleButton> buttons = new LinkedHashMap<>();

    JoinTypeEditor(Setting setting) {
        this.setting = setting;
        HBox row = new HBox(4);
        for (Attribute.Choice choice : setting.attribute().choices()) {
            ToggleButton button = Widgets.growing(
                    Widgets.styled(new ToggleButton(choice.label(), diagram(choice.value())), "join-type"));
            button.setId("join-type-" + choice.value());
            button.setOnAction(event -> {
                setting.set(choice.value());
                refresh();
            });
            buttons.put(choice.value(), button);
            row.getChildren().add(button);
        }
        add(Controls.titled(setting.attribute().label(), row));
        for (int port = 1; setting.lookups() > 1 && port <= setting.lookups(); port++) {
            int index = port - 1;
            String name = setting.inputName(port);
            beside(
                    name,
                    Controls.choice(
                            "Join type for " + name, setting.attribute()::choices, () -> types().get(index), type -> {
                                List<String> types = new ArrayList<>(types());
                                types.set(index, type);
                                setting.set(types.stream().distinct().count() == 1 ? type : String.join("#", types));
                            }));
        }
    }

    @Override
    public void refresh() {
        buttons.forEach((type, button) -> button.setSelected(types().stream().allMatch(type::equalsIgnoreCase)));
        super.refresh();
    }

    private List<String> types() {
        String[] written = setting.value().split("#", -1);
        return IntStream.range(0, setting.lookups())
                .mapToObj(index -> written[Math.min(index, written.length - 1)].strip())
                .toList();
    }

    private static Node diagram(String type) {
        Group drawing = new Group();
        if (!type.equals("inner")) {
            drawing.getChildren().add(circle(-OFFSET, "venn-kept"));
        }
        if (type.equals("fullOuter")) {
            drawing.getChildren().add(circle(OFFSET, "venn-kept"));
        }
        Circle overlap = circle(-OFFSET, "venn-both");
        overlap.setClip(new Circle(OFFSET, 0, RADIUS));
        drawing.getChildren().addAll(overlap, circle(-OFFSET, "venn-ring"), circle(OFFSET, "venn-ring"));
        return drawing;
    }

    private static Circle circle(double x, String styleClass) {
        return Widgets.styled(new Circle(x, 0, RADIUS), styleClass);
    }
}
