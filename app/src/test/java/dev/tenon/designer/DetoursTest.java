package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.designer.model.Selection;
import dev.tenon.graph.PortRef;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.shape.SVGPath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The edge from the join to the writer runs back, between the two, at a height of 260. */
class DetoursTest {
    private static final String BACKWARD = Shop.GRAPH.replace("guiX=\"576\" guiY=\"80\"", "guiX=\"40\" guiY=\"280\"");

    @TempDir
    Path folder;

    @Test
    void aClickTheCountAndThePictureFollowTheDetour() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder, BACKWARD))) {
            desk.robot.clickOn(onScreen(desk, 400, 260));
            assertThat(desk.get(() -> desk.document().selection())).isEqualTo(Selection.ofEdge("joined"));

            desk.untilText("#count-joined", "3");
            desk.settle();
            assertThat(desk.centre("#count-joined").distance(onScreen(desk, 278, 260)))
                    .isLessThan(2);

            desk.on(() -> desk.shell.canvas().viewport().zoomOut());
            desk.on(() -> desk.shell.canvas().viewport().zoomOut());
            Path picture = desk.get(() -> desk.shell.canvas().picture(folder.resolve("shop.svg")))
                    .call();
            assertThat(Files.readString(picture)).contains(path(desk), "orders.csv");
            assertThat(desk.get(() -> desk.texts(".node-summary"))).isEmpty();
        }
    }

    @Test
    void aComponentAndALooseNodeAreSplicedIntoADetour() throws Exception {
        String loose = "<Node id='LOOSE' type='FORMULA' guiX='600' guiY='0'/><Edge id=\"orders\"";
        try (Desk desk = new Desk(folder, Shop.graph(folder, BACKWARD.replace("<Edge id=\"orders\"", loose)))) {
            desk.drag("#node-LOOSE", onScreen(desk, 400, 260));
            assertThat(feederOfTheWriter(desk)).isEqualTo("LOOSE");
            desk.settle();
            desk.press(CONTROL, KeyCode.Z);

            desk.drag("#palette-FILTER", onScreen(desk, 400, 260));
            assertThat(feederOfTheWriter(desk)).isEqualTo("FILTER");
        }
    }

    @Test
    void anEdgeGivesWayDuringADragAndComesBackOnEscape() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder, BACKWARD))) {
            String before = path(desk);
            desk.robot.drag(desk.centre("#node-CUSTOMERS"), MouseButton.PRIMARY).moveTo(onScreen(desk, 380, 250));
            assertThat(path(desk)).isNotEqualTo(before).startsWith("M472 110").endsWith("40 308");

            desk.press(KeyCode.ESCAPE);
            assertThat(path(desk)).isEqualTo(before);
        }
    }

    private static String feederOfTheWriter(Desk desk) {
        return desk.graph().edgeInto(new PortRef("OUT", 0)).orElseThrow().from().node();
    }

    private static String path(Desk desk) {
        return desk.get(() -> ((SVGPath) desk.shell.lookup("#edge-joined")).getContent());
    }

    private static Point2D onScreen(Desk desk, double x, double y) {
        return desk.get(
                () -> desk.shell.localToScreen(desk.shell.canvas().viewport().toScene(x, y)));
    }
}
