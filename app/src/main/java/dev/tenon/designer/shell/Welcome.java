package dev.tenon.designer.shell;

import dev.tenon.designer.model.Background;
import dev.tenon.designer.ui.Finder;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.designer.ui.Widgets;
import java.nio.file.Path;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** What an empty canvas shows: how to start, the samples and the recent files. */
public final class Welcome extends VBox {
    private static final int SHOWN = 5;

    @FXML
    private VBox samples;

    @FXML
    private VBox recent;

    private final Shell shell;

    Welcome(Shell shell) {
        this.shell = shell;
        Fxml.load(this);
        list(recent, shell.preferences.recentFiles(), "Find a recent file");
        Background.run(SampleGraphs::list, files -> list(samples, files, "Find a sample"), shell::report);
    }

    private void list(VBox column, List<Path> files, String prompt) {
        for (Path file : files.subList(0, files.size() > SHOWN ? SHOWN - 1 : files.size())) {
            Button link = Widgets.link(String.valueOf(file.getFileName()), () -> shell.workspace.open(file));
            link.setTooltip(Widgets.tooltip(file.toString()));
            column.getChildren().add(link);
        }
        if (files.size() > SHOWN) {
            List<Finder.Entry> all = files.stream()
                    .map(file ->
                            Finder.Entry.of(String.valueOf(file.getFileName()), "", () -> shell.workspace.open(file)))
                    .toList();
            column.getChildren()
                    .add(Widgets.link(
                            "All " + files.size() + "…",
                            () -> shell.finder().open(prompt, all, column.localToScene(0, 0))));
        } else if (files.isEmpty()) {
            column.getChildren().add(Widgets.label("None yet", "muted"));
        }
    }

    @FXML
    void chooseFiles() {
        shell.menus.addFiles();
    }

    @FXML
    void open() {
        shell.workspace.chooseAndOpen();
    }
}
