package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.SHIFT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tenon.designer.edit.Box;
import dev.tenon.designer.model.Preferences;
import dev.tenon.designer.model.Selection;
import dev.tenon.graph.GraphNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the parts of the window share a screen of 1366 by 768. */
class RoomTest {
    @TempDir
    Path folder;

    @Test
    void twentyNodesAreReadableOnOpeningAfterARunAndAfterALayout() throws Exception {
        try (Desk desk = twentyNodes()) {
            assertReadable(desk);

            desk.runToEnd();
            desk.settle();
            assertThat(desk.bounds("#panels").getHeight()).isGreaterThan(200);
            assertReadable(desk);
            assertThat(desk.get(() -> desk.texts("#count-paid"))).containsExactly("33");
            assertThat(desk.get(() -> shownSize(text(desk, "#count-paid")))).isGreaterThan(10);

            desk.press(CONTROL, KeyCode.J);
            desk.press(CONTROL, SHIFT, KeyCode.L);
            desk.until("it is laid out", () -> desk.document().canUndo());
            desk.settle();
            assertReadable(desk);
            assertThat(desk.graph().edges())
                    .allMatch(edge -> desk.bounds("#canvas").contains(desk.bounds("#edge-" + edge.id())));
            assertThat(desk.get(() -> desk.shell.canvas().viewport().zoom())).isGreaterThan(0.55);
        }
    }

    @Test
    void aNameBelowItsNodeSelectsItAndZoomingInBringsTheDetailsBack() throws Exception {
        try (Desk desk = twentyNodes()) {
            assertThat(desk.get(() -> desk.texts("#node-PAID .label"))).containsExactly("Paid");
            desk.click("#node-PAID .node-name");
            assertThat(selection(desk)).isEqualTo(Selection.of("PAID"));

            desk.settle();
            desk.click("#zoom");
            assertThat(desk.get(() -> desk.texts("#node-PAID .label"))).contains("Paid", "accepted", "rejected");
            assertThat(desk.get(() -> desk.texts("#node-PAID .node-summary"))).hasSize(1);
        }
    }

    @Test
    void theFoldedPaletteAddsDragsAndSearchesAndIsRemembered() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            Point2D join = desk.centre("#node-JOIN");
            desk.click("#fold-palette");
            assertThat(desk.bounds(".palette").getWidth()).isEqualTo(52);
            assertThat(desk.centre("#node-JOIN")).isEqualTo(join);

