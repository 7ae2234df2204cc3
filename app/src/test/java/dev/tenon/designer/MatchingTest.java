package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the samples {@code compare} and {@code as-of-join} without code. */
class MatchingTest {
    private static final Path SAMPLES = Path.of("..", "sample-graphs");

    @TempDir
    Path folder;

    private Path copy(String file) throws IOException {
        return Files.copy(SAMPLES.resolve(file), folder.resolve(Path.of(file).getFileName()));
    }

    @Test
    void aBankFileAndALedgerBecomeFourSheetsInFewSteps() throws Exception {
        Path bank = copy("compare/bank.csv");
        Path ledger = copy("compare/ledger.csv");
        try (Desk desk = new Desk(folder)) {
            Walk walk = new Walk(desk);
            walk.step(() -> desk.dropFiles(desk.onCanvas(110, 70), bank, ledger));
            walk.step(() -> desk.click("#node-BANK"));
            walk.step(() -> desk.click("#palette-COMPARE"));
            walk.step(() -> desk.drag("#node-LEDGER-out-0", "#node-COMPARE-in-1"));
            walk.fill("#setting-tolerance", "0.01");
            for (int output = 0; output < 4; output++) {
                if (output > 0) {
                    walk.step(() -> desk.click("#node-COMPARE"));
                }
                walk.step(() -> desk.click("#palette-SPREADSHEET_WRITER"));
            }
            walk.step(desk::runToEnd);

            assertThat(walk.steps()).isLessThanOrEqualTo(15);
            assertThat(Walk.sheet(folder, "Same").lines().map(line -> line.split(",", 2)[0]))
                    .containsExactly("Reference", "INV-1001", "PAY-2001", "INV-1003", "INV-1004", "PAY-2003");
            assertThat(Walk.sheet(folder, "Changed").lines().map(line -> line.replaceAll(",.*,", " ")))
                    .containsExactly("Reference differences", "INV-1002 Amount", "PAY-2002 Date");
            assertThat(Walk.sheet(folder, "Only in bank").lines().skip(1))
                    .containsExactly("INV-1004,2025-03-17,700,DOGWOOD LTD", "FEE-0331,2025-03-31,-12,ACCOUNT FEE");
            assertThat(Walk.sheet(folder, "Only in ledger").lines().skip(1))
                    .containsExactly("PAY-2004,2025-03-28,-840,Supplies");
        }
    }

    @Test
    void theFormOffersTheAsOfJoinAndTheBestMatch() throws Exception {
        copy("as-of-join/invoices.csv");
        copy("as-of-join/rates.csv");
        Path graph = Files.writeString(folder.resolve("job.grf"), """
    <Graph><Global/><Phase>
    <Node id="A" type="CSV_READER" fileURL="invoices.csv"/><Node id="B" type="CSV_READER" fileURL="rates.csv"/>
    <Node id="J" type="HASH_JOIN" joinKey="currency" condition="$in[1].in_euros &gt; 0"/>
    <Edge id="a" fromNode="A:0" toNode="J:0"/><Edge id="b" fromNode="B:0" toNode="J:1"/>
    </Phase></Graph>""");
        try (Desk desk = new Desk(folder, graph)) {
            desk.select("J");
            assertThat(choose(desk, "", "As-of join"))
                    .containsExactly(
                            "first", "$published(d)", "$in[1].published <= $in[0].issued && $in[1].in_euros > 0");
            choose(desk, "-extreme", "Earliest");
            assertThat(choose(desk, "-reach", "after"))
                    .containsExactly(
                            "first", "$published(a)", "$in[1].published > $in[0].issued && $in[1].in_euros > 0");
            choose(desk, "", "Use the best");
            assertThat(choose(desk, "-field-1", "in_euros"))
                    .containsExactly("first", "$in_euros(d)", "$in[1].in_euros > 0");
            assertThat(choose(desk, "", "Use all")).containsExactly("true", "", "$in[1].in_euros > 0");
        }
    }

    /** Chooses in a list of "Several matches", and gives the settings that result. */
    private static List<String> choose(Desk desk, String list, String item) {
        Graph before = desk.graph();
        desk.choose("#setting-slaveDuplicates" + list, item);
        desk.until("the graph has changed", () -> !desk.document().graph().equals(before));
        desk.settle();
        return Stream.of("slaveDuplicates", "lookupOrder", "condition")
                .map(name -> desk.setting("J", name))
                .toList();
    }
}
