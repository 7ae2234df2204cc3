package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.R;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
    @TempDir
    Path folder;

    @Test
    void aDatabaseIsAskedOnlyOnRequestAndItsPasswordIsNotSaved() throws Exception {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
                Statement statement = database.createStatement()) {
            statement.executeUpdate(
                    "create table people(code text, name text); insert into people values ('A1', 'Ada')");
        }
        Path file = graph("""
                <Node id="ORDERS" type="CSV_READER" fileURL="orders.csv"/>
                <Node id="JOIN" type="DBJOIN" joinKey="customer" sqlQuery="select name from people where code = ?"/>
                <Edge id="orders" fromNode="ORDERS:0" toNode="JOIN:0"/>
                """);
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#node-JOIN");
            desk.click("#new-connection");
            desk.click("#connection-dbURL");
            desk.type("sqlite:shop.db");
            desk.click("#connection-password");
            desk.type("hunter2");
            desk.click(".card .button");
            desk.untilText(".outcome", "Connected to SQLite");
            desk.click(".fold");
            desk.click("#fetch-fields .button");
            desk.untilText(".outcome", "name string");
            desk.settle();
            desk.untilText("#message", "only when you ask");
            desk.click("#request");
            desk.untilText(".grid-cell", "Ada");
            desk.saveAs(file);
        }
        assertThat(Files.readString(file))
                .contains("password=\"${DB_PASSWORD}\"", "metadata=\"join_result\"", "$out[0].name = $in[1].name;")
                .doesNotContain("hunter2");
    }

    @Test
    void aClickOnACombinationOfFlagsSelectsItsKeys() throws Exception {
        Files.writeString(folder.resolve("a.txt"), "1\n2\n3\n");
        Files.writeString(folder.resolve("b.txt"), "3\n");
        try (Desk desk = new Desk(folder, graph("<Node id=\"FLAGS\" type=\"FLAG_JOIN\" fileURL=\"*.txt\"/>"))) {
            desk.click("#node-FLAGS");
            desk.click("#tab-insight");
            desk.click(".combination");
            desk.untilText("#insight .label", "2 of 3 keys");
            assertThat(desk.setting("FLAGS", "where")).isEqualTo("a and not b");
        }
    }

    @Test
    void aMergeJoinGetsItsSortsInOneClick() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder, Shop.GRAPH.replace("HASH_JOIN", "MERGE_JOIN")))) {
            desk.click("#node-JOIN");
            desk.click("#sort-inputs");
            desk.runToEnd();
        }
        assertThat(folder.resolve("out.csv")).hasContent("order,who\n1,Ada\n2,Ben\n6,Chloe\n");
    }

    @Test
    void stoppingAStreamKeepsWhatItWrote() throws Exception {
        try (Desk desk = new Desk(
                folder,
                Shop.graph(folder, Shop.GRAPH.replace("fileURL=\"orders", "follow=\"true\" fileURL=\"orders")))) {
            desk.press(CONTROL, R);
            desk.untilText("#count-joined", "3");
            desk.untilText("#stop", "Stop");
            desk.press(ESCAPE);
            desk.untilText("#status", "Finished");
        }
        assertThat(folder.resolve("out.csv")).hasContent("order,who\n1,Ada\n2,Ben\n6,Chloe\n");
    }

    @Test
    void aProgramIsNeitherPreviewedUnaskedNorRunWithoutConsent() throws Exception {
        Path file = graph("""
                <Node id="ORDERS" type="CSV_READER" fileURL="orders.csv"/>
                <Node id="PROGRAM" type="PROCESS_MAP" command="touch started"/>
                <Node id="END" type="TRASH"/>
                <Edge id="in" fromNode="ORDERS:0" toNode="PROGRAM:0"/>
                <Edge id="out" fromNode="PROGRAM:0" toNode="END:0"/>
                """);
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#node-PROGRAM");
            desk.untilText("#message", "only when you ask");
            desk.answers.add("");
            desk.press(CONTROL, R);
            desk.untilText("#status", "Cancelled");
            assertThat(desk.questions).containsExactly("Let this graph start programs?");
        }
        assertThat(folder.resolve("started")).doesNotExist();
    }

    private Path graph(String content) throws IOException {
        return Shop.graph(folder, "<Graph name=\"test\"><Global/><Phase>" + content + "</Phase></Graph>");
    }
}
