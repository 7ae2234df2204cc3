package dev.tenon.designer.shell;

import dev.tenon.designer.edit.FilePaths;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleGroup;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Chooses among a project's parameter files, and shows which is in use. */
final class ParameterSwitch extends MenuButton {
    private final Shell shell;
    private List<Object> shown = List.of();

    ParameterSwitch(Shell shell) {
        this.shell = shell;
        setId("parameter-file");
        setMnemonicParsing(false);
        setGraphic(new FontIcon(Feather.SLIDERS));
        setTooltip(Widgets.tooltip("The parameter file that checks, previews and runs use"));
        getStyleClass().add("flat");
    }

    static boolean hasChoice(OpenGraph open) {
        return open.document.parameterFile().isPresent()
                || !open.projectFiles.get().parameterFiles().isEmpty();
    }

    void refresh() {
        OpenGraph open = shell.current();
        Optional<Path> active = open.document.parameterFile();
        List<Path> files = open.projectFiles.get().parameterFiles();
        Widgets.show(this, hasChoice(open));
        setDisable(open.runner.isRunning());
        List<Object> now = List.of(open, active, files);
        if (!now.equals(shown)) {
            shown = now;
            setText(active.map(file -> String.valueOf(file.getFileName())).orElse("No parameter file"));
            Widgets.state(this, "chosen", active.isPresent());
            ToggleGroup group = new ToggleGroup();
            getItems().setAll(List.of(item("No parameter file", null, group)));
            files.forEach(file -> getItems().add(item(FilePaths.written(file, open.document.folder()), file, group)));
        }
    }

    private MenuItem item(String text, @Nullable Path file, ToggleGroup group) {
        RadioMenuItem item = new RadioMenuItem(text);
        item.setMnemonicParsing(false);
        item.setToggleGroup(group);
        item.setSelected(shell.current().document.parameterFile().equals(Optional.ofNullable(file)));
        item.setOnAction(event -> shell.workspace.chooseParameterFile(shell.current(), file));
        return item;
    }
}
