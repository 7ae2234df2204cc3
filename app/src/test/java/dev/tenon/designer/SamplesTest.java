package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the window shows of the sample graphs. */
class SamplesTest {
    @TempDir
    Path folder;

    @Test
    void generatedRowsArePreviewed() throws Exception {
        try (Desk desk = open("large-join", "HASH_JOIN")) {
            desk.untilText(".grid-cell", "Utrecht");
            assertThat(desk.get(() -> desk.shell.current().previewer.rows().note()))
                    .isEqualTo("First 50,000 rows · preview");
        }
    }

    @Test
    void aWindowJoinShowsItsMatchedAndLateRows() throws Exception {
        try (Desk desk = open("window-join", "WINDOW_JOIN")) {
            desk.click("#tab-insight");
            desk.untilText("#insight .label", "3 unmatched");
            desk.click(".finding .button");
            desk.untilText(".chip:selected", "late lookup");
            desk.settle();
            assertThat(desk.get(() -> desk.shell.current().previewer.rows().note()))
                    .startsWith("1 row");
        }
    }

    @Test
    void aCogroupOffersNeitherSortsNorALinkThatDoesNothing() throws Exception {
        try (Desk desk = open("cogroup", "COGROUP")) {
            desk.untilText(".form-label", "Group by");
            assertThat(desk.get(() -> desk.texts("#sort-inputs"))).isEmpty();
            assertThat(desk.get(() -> desk.texts("#add-measure"))).isEmpty();
        }
    }

    @Test
    void aReaderOfAnEarlierPhasesFileSaysWhyItWaits() throws Exception {
        try (Desk desk = open("json-to-spreadsheet", "SPREADSHEET_READER")) {
            desk.untilText("#message", "a file that an earlier phase writes");
        }
    }

    @Test
    void aReaderWithNothingNewSaysWhy() throws Exception {
        try (Desk desk = new Desk(folder, Samples.copy("nightly-load", folder))) {
            desk.runToEnd();
            desk.runToEnd();
            desk.select("ORDERS");
            desk.untilText(".label", "Delete ${OUT}/orders.state to read them all again");
        }
    }

    @Test
    void aJoinSaysWhichInputHasNoFieldsYet() throws Exception {
        try (Desk desk = open("hash-join", "HASH_JOIN")) {
            desk.on(() -> desk.document()
                    .edit(graph -> graph.withSetting("JOIN", "joinKey", "")
                            .withEdge(graph.edge("customers").orElseThrow().with("metadata", null))
                            .withSetting("CUSTOMERS", "fileURL", "")));
            desk.untilText(".label", "The fields of Customers are not known yet");
        }
    }

    /** Opens a copy of the sample and selects its node of this type. */
    private Desk open(String sample, String type) throws Exception {
        Desk desk = new Desk(folder, Samples.copy(sample, folder));
        String id = desk.graph().nodes().stream()
                .filter(node -> node.type().equals(type))
                .findFirst()
                .orElseThrow()
                .id();
        return desk.select(id);
    }
}
