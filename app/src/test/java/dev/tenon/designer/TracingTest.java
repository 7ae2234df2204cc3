package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.DOWN;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.T;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import javafx.css.PseudoClass;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a row went, and why a value is what it is. */
class TracingTest {
    @TempDir
    Path folder;

    @Test
    void aValueIsCountedOnEveryEdgeAndTheJoinThatDroppedItIsMarked() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.press(CONTROL, T);
            desk.type("Z9");
            desk.press(ENTER);
            desk.untilText(
                    ".trace-reason",
                    "1 row went to “unmatched”, which leads nowhere. No row of CUSTOMERS has the key \"Z9\".");
            assertThat(desk.get(() -> desk.texts(".edge-count"))).containsExactlyInAnyOrder("1", "0", "0");
            assertThat(desk.get(() -> desk.texts("#count-orders"))).containsExactly("1");
            assertThat(desk.get(() -> isMarked(desk, "JOIN") && !isMarked(desk, "ORDERS")))
                    .isTrue();
            assertThat(folder.resolve("out.csv")).doesNotExist();

            desk.click(".trace-exit .link");
            desk.untilText("#note", "1 matches · All 3 rows");
            desk.untilText(".grid-cell", "Z9");

            desk.on(() -> desk.document().edit(graph -> graph.withSetting("JOIN", "joinType", "leftOuter")));
            desk.untilText("#trace .label", "No run has kept the rows of the graph as it is now.");
            assertThat(desk.get(() -> isMarked(desk, "JOIN"))).isFalse();
            desk.clickText("Read all rows, without writing");
            desk.untilText(".trace-reason", "The value comes in, but does not come out");

            Files.writeString(folder.resolve("customers.csv"), "Z9,Zoe,Riga\n", StandardOpenOption.APPEND);
            desk.click("#preview");
            desk.untilText(".notice-text", "A file of CUSTOMERS has changed since the last run");
            desk.untilText("#trace .label", "No run has kept the rows of the graph as it is now.");
        }
    }

    @Test
    void aRowShowsItsInputsAndEachLinesValueAndThePreviewShowsTheConsole() throws Exception {
        String logging = Shop.GRAPH.replace("return ALL;", "console.log(\"sold to\", $in[1].city); return ALL;");
        try (Desk desk = new Desk(folder, Shop.graph(folder, logging))) {
            desk.click("#node-JOIN");
            desk.click("#show-console");
            desk.untilText("#console .label", "JOIN: sold to Graz");
            desk.click("#cells-0 .grid-cell");
            desk.press(ENTER);
            desk.untilText("#origin-input .field-value", "Oslo");
            desk.press(DOWN);
            desk.untilText("#origin-input .field-value", "Lyon");
            assertThat(desk.get(() -> desk.texts(".line-value")))
                    .containsExactly("2", "\"Ben\"", "log sold to Lyon  ·  ALL");
            assertThat(desk.get(() -> desk.texts("#origin-output .field-value")))
                    .containsExactly("2", "Ben");

            desk.on(() -> desk.document()
                    .edit(graph -> graph.withSetting(
                            "JOIN",
                            "transform",
                            graph.node("JOIN")
                                    .orElseThrow()
                                    .setting("transform")
                                    .replace(".name", ".code"))));
            desk.untilText(".line-value", "\"B2\"");
            desk.press(ESCAPE);
            desk.untilText(".grid-cell", "C3");
        }
    }

    private static boolean isMarked(Desk desk, String node) {
        return desk.shell.lookup("#node-" + node).getPseudoClassStates().contains(PseudoClass.getPseudoClass("exit"));
    }
}
