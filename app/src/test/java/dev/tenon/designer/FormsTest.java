package dev.tenon.designer;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.ENTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.designer.model.ShownRows;
import dev.tenon.designer.shell.Rehearsal;
import dev.tenon.graph.Graph;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormsTest {
    @TempDir
    Path folder;

    @Test
    void aWindowJoinsTimesArePickedFromTheirOwnInputsAndFollowARename() throws Exception {
        Path file = Shop.graph(
                folder, Shop.GRAPH.replace("type=\"HASH_JOIN\"", "type=\"WINDOW_JOIN\" masterTime=\"order_id\""));
        Files.writeString(folder.resolve("customers.csv"), "code,name,since\nA1,Ada,1\n");
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#node-JOIN");
            desk.untilText("#setting-masterTime .list-cell", "order_id · ");
            desk.choose("#setting-lookupTime", "since");
            desk.untilText(".grid-cell", "Ada");
            assertThat(desk.setting("JOIN", "lookupTime")).isEqualTo("$since");

            desk.click("#edge-customers");
            desk.click("#field-since");
            desk.press(CONTROL, A);
            desk.type("seen");
            desk.press(ENTER);
            desk.until(
                    "the time follows", () -> desk.setting("JOIN", "lookupTime").equals("$seen"));
        }
    }

    @Test
    void aBlankSeparatorSaysWhatIsInEffect() throws Exception {
        Path file = Shop.graph(folder);
        Files.writeString(folder.resolve("customers.csv"), "code;name\nA1;Ada\n");
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#node-CUSTOMERS");
            desk.untilText(".taken", "header in line 1 · separator semicolon");
            assertThat(desk.setting("CUSTOMERS", "fieldDelimiter")).isEmpty();
        }
    }

    @Test
    void aTypoLeavesTheMappedFieldsInTheirPlaces() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            desk.click("#node-JOIN");
            desk.click("#show-mapping");
            desk.untilText("#output-who", "who");
            String code = desk.setting("JOIN", "transform");
            int round = 0;
            for (String typo : List.of("$in[0].ordr_id;", "$in[0].order_id +;")) {
                String added = "extra" + round++;
                String broken =
                        code.replace("$in[0].order_id;", typo).replace("return", "$out[0]." + added + " = 1;\nreturn");
                desk.on(() -> desk.document().edit(graph -> graph.withSetting("JOIN", "transform", broken)));
                desk.untilText(".mapping-field", added);
                desk.settle();
                assertThat(desk.centre("#output-order").getY())
                        .as(typo)
                        .isLessThan(desk.centre("#output-who").getY());
            }
        }
    }

    @Test
    void aSlowPreviewSaysWhatItWaitsFor() throws Exception {
        Path file = Shop.graph(folder, """
                <Graph name="test"><Global/><Phase>
                  <Node id="NOTHING" type="DATA_GENERATOR" recordsNumber="-1"
                        generate="function generate(i) { $out[0].k = i; return SKIP; }"/>
                </Phase></Graph>
                """);
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#node-NOTHING");
            desk.untilText(".caveat", "NOTHING has given 0 rows so far, and ends only when its code returns STOP.");
            desk.click("#cancel");
            desk.untilText("#message", "The preview was cancelled.");
        }
    }

    @Test
    void aSequenceAndALookupTableAreMadeInTheirFormsAndUsed() throws Exception {
        Path file = Shop.graph(folder, """
                <Graph name="test">
                  <Global>
                    <Metadata id="Region"><Record name="Region" type="delimited">
                      <Field name="code" type="string"/><Field name="region" type="string"/>
                    </Record></Metadata>
                  </Global>
                  <Phase>
                    <Node id="IN" type="CSV_READER" guiX="0" guiY="0" fileURL="customers.csv"/>
                    <Node id="MAP" type="MAP" guiX="240" guiY="0"><attr name="transform">function transform() {
                      $out[0].n = sequence(Numbers).next();
                      $out[0].region = lookup(TABLE).get($in[0].code).region;
                      return ALL;
                    }</attr></Node>
                    <Node id="OUT" type="CSV_WRITER" guiX="480" guiY="0" fileURL="out.csv"/>
                    <Edge id="in" fromNode="IN:0" toNode="MAP:0"/>
                    <Edge id="out" fromNode="MAP:0" toNode="OUT:0"/>
                  </Phase>
                </Graph>
                """);
        Files.writeString(folder.resolve("customers.csv"), "code\nB2\nA1\n");
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#graph-settings");
            desk.scrollTo("#add-Sequence").click("#add-Sequence");
            replace(desk, "#SEQUENCE-name", "Numbers");
            replace(desk, "#SEQUENCE-start", "100");
            replace(desk, "#SEQUENCE-step", "5");
            desk.scrollTo("#add-LookupTable").click("#add-LookupTable");
            desk.choose("#TABLE-metadata", "Region");
            desk.scrollTo("#TABLE-key-code").click("#TABLE-key-code");
            replace(desk, "#TABLE-data", "A1|North\nB2|South");
            desk.runToEnd();
            assertThat(folder.resolve("out.csv")).hasContent("n,region\n100,South\n105,North\n");

            desk.scrollTo("#TABLE-remove").click("#TABLE-remove");
            assertThat(desk.graph().globals("LookupTable")).isEmpty();
        }
    }

    @Test
    void aMeasuresNewNameIsFollowedDownstream() throws Exception {
        Path file = Shop.graph(folder, """
                <Graph><Global/><Phase>
                  <Node id="ORDERS" type="CSV_READER" fileURL="orders.csv"/>
                  <Node id="SUM" type="AGGREGATE" aggregateKey="customer" mapping="$customer:=$customer;$rows:=count()"/>
                  <Node id="SORT" type="EXT_SORT" sortKey="rows(d)"/>
                  <Edge id="a" fromNode="ORDERS:0" toNode="SUM:0"/>
                  <Edge id="b" fromNode="SUM:0" toNode="SORT:0"/>
                </Phase></Graph>
                """);
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#node-SUM");
            desk.scrollTo("#measure-rows").click("#measure-rows");
            desk.press(CONTROL, A);
            desk.type("orders");
            desk.press(ENTER);
            desk.until("the sort follows", () -> desk.setting("SORT", "sortKey").equals("$orders(d)"));
            assertThat(desk.setting("SUM", "mapping")).endsWith("$orders:=count()");

            desk.settle();
            desk.click("#measure-orders");
            desk.press(CONTROL, A);
            desk.type("customer");
            desk.press(ENTER);
            desk.until(
                    "the refused name is taken back",
                    () -> ((TextField) desk.shell.lookup("#measure-orders"))
                            .getText()
                            .equals("orders"));
            assertThat(desk.setting("SUM", "mapping")).endsWith("$orders:=count()");
        }
    }

    @Test
    void theRehearsalPreviewsRowsAndLeavesTheUsersGraphAlone() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            Graph before = desk.graph();
            CompletableFuture<Optional<ShownRows>> rehearsal = desk.get(() -> Rehearsal.start(desk.shell));
            desk.until("it has ended", rehearsal::isDone);
            assertThat(rehearsal.join().map(ShownRows::note)).contains("All 40,000 rows · preview");
            assertThat(desk.graph()).isEqualTo(before);
            assertThat(desk.get(() -> desk.texts(".grid-cell"))).isEmpty();
        }
    }

    private static void replace(Desk desk, String field, String text) {
        desk.scrollTo(field).click(field);
        desk.press(CONTROL, A);
        desk.type(text);
    }
}
