package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Databases in the window, without typed SQL. */
class TablesTest {
    @TempDir
    Path folder;

    private Desk open(String connection, String nodes) throws Exception {
        return new Desk(
                folder,
                Shop.graph(
                        folder,
                        "<Graph name=\"test\"><Global>" + connection + "</Global><Phase>" + nodes
                                + "</Phase></Graph>"));
    }

    private Connection database() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
    }

    @Test
    void aFileGetsIntoANewTable() throws Exception {
        Files.writeString(folder.resolve("people.csv"), "code,name\nA1,Ada\nB2,Bo\n");
        try (Desk desk = open("", "<Node id=\"R\" type=\"CSV_READER\" fileURL=\"people.csv\"/>")) {
            desk.click("#node-R");
            desk.press(KeyCode.CONTROL, KeyCode.K);
            desk.type("database writer");
            desk.press(KeyCode.ENTER);
            desk.click("#new-connection");
            desk.click("#connection-dbURL");
            desk.type("sqlite:shop.db");
            desk.click("#setting-table");
            desk.type("people");
            desk.settle();
            desk.runToEnd();
        }
        try (Connection database = database();
                ResultSet rows =
                        database.createStatement().executeQuery("select group_concat(code || name) from people")) {
            assertThat(rows.getString(1)).isEqualTo("A1Ada,B2Bo");
        }
    }

    @Test
    void aTableIsPickedForAReaderAndItsColumnsAreCompleted() throws Exception {
        try (Connection database = database()) {
            database.createStatement()
                    .executeUpdate(
                            "create table aside(x); create table \"Sales Log\"(id integer, \"Order Note\" text); insert into \"Sales Log\" values (1, 'rush')");
        }
        try (Desk desk = open(
                "<Connection id=\"DB\" dbURL=\"sqlite:shop.db\"/>",
                "<Node id=\"D\" type=\"DB_READER\" dbConnection=\"DB\"/>")) {
            desk.click("#node-D");
            desk.click("#list-tables .button");
            desk.untilText(".table-name", "Sales Log");
            desk.type("note");
            desk.press(KeyCode.ENTER);
            desk.until(
                    "the query is written",
                    () -> desk.setting("D", "sqlQuery").equals("select \"id\", \"Order Note\"\nfrom \"Sales Log\""));
            desk.click("#setting-sqlQuery");
            desk.press(KeyCode.CONTROL, KeyCode.END);
            desk.type(" where ord");
            desk.until(
                    "the column is offered",
                    () -> desk.robot.lookup(".completions .mono").tryQuery().isPresent());
            desk.press(KeyCode.ENTER);
            desk.until("it is completed", () -> desk.setting("D", "sqlQuery").endsWith("where \"Order Note\""));
        }
    }
}
