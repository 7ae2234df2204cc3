package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.SHIFT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tenon.designer.canvas.Viewport;
import dev.tenon.designer.edit.Box;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.ScrollEvent;
import javafx.scene.shape.Rectangle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Zoom, the minimap and the selection band. Points are those of the shop's graph. */
class CanvasViewTest {
    @TempDir
    Path folder;

    @Test
    void keysAndButtonsZoomInStepsAboutTheMiddleAndWithinLimits() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#zoom");
            Box before = visible(desk);
            assertThat(drawnWidth(desk, "#node-JOIN")).isEqualTo(200, within(0.01));

            desk.press(CONTROL, KeyCode.EQUALS);
            assertThat(zoomText(desk)).isEqualTo("120%");
            assertThat(drawnWidth(desk, "#node-JOIN")).isEqualTo(240, within(0.01));
            assertThat(visible(desk).centerX()).isEqualTo(before.centerX(), within(1.0));
            assertThat(visible(desk).centerY()).isEqualTo(before.centerY(), within(1.0));

            desk.press(CONTROL, KeyCode.MINUS);
            desk.press(CONTROL, KeyCode.MINUS);
            assertThat(zoomText(desk)).isEqualTo("83%");

            desk.on(() -> IntStream.range(0, 30).forEach(step -> viewport(desk).zoomIn()));
            assertThat(zoomText(desk)).isEqualTo("300%");
            desk.on(() -> IntStream.range(0, 30).forEach(step -> viewport(desk).zoomOut()));
            assertThat(zoomText(desk)).isEqualTo("10%");

