package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.DOWN;
import static javafx.scene.input.KeyCode.E;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.I;
import static javafx.scene.input.KeyCode.K;
import static javafx.scene.input.KeyCode.L;
import static javafx.scene.input.KeyCode.LEFT;
import static javafx.scene.input.KeyCode.UP;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildingTest {
    private static final String JOINED = """
            order_id,customer,amount,name,city
            1,A1,10.50,Ada,Oslo
            2,B2,4.00,Ben,Lyon
            6,C3,3.00,Chloe,Graz
            """;

    @TempDir
    Path folder;

    @Test
    void theFirstMinuteNeedsNoSchemaKeyOrCode() throws Exception {
        try (Desk desk = new Desk(folder)) {
            desk.dropFiles(desk.onCanvas(110, 70), Shop.orders(folder), Shop.customers(folder));
            desk.untilText(".column-name", "city");
            desk.drag("#palette-HASH_JOIN", desk.onCanvas(400, 110));
            desk.drag("#node-ORDERS-out-0", "#node-HASH_JOIN-in-0");
            desk.drag("#node-CUSTOMERS-out-0", "#node-HASH_JOIN-in-1");
            desk.untilText(".grid-cell", "10.50");
            desk.settle();

            assertThat(desk.setting("HASH_JOIN", "joinKey")).isEqualTo("$customer=$code");
            assertThat(desk.setting("HASH_JOIN", "transform"))
                    .contains("$out[0].city = $in[1].city;")
                    .doesNotContain(".code");
            desk.untilText(".column-type", "decimal");
            assertThat(folder.resolve("out")).doesNotExist();

            desk.drag("#palette-CSV_WRITER", desk.onCanvas(690, 110));
            desk.drag("#node-HASH_JOIN-out-0", "#node-RESULT");
            desk.settle();
            desk.click("#run");
            desk.untilText("#status", "Finished");
            assertThat(desk.get(() -> desk.texts(".edge-count"))).containsExactlyInAnyOrder("6", "4", "3");
            desk.saveAs(folder.resolve("first.grf"));
            assertThat(desk.get(desk.stage::getTitle)).isEqualTo("first.grf — Tenon");
        }
        Path result = folder.resolve("out/result.csv");
        assertThat(result).hasContent(JOINED);
        assertThat(Files.readString(folder.resolve("first.grf")))
                .contains(
                        "joinType=\"inner\"",
                        "slaveDuplicates=\"true\"",
                        "fileURL=\"orders.csv\"",
                        "<Field name=\"amount\" type=\"decimal\"");

        Files.delete(result);
        RunResult headless = Engine.embedded()
                .start(Plan.load(folder.resolve("first.grf"), Map.of()), new RunOptions())
                .await();
        assertThat(headless.message()).isEmpty();
        assertThat(result).hasContent(JOINED);
    }

    @Test
    void aJoinIsBuiltWithTheKeyboardAlone() throws Exception {
        try (Desk desk = new Desk(folder)) {
            desk.chosenFiles.add(List.of(Shop.orders(folder), Shop.customers(folder)));
            desk.press(CONTROL, I);
            desk.press(UP);
            find(desk, E, "hash join");
            desk.press(LEFT);
            desk.press(DOWN);
            find(desk, L, "lookup 1");
            find(desk, E, "csv writer");
            desk.settle();
            desk.runToEnd();
        }
        assertThat(folder.resolve("out/result.csv")).hasContent(JOINED);
    }

    @Test
    void aRefusedLinkSaysWhyAndAnEdgeCanBeSplicedAndMoved() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            Graph before = desk.graph();
            desk.drag("#node-ORDERS-out-0", "#node-OUT-in-0");
            desk.untilText(".canvas-hint", "already takes rows from JOIN");
            assertThat(desk.graph()).isEqualTo(before);

            desk.drag("#node-JOIN-in-1", "#node-JOIN-in-2");
            assertThat(desk.graph().edge("customers").orElseThrow().to()).isEqualTo(new PortRef("JOIN", 2));
            desk.press(CONTROL, Z);
            assertThat(desk.graph()).isEqualTo(before);

            desk.click("#edge-joined");
            find(desk, E, "copy");
            assertThat(desk.graph()
                            .edgeInto(new PortRef("OUT", 0))
                            .orElseThrow()
                            .from()
                            .node())
                    .isEqualTo("COPY");
            desk.press(CONTROL, Z);
            assertThat(desk.graph()).isEqualTo(before);
        }
    }

    @Test
    void aComponentIsFoundBeforeItsSampleAndBranchesOffAUsedOutput() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#node-ORDERS");
            find(desk, KeyCode.K, "aggreg");
            desk.untilText(".problem", "+ Add field");
            assertThat(desk.graph().edgesOutOf("COPY"))
                    .extracting(edge -> edge.to().node())
                    .containsExactly("JOIN", "AGGREGATE");
        }
    }

    @Test
    void thePictureIsExportedAsPngAndSvg() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            for (String format : List.of("png", "svg")) {
                desk.chosenFiles.add(List.of(folder.resolve("shop." + format)));
                find(desk, K, "picture " + format);
                desk.untilText(".notice-text", "shop." + format);
            }
        }
        assertThat(javax.imageio.ImageIO.read(folder.resolve("shop.png").toFile())
                        .getWidth())
                .isGreaterThan(2 * 576);
        assertThat(Files.readString(folder.resolve("shop.svg"))).contains("<svg", "CUSTOMERS", "<circle");
    }

    private static void find(Desk desk, KeyCode shortcut, String words) {
        desk.press(CONTROL, shortcut);
        desk.type(words);
        desk.press(ENTER);
    }
}
