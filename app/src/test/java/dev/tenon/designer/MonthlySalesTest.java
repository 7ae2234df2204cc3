package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the sample {@code monthly-sales} in an empty window, as an analyst would. */
class MonthlySalesTest {
    private static final Path SAMPLE = Path.of("..", "sample-graphs", "monthly-sales");

    @TempDir
    Path folder;

    @Test
    void theJobTakesFewStepsAndAFourthMonthTakesNone() throws Exception {
        List<Path> files = new ArrayList<>();
        for (String name : List.of("sales-2025-01.csv", "sales-2025-02.csv", "sales-2025-03.csv", "products.csv")) {
            files.add(Files.copy(SAMPLE.resolve(name), folder.resolve(name)));
        }
        try (Desk desk = new Desk(folder)) {
            Walk walk = new Walk(desk);
            walk.step(() -> desk.dropFiles(desk.onCanvas(110, 70), files.toArray(Path[]::new)));
            walk.step(() -> desk.clickText("Read them as one"));
            walk.step(() -> desk.click("#palette-HASH_JOIN"));
            walk.step(() -> desk.drag("#node-PRODUCTS-out-0", "#node-HASH_JOIN-in-1"));
            walk.step(() -> desk.click("#palette-FORMULA"));
            walk.fill("#formula-name-0", "Margin");
            walk.fill("#formula-0", "$Qty * ($Price - $Cost)");

            desk.untilText(".column-name", "Region");
            walk.step(() -> desk.fromMenu("#column-menu-1", "Group by"));
            walk.step(() -> desk.choose("#function-rows", "sum"));
            walk.step(() -> desk.click("#palette-SPREADSHEET_WRITER"));
            walk.fill("#setting-sheet", "Regions");

            walk.step(() -> desk.press(CONTROL, KeyCode.DIGIT0));
            walk.step(() -> desk.click("#node-FORMULA"));
            walk.step(() -> desk.click("#palette-PIVOT"));
            walk.step(() -> desk.clickText("+ Add field"));
            walk.step(() -> desk.choose("#inspector .field-row .combo-box", "Region"));
            walk.step(() -> desk.choose("#setting-pivotField", "Month"));
            walk.step(() -> desk.choose("#setting-measure", "Sum of"));
            walk.step(() -> desk.click("#palette-SPREADSHEET_WRITER"));
            walk.fill("#setting-fileURL", "out/result.xlsx");
            walk.fill("#setting-sheet", "Months");
            walk.step(desk::runToEnd);

            assertThat(walk.steps()).isLessThanOrEqualTo(25);
            assertThat(Walk.sheet(folder, "Regions")).isEqualTo("Region,Margin\nNorth,56.5\nSouth,53\n");
            assertThat(Walk.sheet(folder, "Months"))
                    .isEqualTo("Region,Jan,Feb,Mar\nNorth,20,22.5,14\nSouth,15,10,28\n");

            Files.writeString(
                    folder.resolve("sales-2025-04.csv"), "SKU,Till,Month,Region,Qty,Price\nB2,7,Apr,West,2,21.00\n");

            Files.delete(folder.resolve("out/result.xlsx"));
            desk.press(CONTROL, KeyCode.R);
            desk.until("the workbook is written again", () -> Files.exists(folder.resolve("out/result.xlsx")));
            assertThat(Walk.sheet(folder, "Months"))
                    .isEqualTo("Region,Jan,Feb,Mar,Apr\nNorth,20,22.5,14,\nSouth,15,10,28,\nWest,,,,17\n");
            desk.untilText("#status", "Finished");
        }
    }
}
