package dev.tenon.designer;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.DIGIT2;
import static javafx.scene.input.KeyCode.E;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.R;
import static javafx.scene.input.KeyCode.U;
import static javafx.scene.input.KeyCode.UP;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two lists of companies are matched without code, and the doubtful pairs are decided by keyboard. */
class ReviewTest {
    private static final Path SAMPLE = Path.of("../sample-graphs/fuzzy-join");

    @TempDir
    Path folder;

    @Test
    void decisionsByKeyboardHoldOnTheNextRun() throws Exception {
        Path invoices = Files.copy(SAMPLE.resolve("invoices.csv"), folder.resolve("invoices.csv"));
        Path suppliers = Files.copy(SAMPLE.resolve("suppliers.csv"), folder.resolve("suppliers.csv"));
        try (Desk desk = new Desk(folder)) {
            desk.saveAs(folder.resolve("match.grf"));
            desk.dropFiles(desk.onCanvas(60, 60), invoices, suppliers);
            desk.until("two readers", () -> desk.document().graph().nodes().size() == 2);
            desk.settle();
            desk.click("#node-INVOICES");
            desk.press(CONTROL, E);
            desk.type("fuzzy");
            desk.press(ENTER);
            desk.settle();
            desk.drag("#node-SUPPLIERS-out-0", "#node-FUZZY_JOIN-in-1");
            desk.settle();
            assertThat(desk.setting("FUZZY_JOIN", "joinKey")).isEqualTo("$company=$supplier");

            desk.press(CONTROL, DIGIT2);
            desk.untilText("#review-progress", "3 to decide");
            desk.untilText("#doubts .differs", "Steel");
            assertThat(desk.get(() -> desk.texts(".port-count")))
                    .as("the unused suppliers are not counted in a preview of the joined rows")
                    .doesNotContain("0");
            desk.press(R);
            desk.press(UP);
            desk.press(U);
            desk.untilText("#review-progress", "3 to decide");
            desk.press(DIGIT2);
            desk.press(A);
            desk.press(R);
            desk.untilText("#review-progress", "All 3 decided");
            Path decisions = folder.resolve("fuzzy-join-decisions.csv");
            desk.until(
                    "all are saved",
                    () -> Files.exists(decisions) && Files.readString(decisions).contains("reject,Northern Steel"));
            desk.settle();

            desk.click("#node-FUZZY_JOIN");
            desk.click("#palette-CSV_WRITER");
            desk.settle();
            desk.runToEnd();
            List<String> rows = Files.readAllLines(folder.resolve("out/result.csv"));
            assertThat(rows)
                    .hasSize(13)
                    .contains("1013,Meridian Cleaning,240.00,S15,Meridian Cleaning North,York,1.000")
                    .anyMatch(row -> row.matches("1004,Coastal Services,.*Coastal Freight.*,1.000"))
                    .noneMatch(row -> row.contains("Steel"));

            desk.click("#node-FUZZY_JOIN");
            desk.settle();
            desk.drag("#accept-from", desk.centre("#accept-from").add(2000, 0));
            desk.until(
                    "only certain pairs are accepted",
                    () -> desk.document()
                            .graph()
                            .node("FUZZY_JOIN")
                            .orElseThrow()
                            .setting("minConfidence")
                            .equals("1.00"));
            desk.untilText("#review-progress", "8 to decide");
        }
    }

    @Test
    void typosOfAnExactJoinAreSentThroughAFuzzyJoinInOneClick() throws Exception {
        Path graph = Shop.graph(folder, Shop.GRAPH.replace("$customer=$code", "$customer=$name"));
        Files.writeString(folder.resolve("orders.csv"), "order_id,customer\n1,Ada Lovelace\n2,Grace Hoper\n3,Nobody\n");
        Files.writeString(folder.resolve("customers.csv"), "name\nAda Lovelace\nGrace Hopper\n");
        try (Desk desk = new Desk(folder, graph)) {
            desk.click("#node-JOIN");
            desk.press(CONTROL, DIGIT2);
            desk.untilText(".reason", "is one typo away from a key");
            desk.click("#fix-typos");
            desk.untilText("#review .label", "matched by likeness");
            assertThat(desk.graph().edgesInto("FUZZY_JOIN"))
                    .extracting(edge -> edge.from().toString())
                    .containsExactlyInAnyOrder("JOIN:1", "COPY:1");
            assertThat(desk.setting("FUZZY_JOIN", "joinKey")).isEqualTo("$customer=$name");
        }
    }
}
