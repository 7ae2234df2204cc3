package dev.tenon.designer.panels;

import dev.tenon.designer.code.CodeEditor;
import dev.tenon.designer.code.Syntax;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphWriter;
import javafx.animation.PauseTransition;
import javafx.scene.control.Tab;
import javafx.scene.layout.StackPane;

/** The file as it will be saved. It follows the document only while it is in view. */
final class XmlPanel extends StackPane {
    private final OpenGraph open;
    private final CodeEditor editor = CodeEditor.page(Syntax.XML, "The graph as XML");

    XmlPanel(OpenGraph open, Tab tab) {
        this.open = open;
        setId("xml");
        editor.setEditable(false);
        getChildren().add(editor);
        PauseTransition pause = Widgets.delayed(200, () -> refresh(() -> {}));
        Runnable changed = () -> {
            if (tab.isSelected()) {
                pause.playFromStart();
            }
        };
        open.document.changed.listen(changed);
        tab.selectedProperty().addListener((property, before, selected) -> changed.run());
        refresh(() -> {});
    }

    void goTo(int line) {
        refresh(() -> editor.goTo(line));
    }

    private void refresh(Runnable then) {
        Graph graph = open.document.graph();
        Background.run(
                () -> GraphWriter.write(graph),
                xml -> {
                    if (graph.equals(open.document.graph())) {
                        editor.setText(xml);
                        then.run();
                    }
                },
                open::report);
    }
}