            desk.press(CONTROL, KeyCode.DIGIT0);
            Box graph = desk.get(() -> desk.document().layout().bounds().orElseThrow());
            assertThat(zoomText(desk)).isEqualTo("100%");
            assertThat(visible(desk).x()).isEqualTo(graph.x() - 56);
            assertThat(visible(desk).y()).isEqualTo(graph.y() - 56);
            assertThat(desk.get(() -> desk.document().canUndo())).isFalse();
        }
    }

    @Test
    void theWheelZoomsAtThePointerWithControlAndPansWithout() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#zoom");
            Point2D join = desk.centre("#node-JOIN");

            scroll(desk, join, 100, true);
            assertThat(zoomText(desk)).isEqualTo("135%");
            assertThat(desk.centre("#node-JOIN").distance(join)).isLessThan(1.5);

            Point2D zoomed = desk.centre("#node-JOIN");
            scroll(desk, join, 40, false);
            assertThat(zoomText(desk)).isEqualTo("135%");
            assertThat(desk.centre("#node-JOIN").distance(zoomed.add(0, 40))).isLessThan(0.01);
        }
    }

    @Test
    void theMinimapShowsWhileAPartIsOutOfViewAndAClickGoesThere() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            assertThat(desk.get(() -> desk.find(".minimap"))).isEmpty();
            desk.on(() -> IntStream.range(0, 30).forEach(step -> viewport(desk).zoomIn()));
            desk.settle();
            Box graph = desk.get(() -> desk.document().layout().bounds().orElseThrow());
            double scale = 0.12;

            Point2D middle = desk.centre(".minimap");
            desk.robot.clickOn(middle.add(30, -6));
            assertThat(visible(desk).centerX()).isEqualTo(graph.centerX() + 30 / scale, within(1 / scale));
            assertThat(visible(desk).centerY()).isEqualTo(graph.centerY() - 6 / scale, within(1 / scale));
            assertThat(desk.centre(".minimap-frame").distance(middle.add(30, -6)))
                    .isLessThan(1.5);
            assertThat(desk.get(() -> ((Rectangle) desk.shell.lookup(".minimap-frame")).getWidth()))
                    .isEqualTo(visible(desk).width() * scale, within(0.01));

            desk.robot.drag(middle, MouseButton.PRIMARY).moveBy(-10, 0).dropTo(middle.add(-24, 0));
            assertThat(visible(desk).centerX()).isEqualTo(graph.centerX() - 24 / scale, within(1 / scale));

            desk.on(() -> desk.shell.canvas().fit());
            assertThat(desk.get(() -> desk.find(".minimap"))).isEmpty();
        }
    }

    @Test
    void aBandSelectsTheNodesThatItTouchesAndTheNotesThatItHolds() throws Exception {
        String xml = Shop.GRAPH.replace(
                "<Global/>", "<Global><Note id='NOTE' x='560' y='190' width='160' height='50' text='Ask'/></Global>");
        try (Desk desk = new Desk(folder, Shop.graph(folder, xml))) {
            band(desk, -14, -14, 20, 170);
            assertThat(selected(desk)).containsExactlyInAnyOrder("ORDERS", "CUSTOMERS");

            band(desk, 530, 30, 600, 210);
            assertThat(selected(desk)).containsExactly("OUT");

            band(desk, 740, 260, 540, 170);
            assertThat(selected(desk)).containsExactly("NOTE");

            desk.robot.press(SHIFT);
            band(desk, 300, 0, 320, 60);
            desk.robot.release(SHIFT);
            assertThat(selected(desk)).containsExactlyInAnyOrder("NOTE", "JOIN");
            assertThat(desk.get(() -> desk.find(".band"))).isEmpty();
            assertThat(desk.get(() -> desk.document().canUndo())).isFalse();
        }
    }

    @Test
    void escapeEndsABandWithoutSelecting() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.robot.drag(onScreen(desk, -14, -14), MouseButton.PRIMARY).moveTo(onScreen(desk, 300, 100));
            assertThat(desk.get(() -> ((Rectangle) desk.shell.lookup(".band")).getWidth()))
                    .isEqualTo(314, within(3.0));
            assertThat(desk.get(() -> desk.shell.lookupAll(".node").stream()
                            .filter(node ->
                                    node.getPseudoClassStates().contains(PseudoClass.getPseudoClass("selected")))
                            .map(Node::getId)
                            .toList()))
                    .containsExactlyInAnyOrder("node-ORDERS", "node-JOIN");

            desk.press(KeyCode.ESCAPE);
            desk.robot.drop();
            assertThat(desk.get(() -> desk.find(".band"))).isEmpty();
            assertThat(selected(desk)).isEmpty();
        }
    }

    private static void band(Desk desk, double fromX, double fromY, double toX, double toY) {
        desk.settle();
        desk.robot.drag(onScreen(desk, fromX, fromY), MouseButton.PRIMARY).dropTo(onScreen(desk, toX, toY));
    }

    /** The event is made here, since the pixels of a robot's wheel click differ from one system to the next. */
    private static void scroll(Desk desk, Point2D screen, double pixels, boolean control) {
        desk.on(() -> {
            Node surface = desk.shell.lookup("#surface");
            Point2D scene = surface.localToScene(surface.screenToLocal(screen));
            surface.fireEvent(new ScrollEvent(
                    ScrollEvent.SCROLL,
                    scene.getX(),
                    scene.getY(),
                    screen.getX(),
                    screen.getY(),
                    false,
                    control,
                    false,
                    control,
                    false,
                    false,
                    0,
                    pixels,
                    0,
                    pixels,
                    ScrollEvent.HorizontalTextScrollUnits.NONE,
                    0,
                    ScrollEvent.VerticalTextScrollUnits.NONE,
                    0,
                    0,
                    null));
        });
    }

    private static Point2D onScreen(Desk desk, double x, double y) {
        return desk.get(() -> desk.shell.localToScreen(viewport(desk).toScene(x, y)));
    }

    private static Viewport viewport(Desk desk) {
        return desk.shell.canvas().viewport();
    }

    private static Box visible(Desk desk) {
        return desk.get(() -> viewport(desk).visible());
    }

    private static String zoomText(Desk desk) {
        return desk.get(() -> desk.texts("#zoom").get(0));
    }

    private static double drawnWidth(Desk desk, String query) {
        return desk.get(() -> {
            Node node = desk.shell.lookup(query);
            return node.localToScene(node.getLayoutBounds()).getWidth();
        });
    }

    private static Set<String> selected(Desk desk) {
        return desk.get(() -> desk.document().selection().items());
    }
}
