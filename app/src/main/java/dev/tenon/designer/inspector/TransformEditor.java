package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.designer.model.CodeFile;
import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.ui.Widgets;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Code, and for a transform the mapping that it makes. Where there is room, the two stand side by side. */
final class TransformEditor implements Editor {
    private static final double ROOM_FOR_BOTH = 640;

    private static final String PREFERENCE = "showMapping";

    private final Preferences preferences;
    private final Setting setting;
    private final Label fileNote = Widgets.paragraph("", "muted", "small");
    private final TextEditor code;
    private final MappingView mapping;
    private final HBox both;
    private final VBox view;
    private final Button showCode = Widgets.button("Code", () -> choose(false), "chip");
    private final Button showMapping = Widgets.button("Mapping", () -> choose(true), "chip");
    private boolean mapped;

    TransformEditor(Setting setting) {
        this.setting = setting;
        preferences = setting.open().preferences;
        code = new TextEditor(setting);
        mapping = new MappingView(setting, code::environment);
        both = new HBox(10, Widgets.growing((Region) code.view()), Widgets.growing(mapping));
        VBox.setVgrow(both, Priority.ALWAYS);
        boolean transform = setting.attribute().is(Attribute.Trait.ASSIGNS_FIELDS);
        view = Controls.titled(
                setting.attribute().label(),
                both,
                transform ? new Node[] {code.wrapButton(), showCode, showMapping} : new Node[] {code.wrapButton()});
        fileNote.setId("code-file");
        view.getChildren().add(1, fileNote);
        showMapping.setId("show-mapping");
        showCode.setId("show-code");
        both.widthProperty().addListener((property, before, width) -> Platform.runLater(() -> show(mapped)));
        show(transform && preferences.flag(PREFERENCE, false));
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void refresh() {
        Widgets.say(fileNote, setting.codeFile().map(this::noteOn).orElse(""));
        code.refresh();
        if (mapping.isVisible()) {
            mapping.refresh();
        }
    }

    @Override
    public void goTo(int line) {
        show(false);
        code.goTo(line);
    }

    private String noteOn(CodeFile file) {
        String name = String.valueOf(file.path().getFileName());
        return setting.draft()
                .map(draft -> file.isBaseOf(draft)
                        ? name + " has changes. Save writes them."
                        : name + " has also changed on disk. Save asks which to keep.")
                .orElse("The code of " + name);
    }

    private void choose(boolean wantsMapping) {
        preferences.put(PREFERENCE, wantsMapping);
        show(wantsMapping);
    }

    private void show(boolean wantsMapping) {
        mapped = wantsMapping;
        boolean beside = mapped && both.getWidth() >= ROOM_FOR_BOTH;
        Widgets.show(code.view(), !mapped || beside);
        Widgets.show(mapping, mapped);
        Widgets.state(showCode, "selected", !mapped);
        Widgets.state(showMapping, "selected", mapped);
        if (mapped) {
            mapping.refresh();
        }
    }
}
