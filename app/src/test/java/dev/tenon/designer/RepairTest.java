package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.designer.shell.RepairPane;
import dev.tenon.graph.GraphReader;
import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.stage.Window;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that is not well-formed XML opens as text. */
class RepairTest {
    @TempDir
    Path folder;

    @Test
    void eachFaultIsShownAtItsLineAndTheFileChangesOnlyOnSave() throws Exception {
        String broken = Shop.GRAPH.replace("\"customers.csv\"", "customers.csv").replace("</Phase>", "</Phse>");
        Path file = Shop.graph(folder, broken);
        try (Desk desk = new Desk(folder)) {
            desk.on(() -> desk.shell.workspace().open(file));
            desk.until("the text is shown", () -> pane().isPresent());
            RepairPane pane = desk.get(() -> pane().orElseThrow());
            CodeArea text = desk.get(() -> (CodeArea) pane.lookup(".code-area"));
            Label fault = desk.get(() -> (Label) pane.lookup("#fault"));
            assertThat(desk.get(() -> text.getText())).isEqualTo(broken);
            assertThat(desk.get(fault::getText)).startsWith("Line 6: ");
            assertThat(desk.get(text::getCurrentParagraph)).isEqualTo(5);

            mend(desk, pane, "customers.csv", "\"customers.csv\"");
            desk.until("the next fault is shown", () -> fault.getText().startsWith("Line 19: "));
            assertThat(desk.get(() -> text.getText(text.getCurrentParagraph()))).contains("</Phse>");

            mend(desk, pane, "Phse", "Phase");
            desk.untilText(".notice-text", "Mended");
            assertThat(desk.get(RepairTest::pane)).isEmpty();
            assertThat(desk.graph()).isEqualTo(GraphReader.read(Shop.GRAPH));
            assertThat(file).hasContent(broken);

            desk.click("#node-JOIN");
            desk.press(KeyCode.CONTROL, KeyCode.S);
            desk.until("it is saved", () -> !desk.document().isModified());
            assertThat(desk.questions).isEmpty();
            assertThat(GraphReader.read(file)).isEqualTo(GraphReader.read(Shop.GRAPH));
        }
    }

    private static void mend(Desk desk, RepairPane pane, String wrong, String right) {
        desk.on(() -> {
            CodeArea text = (CodeArea) pane.lookup(".code-area");
            int at = text.getText().indexOf(wrong);
            text.replaceText(at, at + wrong.length(), right);
            ((Button) pane.lookup("#open-mended")).fire();
        });
    }

    private static Optional<RepairPane> pane() {
        return Window.getWindows().stream()
                .map(window -> window.getScene().getRoot())
                .filter(RepairPane.class::isInstance)
                .map(RepairPane.class::cast)
                .findFirst();
    }
}
