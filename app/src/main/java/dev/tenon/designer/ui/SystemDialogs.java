package dev.tenon.designer.ui;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Alert;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.TextInputDialog;
import javafx.scene.layout.Region;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Asks through the desktop's own file choosers and modal alerts. */
public final class SystemDialogs implements Dialogs {
    private final Window owner;

    public SystemDialogs(Window owner) {
        this.owner = owner;
    }

    @Override
    public List<Path> chooseFiles(String title, Path folder, String... patterns) {
        FileChooser chooser = chooser(title, folder);
        if (patterns.length > 0) {
            chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(String.join(" ", patterns), patterns));
            chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("All files", "*"));
        }
        List<File> chosen = chooser.showOpenMultipleDialog(owner);
        return chosen == null ? List.of() : chosen.stream().map(File::toPath).toList();
    }

    @Override
    public Optional<Path> chooseTarget(String title, Path suggestion) {
        FileChooser chooser = chooser(title, suggestion.toAbsolutePath().getParent());
        chooser.setInitialFileName(String.valueOf(suggestion.getFileName()));
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }

    @Override
    public Optional<String> ask(String question, String detail, String... answers) {
        Alert alert = new Alert(Alert.AlertType.CONFIRMATION, detail, ButtonType.CANCEL);
        for (int i = 0; i < answers.length; i++) {
            alert.getButtonTypes()
                    .add(new ButtonType(answers[i], i == 0 ? ButtonBar.ButtonData.OK_DONE : ButtonBar.ButtonData.LEFT));
        }
        alert.initOwner(owner);
        alert.setTitle("Tenon");
        alert.setHeaderText(question);
        alert.getDialogPane().setMinHeight(Region.USE_PREF_SIZE);
        return alert.showAndWait()
                .filter(answer -> !answer.equals(ButtonType.CANCEL))
                .map(ButtonType::getText);
    }

    @Override
    public Optional<String> askText(String question, String label, String suggestion) {
        TextInputDialog dialog = new TextInputDialog(suggestion);
        dialog.initOwner(owner);
        dialog.setTitle("Tenon");
        dialog.setHeaderText(question);
        dialog.setContentText(label);
        return dialog.showAndWait();
    }

    private static FileChooser chooser(String title, @Nullable Path folder) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        if (folder != null && Files.isDirectory(folder)) {
            chooser.setInitialDirectory(folder.toAbsolutePath().toFile());
        }
        return chooser;
    }
}
