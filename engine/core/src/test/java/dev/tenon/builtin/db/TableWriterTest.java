package dev.tenon.builtin.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.db.dialect.Dialect;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Writing to a table, refused rows, and scripts. */
class TableWriterTest {
    @TempDir
    Path folder;

    private Job writing(Server server, String table, String csv, String... settings) {
        return new Job(folder)
                .read("R", csv)
                .node("W", "DB_WRITER", "dbConnection", server.url(folder), "table", table)
                .set("W", settings)
                .edge("R", "W");
    }

    private List<String> values(Server server, String column, String table) throws SQLException {
        return server.execute(folder, "select " + column + " from " + table + " order by 1");
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void rowsAreAddedUpdatedOrReplacedUnderTheirNames(Server server) throws SQLException {
        String table = server.table(
                folder,
                "k integer not null primary key, v varchar(9), rest integer default 7",
                "1, 'old', 1",
                "2, 'old', 2");
        writing(server, table, "V,k\nadded,3\n").run();
        writing(server, table, "k,v\n1,a\n4,b\n1,c\n4,d\n", "mode", "upsert", "key", "k")
                .run();
        assertThat(values(server, "v", table)).containsExactly("added", "c", "d", "old");
        assertThat(values(server, "rest", table)).containsExactly("1", "2", "7", "7");
        assertThat(writing(server, table, Job.lines("k,v", 1_500, i -> i + ",n"), "mode", "replace")
                        .run()
                        .nodes()
                        .get("W"))
                .isEqualTo(new DbWriter.Report(1_500, 0));
        assertThat(values(server, "count(*)", table)).containsExactly("1500");
        writing(server, table, "k,v\n", "mode", "replace").run();
        assertThat(values(server, "k", table)).isEmpty();
        assertThat(writing(server, table, "v,other\nx,1\n").failure()).containsIgnoringCase("other");
        assertThat(writing(server, table + "x", "k\n1\n").failure())
                .containsIgnoringCase("did you mean \"" + table)
                .contains("createTable");
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void aNewTableHasItsNamesAsTheyAreAndGoesAgainIfTheRunFails(Server server) throws SQLException {
        String table = "a \"b\" `c`; " + Server.newName();
        Job job = writing(server, table, "select,Order Note\n1,it's\n1,b\n", "createTable", "true", "key", "select");
        assertThat(job.failure()).contains("row 2");
        assertThat(writing(server, table, "k\n1\n", "createTable", "false").failure())
                .containsAnyOf("there is no table", "cannot connect");
        job.file("R.csv", "select,Order Note\n1,it's\n1,b\n2,c\n")
                .set("W", "mode", "upsert")
                .run();
        job.run();
        assertThat(values(
                        server,
                        server.quoted("Order Note"),
                        Dialect.of(server.url(folder)).quote(table)))
                .containsExactly("b", "c");
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void aRefusedRowFailsTheRunOrGoesToItsPort(Server server) throws SQLException {
        String table = server.table(folder, "k integer not null primary key, qty integer check (qty > 0)", "-1, 1");
        Job job = writing(
                server,
                table,
                Job.lines("k,qty", 700, i -> (i == 650 ? 3 : i) + "," + (i % 300 == 1 ? 0 : 1)),
                "mode",
                "replace");
        job.options().batchRows(16);
        assertThat(job.failure())
                .startsWith("W: row 2 is refused by the database")
                .contains("connect output 0");
        assertThat(values(server, "k", table)).containsExactly("-1");
        assertThat(job.write("W").run().nodes().get("W")).isEqualTo(new DbWriter.Report(696, 4));
        assertThat(job.output("W")).startsWith("k,qty,error\n");
        assertThat(job.rows("W")).map(row -> row.split(",", -1)[0]).containsExactly("1", "301", "601", "3");
        assertThat(values(server, "count(*)", table)).containsExactly("696");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "POSTGRES~integer~19.99",
                "FIREBIRD~integer~19.99",
                "MARIADB~integer~19.99",
                "POSTGRES~smallint~40000",
                "FIREBIRD~numeric(4,2)~400.00",
                "MARIADB~tinyint~300",
                "POSTGRES~numeric(5,1)~1.25",
                "FIREBIRD~numeric(9,1)~1.25",
                "MARIADB~decimal(5,1)~1.25",
                "SQLITE~decimal(20,2)~12345678901234567.89",
                "POSTGRES~varchar(3)~abcd",
                "FIREBIRD~varchar(3)~abcd",
                "MARIADB~varchar(3)~abcd",
                "POSTGRES~date~2025-01-01 10:00:00",
                "FIREBIRD~timestamp~2025-01-01 10:00:00.123456",
                "MARIADB~datetime~2025-01-01 10:00:00.5",
                "POSTGRES~double precision~9007199254740993",
                "MARIADB~double~Infinity",
                "SQLITE~real~NaN"
            })
    void aValueThatItsColumnWouldChangeNamesRowAndField(Server server, String type, String value) throws SQLException {
        String table = server.table(folder, "k integer, amount " + type);
        Job job = writing(server, table, "k,amount\n1,\n2," + value + "\n");
        if (value.equals("NaN")) {
            job.declare("R", Job.schema("k:integer amount:number"));
        }
        assertThat(job.failure()).contains("row 2", "amount");
        assertThat(job.set("W", "table", "", "sqlQuery", "insert into " + table + " values ($k, $amount)")
                        .failure())
                .contains("row 2", "amount");
        assertThat(values(server, "k", table)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void aScriptRunsBeforeItsPhasesWritersAndInTheirTransaction(Server server) throws SQLException {
        String table = server.table(folder, "k integer not null primary key", "1", "2");
        Job job = writing(server, table, "k\n2\n2\n")
                .node(
                        "S",
                        "DB_EXECUTE",
                        "dbConnection",
                        server.url(folder),
                        "sqlQuery",
                        "-- clear; all\ndelete from " + table + " where k = 2;\ninsert into " + table + " values (5);");
        assertThat(job.failure()).contains("row 2");
        assertThat(values(server, "k", table)).containsExactly("1", "2");
        job.file("R.csv", "k\n2\n").run();
        assertThat(values(server, "k", table)).containsExactly("1", "2", "5");
        assertThat(job.set("S", "sqlQuery", "delete from " + table + ";\n\nselec 1")
                        .failure())
                .startsWith("S: line 3 of the script");
        assertThat(job.set("S", "sqlQuery", "delete from " + table + "; commit").failure())
                .contains("the phase begins and ends the transaction");
        assertThat(values(server, "k", table)).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void aScriptMakesTablesAndTriggers(Server server) throws SQLException {
        String t = Server.newName();
        String trigger =
                switch (server) {
                    case SQLITE ->
                        "create trigger g_T after insert on _T begin update _T set v = case when 1 then v || '!' end; end;";
                    case POSTGRES ->
                        "create function f_T() returns trigger language plpgsql as $$ begin new.v = new.v || '!'; return new; end $$;"
                                + " create trigger g_T before insert on _T for each row execute function f_T();";
                    case FIREBIRD ->
                        "create trigger g_T for _T before insert as declare variable m char(1); begin m = '!'; new.v = new.v || m; end;";
                    case MARIADB ->
                        "\nDELIMITER $$\ncreate trigger g_T before insert on _T for each row begin if 1 then set new.v = concat(new.v, '!'); end if; end$$\nDELIMITER ;\n";
                };
        new Job(folder)
                .node(
                        "S",
                        "DB_EXECUTE",
                        "dbConnection",
                        server.url(folder),
                        "sqlQuery",
                        ("create table _T (v varchar(9)); " + trigger + " insert into _T values ('a;b?')")
                                .replace("_T", t))
                .run();
        assertThat(values(server, "v", t)).containsExactly("a;b?!");
    }

    @Test
    void mariaDbRefusesWhatItCouldNotUndo() throws SQLException {
        Server server = Server.MARIADB;
        String table = server.table(folder, "k integer", "1");
        Job script = new Job(folder)
                .node(
                        "S",
                        "DB_EXECUTE",
                        "dbConnection",
                        server.url(folder),
                        "sqlQuery",
                        "delete from " + table + "; create index i on " + table + " (k)");
        assertThat(script.failure()).contains("commits at create");
        assertThat(values(server, "k", table)).containsExactly("1");
        server.execute(folder, "alter table " + table + " engine = MyISAM");
        assertThat(writing(server, table, "k\n2\n").failure()).contains("has no transactions");
    }

    @Test
    void aTableIsReplacedByWhatIsReadFromIt() throws SQLException {
        String table = Server.SQLITE.table(folder, "k integer", "1", "2");
        new Job(folder)
                .node(
                        "D",
                        "DB_READER",
                        "dbConnection",
                        "sqlite:test.db",
                        "sqlQuery",
                        "select k * 10 as k from " + table)
                .node("W", "DB_WRITER", "dbConnection", "sqlite:test.db", "table", table, "mode", "replace")
                .edge("D", "W")
                .run();
        assertThat(values(Server.SQLITE, "k", table)).containsExactly("10", "20");
    }

    @Test
    void aFailedRunLeavesNoNewSqliteFileAndMixedModesAreRefused() {
        Job job = writing(Server.SQLITE, "t", "k\n1\n1\n", "createTable", "true", "key", "k");
        assertThat(job.failure()).contains("row 2");
        assertThat(folder.resolve("test.db")).doesNotExist();
        job.read("B", "k\n5\n")
                .node("V", "DB_WRITER", "dbConnection", Server.SQLITE.url(folder), "table", "t", "mode", "replace")
                .edge("B", "V");
        assertThat(job.failure()).contains("writes to the same table in this phase");
    }
}
