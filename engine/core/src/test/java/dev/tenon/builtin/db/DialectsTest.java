package dev.tenon.builtin.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.PortRef;
import dev.tenon.runtime.Preview;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What each database and its driver would get wrong, and what a preview must not do to any. */
class DialectsTest {
    @TempDir
    Path folder;

    private Job reading(Server server, String query) {
        return new Job(folder)
                .node("D", "DB_READER", "dbConnection", server.url(folder), "sqlQuery", query)
                .write("D");
    }

    private List<String> read(Job job) {
        job.run();
        return job.rows("D");
    }

    private List<String> joined(Server server, String keys, String query) {
        Job job = new Job(folder)
                .read("R", "k\n" + keys.replace('|', '\n') + "\n")
                .node(
                        "J",
                        "DBJOIN",
                        "dbConnection",
                        server.url(folder),
                        "sqlQuery",
                        query,
                        "joinKey",
                        "k",
                        "connections",
                        "1")
                .edge("R", "J")
                .write("J");
        job.run();
        return job.rows("J");
    }

    private static String previewed(Job job, String node) {
        return Preview.sampled(job.plan(), new PortRef(node, 0), 10, job.options())
                .result()
                .join()
                .run()
                .message();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "MARIADB~delete from _T returning k",
                "MARIADB~set statement tx_read_only = 0 for delete from _T returning k",
                "MARIADB~select 1 /*! from _T */",
                "POSTGRES~with gone as (delete from _T returning k) select k from gone",
                "POSTGRES~commit; delete from _T; select 1 as k",
                "POSTGRES~select set_config('a.b', 'c', false) as k",
                "SQLITE~with a as (select 1) delete from _T returning k",
                "FIREBIRD~delete from _T returning k",
                "FIREBIRD~select gen_id(rdb$exceptions, 1) as k from _T"
            })
    void aPreviewChangesNothing(Server server, String statement) throws SQLException {
        String table = server.table(folder, "k integer", "1");
        if (server == Server.MARIADB) {
            server.execute(folder, "alter table " + table + " engine = MyISAM");
        }
        Job job = reading(server, statement.replace("_T", table));
        assertThat(previewed(job, "D")).containsPattern("(?i)preview does not run|read.?only|one statement");
        assertThat(previewed(job.declare("D", Job.schema("k")), "D"))
                .containsPattern("(?i)preview does not run|read.?only|one statement");
        assertThat(server.execute(folder, "select k from " + table)).containsExactly("1");
        assertThat(previewed(reading(server, "select k from " + table), "D")).isEmpty();
    }

    @Test
    void aPreviewRunsNeitherAWriterNorAnUnknownDriverNorAFirebirdSequence() throws SQLException {
        Job job = new Job(folder)
                .read("R", "k\n1\n")
                .node("W", "DB_WRITER", "dbConnection", "sqlite:new.db", "table", "t", "createTable", "true")
                .edge("R", "W")
                .write("W");
        assertThat(previewed(job, "W")).contains("a preview never does");
        assertThat(folder.resolve("new.db")).doesNotExist();
        assertThat(previewed(job.node("D", "DB_READER", "dbConnection", "jdbc:duckdb:", "sqlQuery", "select 1"), "D"))
                .contains("does not know whether this driver");
        String name = Server.newName();
        Server.FIREBIRD.execute(
                folder,
                "create sequence s" + name,
                "create view v" + name + " (n) as select gen_id(s" + name + ", 1) from rdb$database");
        assertThat(previewed(reading(Server.FIREBIRD, "select n from v" + name), "D"))
                .contains("sequence");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "POSTGRES~select pg_sleep(600)::text as v",
                "MARIADB~select sleep(600) as v",
                "SQLITE~with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) as v from n",
                "FIREBIRD~select count(*) as v from rdb$types a, rdb$types b, rdb$types c, rdb$types d, rdb$types e"
            })
    void aTimeoutEndsAQueryOrAScriptAndNamesIt(Server server, String slow) throws SQLException {
        server.table(folder, "k integer");
        assertThat(reading(server, slow)
                        .declare("D", Job.schema("v"))
                        .set("D", "queryTimeout", "500ms")
                        .failure())
                .contains(slow.substring(0, 15), "within 0.5 s, the queryTimeout");
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void aTimeoutEndsAWaitForAnotherUsersLock(Server server) throws SQLException {
        String table = server.table(folder, "k integer not null primary key", "1");
        try (Connection other = DriverManager.getConnection(server.url(folder));
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("insert into " + table + " values (2)");
            assertThat(new Job(folder)
                            .read("R", "k\n2\n")
                            .node(
                                    "W",
                                    "DB_WRITER",
                                    "dbConnection",
                                    server.url(folder),
                                    "table",
                                    table,
                                    "queryTimeout",
                                    "1")
                            .edge("R", "W")
                            .failure())
                    .contains("within 1 s, the queryTimeout");
            assertThat(new Job(folder)
                            .node(
                                    "S",
                                    "DB_EXECUTE",
                                    "dbConnection",
                                    server.url(folder),
                                    "sqlQuery",
                                    "insert into " + table + " values (2)",
                                    "queryTimeout",
                                    "1")
                            .failure())
                    .contains("within 1 s, the queryTimeout");
            other.rollback();
        }
        assertThat(server.execute(folder, "select k from " + table)).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '`',
            value = {
                "POSTGRES~timestamptz~'infinity'~infinity",
                "POSTGRES~date~'-infinity'~-infinity",
                "POSTGRES~numeric~'NaN'~NaN",
                "POSTGRES~time~'24:00:00'~24:00:00",
                "MARIADB~time~'30:15:00'~30:15:00",
                "MARIADB~time~'-01:00:00'~-01:00:00",
                "MARIADB~date~'0000-00-00'~0000-00-00"
            })
    void aValueThatTenonCannotHoldNamesRowAndFieldOrIsReadAsText(
            Server server, String type, String literal, String text) throws SQLException {
        Job job = reading(
                server,
                "select odd from " + server.table(folder, "k integer, odd " + type, "1, null", "2, " + literal)
                        + " order by k");
        assertThat(job.failure()).contains("row 2, field \"odd\": \"" + text + "\"");
        assertThat(read(job.declare("D", Job.schema("odd")))).containsExactly("\"\"", text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '`',
            value = {
                "MARIADB~tinyint(1)~2~2",
                "MARIADB~bit(8)~5~5",
                "MARIADB~bit(64)~18446744073709551615~18446744073709551615",
                "MARIADB~bigint unsigned~18446744073709551615~18446744073709551615",
                "MARIADB~int unsigned~4294967295~4294967295",
                "MARIADB~float~16777216~1.6777216E7",
                "MARIADB~float~1.1~1.1",
                "MARIADB~year~2025~2025",
                "FIREBIRD~float~1.1~1.1",
                "POSTGRES~real~1.1~1.1"
            })
    void valuesAreReadAsTheyAreStored(Server server, String type, String literal, String text) throws SQLException {
        assertThat(read(reading(server, "select v from " + server.table(folder, "v " + type, literal))))
                .containsExactly(text);
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES,timestamptz", "MARIADB,timestamp null"})
    void anInstantIsUtcInAnyZoneOfTheMachine(Server server, String type) throws SQLException {
        String table = server.table(folder, "stamp " + type);
        TimeZone machine = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            new Job(folder)
                    .read("R", "stamp\n2025-07-01\n")
                    .node(
                            "W",
                            "DB_WRITER",
                            "dbConnection",
                            server.url(folder),
                            "sqlQuery",
                            "insert into " + table + " values ($stamp)")
                    .edge("R", "W")
                    .run();
            assertThat(joined(server, "2025-07-01", "select stamp from " + table + " where stamp = ?"))
                    .containsExactly("2025-07-01,2025-07-01");
        } finally {
            TimeZone.setDefault(machine);
        }
        assertThat(server.execute(
                        folder,
                        "select "
                                + (server == Server.POSTGRES
                                        ? "extract(epoch from stamp)::bigint"
                                        : "unix_timestamp(stamp)")
                                + " from " + table))
                .containsExactly("1751328000");
    }

    @Test
    void postgresKeepsItsTextsAndRunsAStatementRowByRowAsTheNamedUser() throws SQLException {
        Server server = Server.POSTGRES;
        assertThat(joined(server, "1|2|3|4|5|6|7|8", "select array[1, 2] as a, '10:00+02'::timetz as t where ? > 0"))
                .hasSize(8)
                .allMatch(row -> row.endsWith(",\"{1,2}\",10:00:00+02"));
        String table = server.table(folder, "n integer, v text");
        new Job(folder)
                .read("R", "v\na\nb\nc\nd\n")
                .global(
                        "Connection",
                        "id",
                        "C",
                        "dbURL",
                        server.url(folder).replace("user=tenon", "user=nobody") + "&reWriteBatchedInserts=true",
                        "user",
                        "tenon")
                .node(
                        "W",
                        "DB_WRITER",
                        "dbConnection",
                        "C",
                        "sqlQuery",
                        "insert into " + table + " values ((select count(*) from " + table + "), $v)")
                .edge("R", "W")
                .run();
        assertThat(server.execute(folder, "select n from " + table + " order by v"))
                .containsExactly("0", "1", "2", "3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "at = ?~abc",
                "? = t.at~abc",
                "at in (?)~abc",
                "at <> ?~de",
                "at <= ?~abd",
                "at < ?~d",
                "at >= ?~abce",
                "? >= at~abd",
                "date(at) = ?~abce"
            })
    void sqliteFindsMidnightInEverySpelling(String condition, String found) throws SQLException {
        String table = Server.SQLITE.table(
                folder,
                "at datetime, [v?] text",
                "'2025-01-01', 'a'",
                "'2025-01-01 00:00:00', 'b'",
                "'2025-01-01T00:00:00.000', 'c'",
                "'2024-12-31 23:59:59', 'd'",
                "'2025-01-01 00:00:01', 'e'");
        assertThat(String.join(
                                "",
                                joined(
                                        Server.SQLITE,
                                        "2025-01-01",
                                        "select [v?] from " + table + " t where " + condition + " order by 1"))
                        .replace("2025-01-01,", ""))
                .isEqualTo(found);
    }

    @Test
    void sqliteComputesAndComparesNumbersAsNumbers() throws SQLException {
        Server server = Server.SQLITE;
        String table = server.table(folder, "k integer, cents integer, code text", "1, 100, '5.50'", "1, 90000, '7'");
        assertThat(joined(server, "5.50", "select cents from " + table + " where cents / 100.0 <= ?"))
                .containsExactly("5.50,100");
        assertThat(joined(server, "5.50", "select cents from " + table + " where code = ?"))
                .containsExactly("5.50,100");
        Job job = new Job(folder)
                .read("R", "k\n1\n")
                .node(
                        "J",
                        "DBJOIN",
                        "dbConnection",
                        server.url(folder),
                        "joinKey",
                        "k",
                        "sqlQuery",
                        "select sum(cents) as total from " + table + " where k in (?)",
                        "transform",
                        "function transform() { $out[0].due = $in[1].total + 2; return ALL; }")
                .edge("R", "J")
                .write("J");
        job.run();
        assertThat(job.rows("J")).containsExactly("90102");
        server.execute(folder, "delete from " + table);
        assertThat(job.failure()).contains("\"total\"", "a type in the metadata");
    }

    @Test
    void firebirdComparesAKeyAsItIs() throws SQLException {
        Server server = Server.FIREBIRD;
        String table = server.table(
                folder, "id smallint not null primary key, code varchar(3) unique, d date", "2, 'abc', '2025-01-01'");
        assertThat(joined(server, "2.4|2.0|70000.0", "select code from " + table + " where id = ?"))
                .containsExactly("2.0,abc");
        assertThat(joined(server, "2.4|1.9", "select code from " + table + " where id < ?"))
                .containsExactly("2.4,abc");
        assertThat(joined(server, "abcd|abc|" + "x".repeat(3_000), "select id from " + table + " where code = ?"))
                .containsExactly("abc,2");
        assertThat(joined(server, "2025-01-01 10:00:00", "select id from " + table + " where d = ?"))
                .isEmpty();
    }

    @Test
    void firebirdNeverReplacesALetterOfAColumnWithoutACharset() throws SQLException {
        Server server = Server.FIREBIRD;
        Job job = reading(
                server,
                "select name from " + server.table(folder, "name varchar(9) character set none", "x'4DFC6C6C6572'"));
        assertThat(job.failure()).contains("row 1, field \"NAME\"", "encoding=WIN1252");
        assertThat(read(job.set("D", "dbConnection", server.url(folder) + "&encoding=WIN1252")))
                .containsExactly("Müller");
    }

    @Test
    void aMysqlUrlNeedsNoJarAndMysqlsOwnDriverStreams() throws Exception {
        String url = Server.MARIADB.url(folder).replace("jdbc:mariadb", "jdbc:mysql");
        assertThat(read(reading(Server.MARIADB, "select 'it\\'s ?' as v # or ?").set("D", "dbConnection", url)))
                .containsExactly("it's ?");
        Path jar = Path.of(Class.forName("com.mysql.cj.jdbc.Driver")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        // The result has more rows than any heap could hold.
        Job job = reading(Server.MARIADB, "select seq from seq_1_to_100000000000")
                .global("Connection", "id", "C", "dbURL", url, "driverLibrary", jar.toString())
                .set("D", "dbConnection", "C");
        assertThat(previewed(job, "D")).isEmpty();
    }
}
