package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tenon.designer.model.Selection;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Messages in a form move nothing under the pointer, and code takes the room that is free. */
class FormRoomTest {
    @TempDir
    Path folder;

    @Test
    void anErrorAboveThePointerComesAndGoesWithoutMovingTheControlThere() throws Exception {
        try (Desk desk = open(Shop.graph(folder), "JOIN")) {
            Point2D control = desk.centre("#setting-slaveDuplicates");
            desk.robot.moveTo(control);

            set(desk, "JOIN", "joinKey", "$nothing=$code");
            desk.untilText(".problem", "nothing");
            assertThat(desk.centre("#setting-slaveDuplicates").getY()).isEqualTo(control.getY(), within(0.5));

            set(desk, "JOIN", "joinKey", "$customer=$code");
            assertThat(desk.centre("#setting-slaveDuplicates").getY()).isEqualTo(control.getY(), within(0.5));

            set(desk, "JOIN", "joinKey", "$nothing=$code");
            desk.robot.moveTo(desk.onCanvas(300, 300));
            assertThat(desk.centre("#setting-slaveDuplicates").getY()).isGreaterThan(control.getY() + 10);
        }
    }

    @Test
    void aQuestionThatWouldPushTheFormDownWaitsAboveIt() throws Exception {
        Files.writeString(folder.resolve("dates.csv"), "order_id,customer,day\n1,A1,01/02/2025\n2,B2,03/04/2025\n");
        try (Desk desk = open(Shop.graph(folder), "ORDERS")) {
            Point2D control = desk.centre("#setting-fileURL");
            desk.robot.moveTo(control);

            set(desk, "ORDERS", "fileURL", "dates.csv");
            desk.until(
                    "the answers are there",
                    () -> desk.find(".question .answer").isPresent());
            desk.settle();
            assertThat(desk.centre("#setting-fileURL").getY()).isEqualTo(control.getY(), within(0.5));

            desk.click(".message-above");
            assertThat(desk.bounds("#inspector .scroll-pane").contains(desk.bounds(".question")))
                    .isTrue();
            assertThat(desk.get(() -> desk.find(".message-above"))).isEmpty();
        }
    }

    @Test
    void sqlTakesTheFreeHeightAndWraps() throws Exception {
        String reader = "<Node id='DB' type='DB_READER' guiX='0' guiY='300'/><Edge id=\"orders\"";
        try (Desk desk = open(Shop.graph(folder, Shop.GRAPH.replace("<Edge id=\"orders\"", reader)), "DB")) {
            assertThat(desk.bounds("#inspector .page").getHeight()).isGreaterThan(200);
            assertThat(wraps(desk)).isTrue();
            desk.clickText("Wrap");
            assertThat(wraps(desk)).isFalse();
        }
    }

    @Test
    void formulasTakeTheFreeHeightOnlyAsText() throws Exception {
        try (Desk desk = open(Samples.copy("formula", folder), "FORMULA")) {
            double foot = desk.bounds("#inspector").getMaxY();
            assertThat(desk.bounds(".fold").getMaxY()).isLessThan(foot - 100);
            desk.click("#switch-formulas");
            desk.settle();
            assertThat(desk.bounds("#inspector .page").getHeight()).isGreaterThan(400);
        }
    }

    @Test
    void wrappedCodeIsRememberedAndHasAKey() throws Exception {
        try (Desk desk = open(Shop.graph(folder), "JOIN")) {
            String code = desk.setting("JOIN", "transform");
            assertThat(wraps(desk)).isFalse();
            desk.click("#setting-transform-wrap");
            desk.on(() -> desk.document().select(Selection.of("OUT")));
            desk.on(() -> desk.document().select(Selection.of("JOIN")));
            desk.settle();
            assertThat(wraps(desk)).isTrue();

            desk.click("#setting-transform");
            desk.press(KeyCode.ALT, KeyCode.Z);
            assertThat(wraps(desk)).isFalse();
            assertThat(desk.setting("JOIN", "transform")).isEqualTo(code);
        }
    }

    private static boolean wraps(Desk desk) {
        return desk.get(
                () -> ((CodeArea) desk.find("#inspector .page .code-area").orElseThrow()).isWrapText());
    }

    private static void set(Desk desk, String node, String setting, String value) {
        desk.on(() -> desk.document().edit(graph -> graph.withSetting(node, setting, value)));
        desk.settle();
    }

    private Desk open(Path graph, String node) throws Exception {
        return new Desk(folder, graph).select(node);
    }
}
