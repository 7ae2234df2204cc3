package dev.tenon.designer;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.DELETE;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.HOME;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import java.nio.file.Path;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.control.ScrollPane;
import javafx.stage.Popup;
import javafx.stage.Window;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.TwoDimensional.Bias;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinEditingTest {
    @TempDir
    Path folder;

    @Test
    void oneClickFixesTheKey() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#node-JOIN");
            desk.click("#tab-insight");
            desk.untilText("#insight .label", "would match if trimmed");
            desk.untilText("#insight .label", "3 matched");

            desk.click("#fix-trim");
            desk.untilText("#insight .label", "5 matched");
            assertThat(desk.setting("JOIN", "keyCleanup")).isEqualTo("trim");
            assertThat(folder.resolve("out.csv")).doesNotExist();
        }
    }

    @Test
    void theMappingAndTheCodeFollowEachOther() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#node-JOIN");
            desk.click("#show-mapping");
            desk.untilText(".mapping-field", "who");
            desk.on(() -> ((ScrollPane) desk.shell.lookup("#inspector .scroll-pane")).setVvalue(1));

            desk.drag("#input-1-city", "#output-who");
            desk.until("the code follows", () -> code(desk).contains("$out[0].who = $in[1].city;"));
            desk.settle();
            desk.drag("#input-0-amount", "#output-new");
            desk.until(
                    "a field is added",
                    () -> code(desk).contains("city;\n  $out[0].amount = $in[0].amount;\n  return"));

            desk.click("#show-code");
            desk.click("#setting-transform");
            desk.press(CONTROL, HOME);
            desk.press(END);
            desk.press(ENTER);
            desk.type("$out[0].buyer = $in[1].na");
            desk.until(
                    "a completion is offered",
                    () -> Window.getWindows().stream().anyMatch(Popup.class::isInstance));
            desk.press(ENTER);
            desk.type(";");
            assertThat(desk.setting("JOIN", "transform")).contains("{\n  $out[0].buyer = $in[1].name;\n");
            desk.click("#show-mapping");
            desk.untilText(".mapping-field", "buyer");
            desk.until(
                    "each field has its line",
                    () -> desk.shell.lookupAll(".mapping-line").size() == 4);
        }
    }

    @Test
    void aRenamedFieldIsFollowedDownstreamInOneStep() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            Graph before = desk.graph();
            desk.click("#edge-orders");
            desk.click("#field-customer");
            desk.press(CONTROL, A);
            desk.type("Customer No");
            desk.press(ENTER);
            desk.until("the key follows", () -> desk.document().canUndo());
            assertThat(desk.setting("JOIN", "joinKey")).isEqualTo("$\"Customer No\"=$code");
            desk.runToEnd();
            assertThat(folder.resolve("out.csv")).hasContent("order,who\n1,Ada\n2,Ben\n6,Chloe\n");

            desk.press(CONTROL, Z);
            assertThat(desk.graph()).isEqualTo(before);
        }
    }

    @Test
    void anEditMakesOnlyTheCountsBelowItStale() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.runToEnd();
            desk.on(() -> desk.document().edit(graph -> graph.withSetting("JOIN", "joinType", "leftOuter")));
            assertThat(desk.get(() -> desk.shell.lookup("#count-joined").getAccessibleText()))
                    .isEqualTo("3 rows before an edit upstream");
            assertThat(desk.get(() -> desk.shell.lookup("#count-orders").getAccessibleText()))
                    .isEqualTo("6 rows in the last run");
        }
    }

    @Test
    void aClickBetweenTwoLinesKeepsItsColumn() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#node-JOIN");
            desk.scrollTo("#setting-transform").settle();
            CodeArea area = desk.get(() -> (CodeArea) desk.shell.lookup("#setting-transform .code-area"));
            Bounds word = desk.get(() -> area.getCharacterBoundsOnScreen(0, 8).orElseThrow());
            for (int below = -2; below <= 3; below++) {
                Point2D point = area.screenToLocal(word.getCenterX(), word.getMaxY() + below);
                int hit = desk.get(() -> area.hit(point.getX(), point.getY()).getInsertionIndex());
                assertThat(desk.get(
                                () -> area.offsetToPosition(hit, Bias.Forward).getMinor()))
                        .isBetween(3, 5);
            }
        }
    }

    @Test
    void deleteInAnEditorLeavesTheCanvasAlone() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#node-JOIN");
            desk.click("#join-type-leftOuter");
            desk.press(DELETE);
            assertThat(desk.setting("JOIN", "joinType")).isEqualTo("leftOuter");
            desk.press(ESCAPE);
            desk.press(DELETE);
            assertThat(desk.graph().node("JOIN")).isEmpty();
        }
    }

    private static String code(Desk desk) {
        return desk.document().graph().node("JOIN").orElseThrow().setting("transform");
    }
}
