package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.Level;
import dev.tenon.designer.edit.Connections;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.graph.Graph;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the window offers or shows first, when the user has not said. */
class DefaultsTest {
    @TempDir
    Path folder;

    @Test
    void aNewFieldOfAMappingAsksForItsInput() throws Exception {
        try (Desk desk = open(Shop.graph(folder), "JOIN")) {
            desk.click("#show-mapping");
            desk.scrollTo("#output-new").fromMenu("#output-new", "CUSTOMERS · city");
            desk.untilText("#output-city", "city");
            desk.scrollTo("#output-new").fromMenu("#output-new", "Empty text, to work out in the code");
            desk.untilText("#output-field", "field");
            assertThat(desk.setting("JOIN", "transform"))
                    .contains("$out[0].city = $in[1].city;", "$out[0].field = \"\";");
        }
    }

    @Test
    void aFurtherKeyFieldIsPairedWithOneOfItsTypeOrNotAtAll() throws Exception {
        Path file = Shop.graph(folder);
        Files.writeString(folder.resolve("orders.csv"), "day,order_id,customer\n2025-01-13,1,A1\n");
        Files.writeString(folder.resolve("customers.csv"), "name,code,since\nAda,A1,2020-05-17\n");
        try (Desk desk = open(file, "JOIN")) {
            desk.untilText(".field-picker .label", "A1");
            desk.clickText("+ Add field");
            desk.until("there is a second pair", () -> desk.document().canUndo());
            assertThat(desk.setting("JOIN", "joinKey")).isEqualTo("$customer=$code;$day=$since");

            desk.settle();
            desk.clickText("+ Add field");
            desk.untilText(".notice-text", "No other field of ORDERS has the type of a field of CUSTOMERS");
            assertThat(desk.setting("JOIN", "joinKey")).isEqualTo("$customer=$code;$day=$since");
        }
    }

    @Test
    void theLogOpensAtItsNewestLine() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            IntStream.range(0, 200).forEach(line -> desk.shell.current().log.log(Level.INFO, "", "line " + line));
            desk.settle();
            desk.click("#tab-log");
            desk.untilText("#log .label", "line 199");
            assertThat(desk.get(() -> desk.texts("#log .label"))).contains("line 196");
        }
    }

    @Test
    void theStatusNamesEveryFileThatARunWrote() throws Exception {
        try (Desk desk = new Desk(folder, Samples.copy("order-review", folder))) {
            desk.runToEnd();
            assertThat(desk.get(() -> desk.texts("#status")).get(0))
                    .contains(
                            "wrote 4 outputs: ",
                            "unknown-customers.csv",
                            "best-customers.csv",
                            "regions.csv",
                            "thin-margins.csv");
        }
    }

    @Test
    void theStatusNamesATableThatARunWrote() throws Exception {
        try (Desk desk = new Desk(folder, Samples.copy("database-load", folder))) {
            desk.runToEnd();
            assertThat(desk.get(() -> desk.texts("#status")).get(0)).contains("table stock");
            desk.until(
                    "the log names it",
                    () -> desk.shell.current().log.lines().stream()
                            .anyMatch(line ->
                                    line.node().equals("LOAD") && line.message().endsWith(" rows to table stock")));
        }
    }

    @Test
    void aCountThatBecomesASumIsRenamedInLaterNodesTooInOneStep() throws Exception {
        Path file = Samples.copy("order-review", folder);
        Files.writeString(
                file,
                Files.readString(file)
                        .replace("$orders:=count(); $margin:=sum($margin)", "$rows:=count()")
                        .replace("margin(d);name(a)", "$rows(d)"));
        try (Desk desk = open(file, "BY_CUSTOMER")) {
            Graph before = desk.graph();
            desk.choose("#function-rows", "sum");
            desk.untilText(".column-name", "margin");
            assertThat(desk.setting("BY_CUSTOMER", "mapping")).isEqualTo("$name:=$name; $margin:=sum($margin)");
            assertThat(desk.setting("RANK", "sortKey")).isEqualTo("$margin(d)");

            desk.press(KeyCode.CONTROL, KeyCode.Z);
            assertThat(desk.graph()).isEqualTo(before);
        }
    }

    @Test
    void aMeasureKeepsANameThatTheUserGaveIt() throws Exception {
        try (Desk desk = open(Samples.copy("order-review", folder), "BY_CUSTOMER")) {
            desk.choose("#function-orders", "max");
            desk.until("it is changed", () -> desk.document().canUndo());
            assertThat(desk.setting("BY_CUSTOMER", "mapping")).contains("$orders:=max($margin)");
        }
    }

    @Test
    void aNewNodeTakesTheOnlyConnectionButNotOneOfTwo() {
        Graph one = Connections.add(Graph.empty("g"), "SHOP");
        assertThat(newReader(one)).contains("SHOP");
        assertThat(newReader(Connections.add(one, "STOCK"))).doesNotContain("SHOP", "STOCK");
    }

    private static Iterable<String> newReader(Graph graph) {
        return Nodes.create(graph, Nodes.declaration("DB_READER").orElseThrow(), "Reader")
                .settings()
                .values();
    }

    private Desk open(Path graph, String node) throws Exception {
        return new Desk(folder, graph).select(node);
    }
}
