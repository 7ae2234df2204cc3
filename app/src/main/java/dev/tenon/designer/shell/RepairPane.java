package dev.tenon.designer.shell;

import dev.tenon.designer.code.CodeEditor;
import dev.tenon.designer.code.Syntax;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.Notice;
import dev.tenon.designer.model.Workspace;
import dev.tenon.designer.ui.Fxml;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphFormatException;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.Project;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.stage.Stage;

/** Shows a file that is not well-formed XML as text, at the line of the fault, so that it can be mended. */
public final class RepairPane extends BorderPane {
    @FXML
    private Label fault;

    private final Workspace.Unreadable file;
    private final Workspace workspace;
    private final CodeEditor editor = CodeEditor.page(Syntax.XML, "The file's text");

    RepairPane(Workspace.Unreadable file, Workspace workspace) {
        this.file = file;
        this.workspace = workspace;
        Fxml.load(this);
        editor.keepOwnHistory();
        setCenter(editor);
    }

    void showOver(Stage owner) {
        Stage stage = new Stage();
        stage.initOwner(owner);
        stage.setTitle("Mend " + file.file().getFileName() + " — Tenon");
        stage.setScene(Theme.scene(this, 860, 520));
        editor.setText(file.text());
        DesignerWindow.showAtSceneSize(stage);
        point(file.line(), file.message());
    }

    private void point(int line, String message) {
        fault.setText("Line " + line + ": " + message);
        editor.goTo(line);
    }

    @FXML
    void open() {
        String text = editor.text();
        Background.run(
                () -> {
                    try {
                        Graph graph = GraphReader.read(text);
                        Document document = Document.mended(graph, file, Project.folderOf(file.file()));
                        return (Runnable) () -> {
                            getScene().getWindow().hide();
                            workspace
                                    .add(document)
                                    .notice
                                    .set(Notice.info("Mended. The file on disk changes when you save."));
                        };
                    } catch (GraphFormatException e) {
                        return (Runnable) () -> point(e.line(), e.getMessage());
                    }
                },
                Runnable::run,
                fault::setText);
    }
}
