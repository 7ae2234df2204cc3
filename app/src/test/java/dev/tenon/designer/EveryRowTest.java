package dev.tenon.designer;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.C;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.T;
import static javafx.scene.input.KeyCode.UP;
import static javafx.scene.input.KeyCode.W;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.PortRef;
import dev.tenon.rows.RowStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The data panel on 150,000 rows, of which only the last 30,000 are of March and only one late row has a loss. */
class EveryRowTest {
    private static final int ROWS = 150_000;
    private static final int LOSS = 140_007;

    @TempDir
    Path folder;

    @AfterEach
    void restoreTheCap() {
        System.clearProperty("tenon.keptMegabytes");
    }

    @Test
    void rowsFarBeyondThePreviewAreProfiledSortedFilteredCopiedAndSaved() throws Exception {
        try (Desk desk = new Desk(folder, sales())) {
            desk.click("#node-SALES");
            desk.untilText("#note", "First 50,000 rows · preview");
            desk.untilText(".grid-corner", "first rows");
            desk.runToEnd();
            desk.untilText("#note", "All 150,000 rows of the last run");
            RowStore store = desk.get(
                    () -> desk.shell.current().previewer.rows().source().store());

            desk.untilText("#head-0 .column-figures", "150,000 distinct · 0 nulls");
            desk.untilText("#head-0 .column-figures", "1 – 150,000 · Σ 11,250,075,000");
            desk.untilText("#head-2 .column-figures", "-5.25 – 2.50 · Σ 374,992.25");

            desk.click("#cells-0 .grid-cell");
            desk.press(CONTROL, END);
            desk.untilText("#cells-0 .grid-cell", "150,000");
            desk.press(SHIFT, UP);
            desk.press(CONTROL, C);
            untilCopied(desk, "2.50\n2.50");

            desk.click("#column-2 .column-name");
            desk.until("the loss is first", () -> firstCell(desk, 0).equals("140,007"));
            assertThat(desk.get(() -> firstCell(desk, 2))).isEqualTo("-5.25");

            desk.untilText("#head-1 .chart-bar", "March");
            desk.click("#head-1 .chart-bar");
            desk.untilText("#note", "120,000 match");
            desk.click(".filter-chip");

            desk.click("#column-filter-1");
            desk.until(
                    "the values are listed",
                    () -> desk.robot
                            .lookup(".filter-popup .check-box")
                            .tryQuery()
                            .isPresent());
            desk.robot.clickOn(desk.robot
                    .lookup(".filter-popup .check-box")
                    .lookup("January")
                    .queryAs(CheckBox.class));
            desk.clickText("Apply");
            desk.untilText("#note", "30,000 match · All 150,000 rows");
            desk.untilText(".filter-chip", "month is not January");
            desk.untilText("#head-2 .column-figures", "Σ 74,992.25");

            desk.click("#column-filter-0");
            fill(desk, "#filter-from", "140,006");
            fill(desk, "#filter-to", "140008");
            desk.clickText("Apply");
            desk.untilText("#note", "3 match");
            desk.fromMenu("#export-rows", "Copy the 3 matching rows with the header");
            untilCopied(desk, "id\tmonth\tmargin\n140007\tMarch\t-5.25\n140006\tMarch\t2.50\n140008\tMarch\t2.50");

            desk.clickText("Clear all");
            desk.untilText("#note", "All 150,000 rows");
            desk.chosenFiles.add(List.of(folder.resolve("saved")));
            desk.fromMenu("#export-rows", "Save all 150,000 rows as CSV…");
            desk.untilText(".notice-text", "Saved all 150,000 rows");
            assertThat(Files.readAllLines(folder.resolve("saved.csv")))
                    .hasSize(ROWS + 1)
                    .startsWith("id,month,margin", "140007,March,-5.25")
                    .endsWith("150000,March,2.50");

            desk.click("#cells-0 .grid-cell");
            desk.press(CONTROL, A);
            desk.press(CONTROL, C);
            desk.until("all rows are copied", () -> copied().lines().count() == ROWS);

            desk.press(CONTROL, W);
            desk.until("closing the graph has deleted its rows", () -> isDeleted(store));
        }
    }

    @Test
    void aPartIsNeverShownAsTheWhole() throws Exception {
        System.setProperty("tenon.keptMegabytes", "1");
        try (Desk desk = new Desk(folder, sales())) {
            desk.click("#node-SALES");
            desk.runToEnd();
            assertThat(Files.readAllLines(folder.resolve("out.csv"))).hasSize(ROWS + 1);
            desk.untilText("#note", " of 150,000 rows of the last run");
            desk.untilText(".caveat", "The other rows were not kept: a run keeps at most 1 MB of rows.");
            desk.untilText(".grid-corner", "first rows");
            desk.click("#find-rows");
            desk.type("march");
            desk.untilText("#rows > .label", "None of the first rows matches, but a later one may");
            desk.press(CONTROL, T);
            desk.type("140007");
            desk.press(ENTER);
            desk.untilText("#trace .label", "None of the rows that were kept");
            desk.untilText("#count-sales", "0+");
        }
    }

    @Test
    void readAllGivesEveryRowWithoutWritingAndACancelledSortChangesNothing() throws Exception {
        try (Desk desk = new Desk(folder, sales())) {
            desk.click("#node-SALES");
            desk.click("#readAll");
            desk.untilText("#note", "All 150,000 rows");
            desk.untilText("#status", "nothing was written");
            assertThat(folder.resolve("out.csv")).doesNotExist();
            desk.settle();
            desk.on(() -> {
                desk.shell.current().browser.cycleSort(2, false);
                desk.shell.current().searches.cancel();
            });
            desk.settle();
            assertThat(desk.get(() -> desk.texts(".sort-mark"))).isEmpty();
            assertThat(desk.get(() -> firstCell(desk, 0))).isEqualTo("1");
        }
    }

    private Path sales() throws Exception {
        Files.writeString(
                folder.resolve("sales.csv"),
                IntStream.rangeClosed(1, ROWS)
                        .mapToObj(
                                id -> id + (id <= 120_000 ? ",January," : ",March,") + (id == LOSS ? "-5.25" : "2.50"))
                        .collect(Collectors.joining("\n", "id,month,margin\n", "\n")));
        return Files.writeString(folder.resolve("sales.grf"), """
                <Graph><Phase>
                <Node id="SALES" type="CSV_READER" guiX="0" guiY="0" fileURL="sales.csv"/>
                <Node id="OUT" type="CSV_WRITER" guiX="300" guiY="0" fileURL="out.csv"/>
                <Edge id="sales" fromNode="SALES:0" toNode="OUT:0"/>
                </Phase></Graph>""");
    }

    private static String firstCell(Desk desk, int field) {
        return desk.texts("#cells-" + field + " .grid-cell").stream()
                .findFirst()
                .orElse("");
    }

    private static void fill(Desk desk, String query, String text) {
        desk.until(query, () -> desk.robot.lookup(query).tryQuery().isPresent());
        desk.on(() -> desk.robot.lookup(query).queryAs(TextField.class).setText(text));
    }

    private static void untilCopied(Desk desk, String text) {
        desk.until("the clipboard has " + text, () -> copied().equals(text));
    }

    private static String copied() {
        return String.valueOf(Clipboard.getSystemClipboard().getString());
    }

    private static boolean isDeleted(RowStore store) {
        var rows = store.of(new PortRef("SALES", 0)).orElseThrow().rows();
        return Assertions.catchThrowable(() -> rows.value(0, 0)) instanceof CancellationException;
    }
}