            desk.click("#palette-FILTER");
            assertThat(desk.get(() -> ((Button) desk.shell.lookup("#palette-FILTER"))
                            .getTooltip()
                            .getText()))
                    .startsWith("Filter\n");
            desk.drag("#palette-PIVOT", desk.onCanvas(700, 300));
            desk.click("#search-palette");
            desk.type("unique");
            desk.press(KeyCode.ENTER);
            assertThat(desk.graph().nodes()).extracting(GraphNode::type).contains("FILTER", "PIVOT", "DEDUP");
            desk.until("it is saved", () -> new Preferences(folder.resolve("settings")).flag("paletteFolded", false));
        }
        try (Desk desk = new Desk(folder)) {
            assertThat(desk.bounds(".palette").getWidth()).isEqualTo(52);
            desk.press(CONTROL, KeyCode.B);
            assertThat(desk.bounds(".palette").getWidth()).isEqualTo(192, within(2.0));
        }
    }

    @Test
    void theInspectorAndThePanelOpenAtTheirSavedSizesAndMoveNoNode() throws Exception {
        Files.writeString(
                Files.createDirectory(folder.resolve("settings")).resolve("designer.properties"),
                "palette=160.0\ninspector=300.0\npanels=200.0\n");
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            assertThat(desk.get(() -> desk.find("#inspector"))).isEmpty();
            assertThat(desk.bounds("#panels").getHeight()).isEqualTo(32);
            Point2D join = desk.centre("#node-JOIN");

            desk.click("#node-JOIN");
            desk.settle();
            assertThat(desk.bounds("#inspector").getWidth()).isEqualTo(300, within(2.0));
            assertThat(desk.bounds("#panels").getHeight()).isEqualTo(200, within(2.0));
            assertThat(desk.bounds(".palette").getWidth()).isEqualTo(160, within(2.0));
            assertThat(desk.centre("#node-JOIN")).isEqualTo(join);

            desk.robot.clickOn(desk.onCanvas(500, 350));
            desk.settle();
            assertThat(desk.get(() -> desk.find("#inspector"))).isEmpty();
            assertThat(desk.bounds("#panels").getHeight())
                    .as("rows are in view")
                    .isEqualTo(200, within(2.0));
            assertThat(desk.centre("#node-JOIN")).isEqualTo(join);
        }
    }

    @Test
    void noPartOpensDuringADragAndACoveredNodeComesBackOnceThePointerLeaves() throws Exception {
        try (Desk desk = twentyNodes()) {
            Point2D best = desk.centre("#node-BEST");
            desk.robot.drag(best, MouseButton.PRIMARY).moveBy(0, -20).moveBy(0, -20);
            assertThat(selection(desk)).isEqualTo(Selection.of("BEST"));
            assertThat(desk.get(() -> desk.find("#inspector"))).isEmpty();

            desk.robot.drop();
            desk.settle();
            assertThat(desk.centre("#node-BEST").distance(best.add(0, -40))).isLessThan(4);
            assertThat(desk.bounds("#inspector").contains(best)).isTrue();

            desk.robot.moveBy(0, 60);
            assertThat(desk.bounds("#canvas").contains(desk.bounds("#node-BEST")))
                    .isTrue();
        }
    }

    @Test
    void aDoubleClickReachesANodeWhereTheInspectorWillOpen() throws Exception {
        try (Desk desk = twentyNodes()) {
            desk.robot.doubleClickOn(desk.centre("#node-BEST"));
            desk.until(
                    "the form has the focus",
                    () -> desk.find("#inspector").filter(Node::isFocusWithin).isPresent());
            assertThat(selection(desk)).isEqualTo(Selection.of("BEST"));
            assertThat(desk.get(() -> desk.document().canUndo())).isFalse();
        }
    }

    @Test
    void theGraphsOwnSettingsAreOneClickAway() throws Exception {
        try (Desk desk = twentyNodes()) {
            desk.click("#node-PAID");
            desk.settle();
            desk.click("#graph-settings");
            desk.untilText("#inspector .label", "Parameters");
            assertThat(selection(desk)).isEqualTo(Selection.NONE);

            desk.click("#graph-settings");
            assertThat(desk.get(() -> desk.find("#inspector"))).isEmpty();
        }
    }

    @Test
    void aTabOpensThePanelAndAFoldedOneStaysFoldedUntilAsked() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#tab-data");
            assertThat(desk.bounds("#panels").getHeight()).isGreaterThan(200);

            desk.click("#fold-panels");
            desk.click("#node-JOIN");
            desk.settle();
            assertThat(desk.bounds("#panels").getHeight()).isEqualTo(32);

            desk.press(CONTROL, KeyCode.DIGIT1);
            assertThat(desk.bounds("#panels").getHeight()).isGreaterThan(200);
        }
    }

    @Test
    void thePanelFillsTheWindowAndGoesBack() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#node-JOIN");
            desk.untilText(".grid-cell", "Ada");
            desk.settle();
            Bounds usual = desk.bounds("#panels");
            Point2D join = desk.centre("#node-JOIN");

            desk.click("#fill-window");
            assertThat(desk.bounds("#panels").getWidth()).isEqualTo(desk.get(desk.shell::getWidth));
            assertThat(desk.bounds("#panels").getHeight()).isGreaterThan(640);
            assertThat(desk.get(() -> desk.find("#canvas"))).isEmpty();
            desk.on(() -> desk.shell.report("Still seen"));
            desk.untilText(".notice-text", "Still seen");

            desk.clickText("Ben");
            desk.press(KeyCode.ESCAPE);
            assertThat(desk.bounds("#panels")).isEqualTo(usual);
            assertThat(desk.centre("#node-JOIN")).isEqualTo(join);
            desk.untilText(".notice-text", "Still seen");

            desk.press(CONTROL, SHIFT, KeyCode.M);
            assertThat(desk.get(() -> desk.find("#canvas"))).isEmpty();
            desk.press(CONTROL, SHIFT, KeyCode.M);
            assertThat(desk.bounds("#panels")).isEqualTo(usual);
        }
    }

    @Test
    void aNoticeMovesNothingAndALongOneWraps() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            Bounds canvas = desk.bounds("#canvas");
            Point2D join = desk.centre("#node-JOIN");
            desk.on(() -> desk.shell.report("The disk is full. ".repeat(20)));

            assertThat(desk.bounds("#canvas")).isEqualTo(canvas);
            assertThat(desk.centre("#node-JOIN")).isEqualTo(join);
            assertThat(canvas.contains(desk.bounds(".notice"))).isTrue();
            assertThat(desk.get(() -> text(desk, ".notice-text").getText())).isEqualTo("The disk is full. ".repeat(20));
        }
    }

    /** Every node is in view, and its name is whole, over 10 pixels high, and clear of other names and nodes. */
    private static void assertReadable(Desk desk) {
        Bounds canvas = desk.bounds("#canvas");
        List<Box> taken = new ArrayList<>();
        assertThat(desk.graph().nodes()).hasSize(20);
        for (GraphNode node : desk.graph().nodes()) {
            String name = "#node-" + node.id() + " .node-name";
            assertThat(desk.get(() -> text(desk, name).getText())).isEqualTo(node.label());
            assertThat(desk.get(() -> shownSize(text(desk, name)))).isGreaterThan(10);
            Bounds body = desk.bounds("#node-" + node.id());
            Bounds words = desk.bounds(name + " .text");
            assertThat(canvas.contains(body) && canvas.contains(words))
                    .as(node.id())
                    .isTrue();
            List<Box> own = Stream.of(body, words)
                    .map(part -> new Box(part.getMinX(), part.getMinY(), part.getWidth(), part.getHeight()))
                    .toList();
            assertThat(taken).as(node.id()).noneMatch(other -> own.stream().anyMatch(other::overlaps));
            taken.addAll(own);
        }
    }

    private static Text text(Desk desk, String label) {
        return (Text) desk.find(label).orElseThrow().lookup(".text");
    }

    private static double shownSize(Text text) {
        return text.getFont().getSize() * text.getLocalToSceneTransform().getMyy();
    }

    private static Selection selection(Desk desk) {
        return desk.get(() -> desk.document().selection());
    }

    private Desk twentyNodes() throws Exception {
        return new Desk(folder, Samples.copy("order-review", folder));
    }
}
