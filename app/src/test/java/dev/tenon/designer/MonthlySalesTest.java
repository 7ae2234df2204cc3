package dev.tenon.designer;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.ENTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.RunOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the sample {@code monthly-sales} in an empty window, as an analyst would. */
class MonthlySalesTest {
    private static final Path SAMPLE = Path.of("..", "sample-graphs", "monthly-sales");

    @TempDir
    Path folder;

    /** A step is a drop, a drag, a click, a choice from a menu, or the typing of one box. */
    private int steps;

    @Test
    void theJobTakesFewStepsAndAFourthMonthTakesNone() throws Exception {
        List<Path> files = new ArrayList<>();
        for (String name : List.of("sales-2025-01.csv", "sales-2025-02.csv", "sales-2025-03.csv", "products.csv")) {
            files.add(Files.copy(SAMPLE.resolve(name), folder.resolve(name)));
        }
        try (Desk desk = new Desk(folder)) {
            step(desk, () -> desk.dropFiles(desk.onCanvas(110, 70), files.toArray(Path[]::new)));
            step(desk, () -> desk.clickText("Read them as one"));
            step(desk, () -> desk.click("#palette-HASH_JOIN"));
            step(desk, () -> desk.drag("#node-PRODUCTS-out-0", "#node-HASH_JOIN-in-1"));
            step(desk, () -> desk.click("#palette-FORMULA"));
            step(desk, () -> fill(desk, "#formula-name-0", "Margin"));
            step(desk, () -> fill(desk, "#formula-0", "$Qty * ($Price - $Cost)"));

            desk.untilText(".column-name", "Margin");
            step(desk, () -> desk.fromMenu("#column-menu-1", "Group by"));
            step(desk, () -> desk.choose("#function-rows", "sum"));
            step(desk, () -> desk.click("#palette-SPREADSHEET_WRITER"));
            step(desk, () -> fill(desk, "#setting-sheet", "Regions"));

            step(desk, () -> desk.press(CONTROL, KeyCode.DIGIT0));
            step(desk, () -> desk.click("#node-FORMULA"));
            step(desk, () -> desk.click("#palette-PIVOT"));
            step(desk, () -> desk.clickText("+ Add field"));
            step(desk, () -> desk.choose("#inspector .field-row .combo-box", "Region"));
            step(desk, () -> desk.choose("#setting-pivotField", "Month"));
            step(desk, () -> desk.choose("#setting-measure", "Sum of"));
            step(desk, () -> desk.click("#palette-SPREADSHEET_WRITER"));
            step(desk, () -> fill(desk, "#setting-fileURL", "out/result.xlsx"));
            step(desk, () -> fill(desk, "#setting-sheet", "Months"));
            step(desk, desk::runToEnd);

            assertThat(steps).isLessThanOrEqualTo(25);
            assertThat(sheet("Regions")).isEqualTo("Region,Margin\nNorth,56.5\nSouth,53\n");
            assertThat(sheet("Months")).isEqualTo("Region,Jan,Feb,Mar\nNorth,20,22.5,14\nSouth,15,10,28\n");

            Files.writeString(
                    folder.resolve("sales-2025-04.csv"), "SKU,Till,Month,Region,Qty,Price\nB2,7,Apr,West,2,21.00\n");

            Files.delete(folder.resolve("out/result.xlsx"));
            desk.press(CONTROL, KeyCode.R);
            desk.until("the workbook is written again", () -> Files.exists(folder.resolve("out/result.xlsx")));
            assertThat(sheet("Months"))
                    .isEqualTo("Region,Jan,Feb,Mar,Apr\nNorth,20,22.5,14,\nSouth,15,10,28,\nWest,,,,17\n");
            desk.untilText("#status", "Finished");
        }
    }

    private void step(Desk desk, Runnable action) {
        action.run();
        desk.settle();
        steps++;
    }

    private static void fill(Desk desk, String query, String text) {
        desk.click(query);
        desk.press(CONTROL, A);
        desk.type(text);
        desk.press(ENTER);
    }

    /** As CSV, with numbers in their shortest form. */
    private String sheet(String name) throws Exception {
        Path graph = Files.writeString(folder.resolve("sheet.grf"), """
    <Graph><Global/><Phase>
    <Node id="IN" type="SPREADSHEET_READER" fileURL="out/result.xlsx" sheet="${SHEET}"/>
    <Node id="OUT" type="CSV_WRITER" fileURL="sheet.csv"/><Edge id="e" fromNode="IN:0" toNode="OUT:0"/>
    </Phase></Graph>""");
        assertThat(Engine.embedded()
                        .start(Plan.load(graph, Map.of("SHEET", name)), new RunOptions())
                        .await()
                        .message())
                .isEmpty();
        return Files.readString(folder.resolve("sheet.csv")).replaceAll("(\\.\\d*[1-9])0+\\b|\\.0+\\b", "$1");
    }
}
