package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.designer.model.EdgeCount;
import dev.tenon.designer.model.EdgeCount.Kind;
import dev.tenon.graph.PortRef;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The counts beside outputs that have no edge. */
class UnconnectedOutputsTest {
    private static final PortRef UNMATCHED = new PortRef("JOIN", 1);

    @TempDir
    Path folder;

    @Test
    void aRunCountsThemUntilAnEditMakesThatStale() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            assertThat(desk.get(() -> desk.texts(".port-count"))).isEmpty();
            desk.runToEnd();
            assertThat(count(desk, UNMATCHED)).contains(new EdgeCount(3, 0, Kind.EXACT));
            assertThat(desk.get(() -> desk.texts(".port-count")))
                    .as("unmatched orders and unused customers")
                    .containsExactly("3", "1");
            assertThat(desk.bounds("#count-JOIN-out-1").getMinX()
                            - desk.centre("#node-JOIN-out-1").getX())
                    .isBetween(5.0, 12.0);

            desk.on(() -> desk.document().edit(graph -> graph.withSetting("JOIN", "joinKey", "$nothing=$code")));
            desk.settle();
            assertThat(count(desk, UNMATCHED)).contains(new EdgeCount(3, 0, Kind.STALE));
            assertThat(desk.get(() -> desk.shell.lookup("#count-JOIN-out-1").getPseudoClassStates()))
                    .contains(PseudoClass.getPseudoClass("stale"));
        }
    }

    @Test
    void aPreviewCountsThemAndAClickShowsTheirRows() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.select("ORDERS");
            assertThat(count(desk, UNMATCHED)).as("the join has not run").isEmpty();

            desk.select("JOIN");
            assertThat(count(desk, UNMATCHED)).contains(new EdgeCount(3, 0, Kind.PREVIEWED));

            desk.click("#count-JOIN-out-1");
            desk.untilText(".grid-cell", "Z9");
            assertThat(count(desk, UNMATCHED)).contains(new EdgeCount(3, 0, Kind.PREVIEWED));

            desk.on(() -> desk.shell.current().previewer.show(new PortRef("JOIN", 2)));
            desk.untilText("#count-JOIN-out-2", "1");
        }
    }

    @Test
    void noRowsAreShownAsZero() throws Exception {
        Path file = Shop.graph(folder);
        Files.writeString(folder.resolve("orders.csv"), "order_id,customer,amount\n1,A1,1\n");
        try (Desk desk = new Desk(folder, file)) {
            desk.runToEnd();
            assertThat(desk.get(() -> desk.texts("#count-JOIN-out-1"))).containsExactly("0");
        }
    }

    @Test
    void theCountOfASampleSaysSo() throws Exception {
        Path file = Shop.graph(folder);
        Files.writeString(
                folder.resolve("orders.csv"), "order_id,customer,amount\n" + "1,A1,1\n2,Z9,1\n".repeat(600_000));
        try (Desk desk = new Desk(folder, file)) {
            desk.select("JOIN");
            assertThat(count(desk, UNMATCHED).orElseThrow().kind()).isEqualTo(Kind.SAMPLED);
            assertThat(desk.get(() -> desk.texts("#count-JOIN-out-1")).get(0)).endsWith("+");
        }
    }

    @Test
    void theCountOfAFailedRunSaysSo() throws Exception {
        String failing = Shop.GRAPH.replace("joinKey=", "minMatchRate=\"0.9\" joinKey=");
        try (Desk desk = new Desk(folder, Shop.graph(folder, failing))) {
            desk.press(KeyCode.CONTROL, KeyCode.R);
            desk.untilText("#status", "Failed");
            assertThat(count(desk, UNMATCHED)).contains(new EdgeCount(3, 0, Kind.PARTIAL));
        }
    }

    @Test
    void anOutputThatLosesItsEdgeKeepsItsCount() throws Exception {
        try (Desk desk = new Desk(folder, Samples.copy("order-review", folder))) {
            desk.runToEnd();
            desk.on(() -> desk.document().edit(graph -> graph.withoutEdges(List.of("unknown"))));
            assertThat(count(desk, new PortRef("WITH_CUSTOMER", 1))).contains(new EdgeCount(3, 0, Kind.EXACT));
            assertThat(desk.get(() -> desk.texts(".port-count"))).containsExactlyInAnyOrder("2", "5", "3", "0", "21");
        }
    }

    @Test
    void aDisabledNodeHasNoCount() throws Exception {
        Path file = Samples.copy("order-review", folder);
        Files.writeString(
                file, Files.readString(file).replaceAll("id=\"(THIN|COLUMNS|REVIEW)\"", "$0 enabled=\"disabled\""));
        try (Desk desk = new Desk(folder, file)) {
            desk.runToEnd();
            assertThat(count(desk, new PortRef("THIN", 1))).isEmpty();
            assertThat(count(desk, new PortRef("PAID", 1))).contains(new EdgeCount(5, 0, Kind.EXACT));
        }
    }

    @Test
    void badRowsAreCountedAtTheirOutput() throws Exception {
        Path file =
                Shop.graph(folder, Shop.GRAPH.replace("\"orders.csv\"", "\"orders.csv\" dataPolicy=\"controlled\""));
        Files.writeString(folder.resolve("orders.csv"), "order_id,customer,amount\n1,A1,1\n2,A1,1\n3,A1,1\n4,A1,1,x\n");
        try (Desk desk = new Desk(folder, file)) {
            desk.runToEnd();
            desk.untilText("#status", "1 row skipped");
            assertThat(count(desk, new PortRef("ORDERS", 1))).contains(new EdgeCount(1, 0, Kind.EXACT));
        }
    }

    private static Optional<EdgeCount> count(Desk desk, PortRef output) {
        return desk.get(() -> desk.shell.current().results.unconnected(output));
    }
}
