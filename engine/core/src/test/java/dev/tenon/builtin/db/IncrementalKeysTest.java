package dev.tenon.builtin.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IncrementalKeysTest {
    @TempDir
    Path folder;

    private Job reading(Server server, String keys, String query) {
        return new Job(folder)
                .node("D", "DB_INPUT_TABLE", "dbConnection", server.url(folder), "sqlQuery", query)
                .set("D", "incrementalFile", "keys.state", "incrementalKey", keys)
                .write("D");
    }

    private void insert(Server server, String table, String rows) {
        new Job(folder)
                .read("R", "id,stamp\n" + rows)
                .node("W", "DB_WRITER", "dbConnection", server.url(folder), "table", table)
                .edge("R", "W", "id:integer stamp:date")
                .run();
    }

    private static List<String> ids(Job job) {
        job.run();
        return job.rows("D").stream().map(row -> row.split(",", -1)[0]).toList();
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void eachRunGoesOnFromTheValuesOfTheLast(Server server) throws SQLException {
        String table =
                server.table(folder, "id integer, stamp " + (server == Server.MARIADB ? "datetime(6)" : "timestamp"));
        Job job = reading(
                server,
                "n=\"LAST(id)!1\"; at=max(stamp)!2025-01-01",
                "select id, stamp from " + table + " where (id > #n or stamp > #at) and '#n' <> '' order by id -- #at");
        insert(server, table, "1,2024-01-01\n9,2025-03-01 10:00:00.25\n10,\n");
        assertThat(ids(job)).containsExactly("9", "10");
        assertThat(ids(job)).isEmpty();
        insert(server, table, "2,2025-03-01 10:00:00.5\n3,2025-03-01 09:00:00\n11,2020-01-01\n");
        assertThat(ids(job)).containsExactly("2", "11");
        assertThat(ids(job)).isEmpty();
    }

    @Test
    void firstAndMinGoBackwards() throws SQLException {
        String table = Server.SQLITE.table(folder, "id integer, stamp timestamp");
        insert(Server.SQLITE, table, "1,\n2,\n3,\n4,\n");
        Job job = reading(
                Server.SQLITE,
                "a=MIN(id)!9;b=FIRST(id)!9",
                "select id from " + table + " where id < #a and id < #b - 1 order by id desc limit 2");
        assertThat(ids(job)).containsExactly("4", "3");
        assertThat(ids(job)).containsExactly("2", "1");
    }

    @Test
    void faultsSayWhatToWrite() throws SQLException {
        String query = "select id from " + Server.SQLITE.table(folder, "id integer") + " where id > #n";
        assertThat(reading(Server.SQLITE, "n=MAX(id)", query).failure()).contains("needs a first value", "n=MAX(id)!0");
        assertThat(reading(Server.SQLITE, "n=SUM(id)", query).failure()).contains("is not of the form");
        assertThat(reading(Server.SQLITE, "m=MAX(id)!0", query).failure()).contains("does not use #m");
        assertThat(reading(Server.SQLITE, "n=MAX(no)!0", query).failure()).contains("no field \"no\"");
        assertThat(reading(Server.SQLITE, "n=MAX(id)!x", query).failure()).contains("incrementalKey", "\"x\"");
        assertThat(reading(Server.SQLITE, "n=MAX(id)!0", query)
                        .file("keys.state", "")
                        .failure())
                .contains("is damaged");
    }
}
