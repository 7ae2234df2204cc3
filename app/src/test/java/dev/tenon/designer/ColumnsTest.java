package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Editing the graph from the grid, and mending it when a file's columns change. */
class ColumnsTest {
    @TempDir
    Path folder;

    @Test
    void aColumnIsRenamedFromItsMenuInOneUndoStep() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#node-CUSTOMERS");
            desk.untilText(".column-name", "city");
            Graph before = desk.graph();
            desk.fromMenu("#column-menu-1", "Rename…");
            desk.until(
                    "the name is asked for",
                    () -> desk.robot
                            .lookup(".text-prompt .text-field")
                            .tryQuery()
                            .isPresent());
            desk.on(() -> {
                TextField name = desk.robot.lookup(".text-prompt .text-field").query();
                name.setText("buyer");
                name.fireEvent(new javafx.event.ActionEvent());
            });
            desk.untilText(".column-name", "buyer");
            desk.settle();
            assertThat(desk.setting("JOIN", "transform")).contains("$out[0].who = $in[1].buyer;");
            desk.press(CONTROL, Z);
            assertThat(desk.graph()).isEqualTo(before);
        }
    }

    @Test
    void aRightClickOnAHeaderOpensItsMenuAndDoesNotSort() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#node-CUSTOMERS");
            desk.untilText(".column-name", "city");
            desk.settle();
            desk.rightClick(".column-name");
            desk.until(
                    "the column's menu",
                    () -> desk.robot.lookup("Rename…").tryQuery().isPresent());
            assertThat(desk.get(() -> desk.shell.current().browser.query().order()))
                    .isEmpty();
        }
    }

    @Test
    void aRenamedColumnIsNoticedOnOpeningAndMendedInAClick() throws Exception {
        Files.writeString(folder.resolve("parts.csv"), "Colour,Standard Cost,SKU\nred,2.50,A\n");
        Path file = Files.writeString(folder.resolve("parts.grf"), """
    <Graph name="parts"><Global><Metadata id="part"><Record name="part">
    <Field name="SKU" type="string"/><Field name="Unit Cost" type="decimal" length="12" scale="2"/>
    </Record></Metadata></Global><Phase>
    <Node id="IN" type="CSV_READER" guiName="Parts" guiX="0" guiY="0" fileURL="parts.csv"/>
    <Node id="S" type="SELECT" guiX="260" guiY="0" fields='$SKU;$"Unit Cost"'/>
    <Node id="OUT" type="CSV_WRITER" guiX="520" guiY="0" fileURL="out.csv"/>
    <Edge id="a" fromNode="IN:0" toNode="S:0" metadata="part"/><Edge id="b" fromNode="S:0" toNode="OUT:0"/>
    </Phase></Graph>""");
        try (Desk desk = new Desk(folder, file)) {
            desk.untilText(".notice-text", "Gone: Unit Cost. New: Colour, Standard Cost.");
            desk.clickText("Use Standard Cost for Unit Cost");
            desk.settle();
            desk.runToEnd();
        }
        assertThat(folder.resolve("out.csv")).hasContent("SKU,Unit Cost\nA,2.50\n");
    }

    @Test
    void aRunAsksBeforeItReplacesItsOwnInput() throws Exception {
        Path file = Shop.graph(folder, Shop.GRAPH.replace("out.csv", "orders.csv"));
        String orders = Files.readString(folder.resolve("orders.csv"));
        try (Desk desk = new Desk(folder, file)) {
            desk.answers.add("");
            desk.click("#run");
            desk.until("the user is asked", () -> desk.questions.contains("Replace a file that this graph reads?"));
            desk.settle();
            assertThat(folder.resolve("orders.csv")).hasContent(orders);
            desk.answers.add("Replace");
            desk.runToEnd();
            assertThat(folder.resolve("orders.csv")).hasContent("order,who\n1,Ada\n2,Ben\n6,Chloe\n");
        }
    }
}
