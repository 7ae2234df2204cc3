package dev.tenon.builtin.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.join.ask.AskingJoin;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DatabaseTest {
    @TempDir
    Path folder;

    private Job reading(String url, String query) {
        return new Job(folder)
                .node("D", "DB_READER", "dbConnection", url, "sqlQuery", query)
                .write("D");
    }

    private Job joining(String url, String masters, String query) {
        return new Job(folder)
                .read("R", masters)
                .node("J", "DBJOIN", "dbConnection", url, "sqlQuery", query, "joinKey", "k")
                .edge("R", "J")
                .write("J", "J:1");
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void valuesSurviveWritingAndReadingInAnyTimeZone(Server server) throws SQLException {
        String table = server.table(
                folder,
                "id bigint, price decimal(12,4), d date, stamp "
                        + (server == Server.MARIADB ? "datetime(6)" : "timestamp") + ", t time, ok "
                        + (server == Server.MARIADB ? "bit(1)" : "boolean") + ", name varchar(40), x double precision");
        String csv = """
                id,price,d,stamp,t,ok,name,x
                -1,-0.0100,1899-12-31,2025-03-30 02:30:00.1234,23:59:59,true,"Köln'); drop table x; --, ""q\"\"",0.1
                2,,,,,,,
                9007199254740993,12345678.9000,2024-02-29,1970-01-01 00:00:01,00:00:00,false,?$id,-2.5E-7
                """;
        Job job = new Job(folder)
                .read("R", csv)
                .node(
                        "W",
                        "DB_WRITER",
                        "dbConnection",
                        server.url(folder),
                        "sqlQuery",
                        "insert into " + table + " values ($id, $price, $d, $stamp, $t, $ok, $\"name\", $x) -- $no ?")
                .edge("R", "W", "id:long price:decimal(12,4) d:date stamp:date t:time ok:boolean name x:number")
                .phase(1)
                .node(
                        "D",
                        "DB_READER",
                        "dbConnection",
                        server.url(folder),
                        "sqlQuery",
                        "select * from " + table + " order by id;")
                .write("D");
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Prague"));
        try {
            job.run();
        } finally {
            TimeZone.setDefault(zone);
        }
        assertThat(job.rows("D")).isEqualTo(csv.lines().skip(1).toList());
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void aJoinAsksOncePerKeyAndKeepsMasterOrder(Server server) throws SQLException {
        String table = server.table(folder, "k integer, v varchar(9)", "1, 'a'", "2, 'b'", "2, 'c'");
        Job job = joining(
                server.url(folder),
                Job.lines("k,n", 9000, i -> i % 300 + "," + i),
                "select v from " + table + " where k = ? and v <> '?' order by v");
        assertThat(job.run().nodes().get("J")).isEqualTo(new AskingJoin.Report(60, 8940, 300, 8700, 30));
        assertThat(job.rows("J"))
                .startsWith("1,1,a", "2,2,b", "2,2,c", "1,301,a")
                .hasSize(90);
        assertThat(job.log()).containsExactly("J: read more than one record for 30 masters");
        String cached = job.output("J");
        job.set("J", "maxCached", "10").run();
        assertThat(job.output("J")).isEqualTo(cached);
        assertThat(job.log())
                .filteredOn(line -> line.contains("reached cache size"))
                .hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void aFailedWriterRollsBackItselfAndItsNeighbour(Server server) throws SQLException {
        String table = server.table(folder, "k integer not null primary key", "-1");
        Job job = new Job(folder).read("A", "k\n-2\n").read("B", Job.lines("k", 900, i -> String.valueOf(i % 899)));
        for (String source : List.of("A", "B")) {
            job.node(
                            "W" + source,
                            "DB_WRITER",
                            "dbConnection",
                            server.url(folder),
                            "sqlQuery",
                            "insert into " + table + " values (?)")
                    .edge(source, "W" + source);
        }
        job.options().batchRows(50);
        assertThat(job.failure()).startsWith("WB: row 900 is refused by the database");
        assertThat(server.execute(folder, "select k from " + table)).containsExactly("-1");
    }

    @Test
    void postgresIsJoinedAgainstFirebird() throws SQLException {
        String table = Server.FIREBIRD.table(folder, "k integer, v varchar(9)", "2, 'två'");
        Job job = new Job(folder)
                .node(
                        "D",
                        "DB_READER",
                        "dbConnection",
                        Server.POSTGRES.url(folder),
                        "sqlQuery",
                        "select generate_series(1, 3) as k, 1.50::numeric as p")
                .node(
                        "J",
                        "DBJOIN",
                        "dbConnection",
                        Server.FIREBIRD.url(folder),
                        "sqlQuery",
                        "select v from " + table + " where k = ?",
                        "joinKey",
                        "$k",
                        "joinType",
                        "leftOuter")
                .edge("D", "J")
                .write("J");
        job.run();
        assertThat(job.output("J")).isEqualTo("k,p,V\n1,1.50,\n2,1.50,två\n3,1.50,\n");
    }

    @ParameterizedTest
    @EnumSource(
            value = Server.class,
            names = {"POSTGRES", "FIREBIRD", "MARIADB"})
    void failuresAreClearAndHoldNoPassword(Server server) throws IOException {
        String url = server.url(folder);
        String password = url.substring(url.lastIndexOf('=') + 1);
        assertThat(reading(url.replace(password, "Wr0ng-one"), "select 1").failure())
                .contains("cannot connect to", "password")
                .doesNotContain("Wr0ng-one");
        assertThat(reading(url, "selec 1").failure())
                .containsIgnoringCase("selec")
                .doesNotContain(password);
        assertThat(joining(url, "k\n1\n", "select 1 where 1 = ? and 2 = ?").failure())
                .contains("it has 1 field, but the query has 2 ?");
        int closed;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = socket.getLocalPort();
        }
        Job down = reading(
                server.name().toLowerCase(Locale.ROOT) + "://me:s3%40cret@127.0.0.1:" + closed + "/db", "select 1");
        assertThat(Job.await(down.start()).toJson())
                .contains("cannot connect to", "127.0.0.1:" + closed)
                .doesNotContain("cret");
    }

    @Test
    void aServerThatDiesMidRunLeavesNoOutput() {
        Job job = reading(
                Server.POSTGRES.url(folder),
                "select i, case when i = 9000 then pg_terminate_backend(pg_backend_pid()) end as x from generate_series(1, 99000) i");
        assertThat(job.failure()).startsWith("D: the statement failed on jdbc:postgresql://");
        assertThat(job.outputFile("D")).doesNotExist();
    }

    @Test
    void cancelEndsAQueryOnTheServer() {
        Job job = reading(Server.POSTGRES.url(folder), "select pg_sleep(600)::text as slept")
                .declare("D", Job.schema("slept"));
        Run run = job.start();
        Job.until(() -> sleepers() == 1);
        run.cancel();
        assertThat(Job.await(run).status()).isEqualTo(RunResult.Status.CANCELLED);
        Job.until(() -> sleepers() == 0);
    }

    private int sleepers() {
        try {
            return Server.POSTGRES
                    .execute(folder, "select pid from pg_stat_activity where wait_event = 'PgSleep'")
                    .size();
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    @ParameterizedTest
    @EnumSource(
            value = Server.class,
            names = {"SQLITE", "POSTGRES", "MARIADB"})
    void aReaderCannotChangeTheDatabase(Server server) throws SQLException {
        String table = server.table(folder, "k integer", "1");
        assertThat(reading(server.url(folder), "delete from " + table + " returning k")
                        .failure())
                .containsPattern("(?i)read.?only");
        assertThat(server.execute(folder, "select k from " + table)).containsExactly("1");
    }

    @Test
    void aMissingSqliteFileIsNotMadeAndExpressionsGetTypes() throws SQLException {
        assertThat(reading("jdbc:sqlite:none.db", "select 1").failure()).contains("cannot connect to", "none.db");
        assertThat(folder.resolve("none.db")).doesNotExist();
        Job job = reading(
                "sqlite:test.db",
                "select count(*) n, sum(p) s, upper(max(v)) u from "
                        + Server.SQLITE.table(folder, "p decimal(5,2), v text", "0.1, 'a'", "0.2, 'b'"));
        job.run();
        assertThat(job.output("D")).isEqualTo("n,s,u\n2,0.3,B\n");
    }

    @Test
    void aRenamedFieldKeepsItsColumnWhenTheQueryReordersThem() throws SQLException {
        Server.SQLITE.table(folder, "k integer");
        Field renamed = Field.of("town", FieldType.STRING).withProperty("label", "city");
        Job job = reading(Server.SQLITE.url(folder), "select 'Oslo' as city, 'Ada' as name")
                .declare("D", Schema.of("M", List.of(Field.of("name", FieldType.STRING), renamed)));
        job.run();
        assertThat(job.output("D")).isEqualTo("name,town\nAda,Oslo\n");
    }

    @Test
    void anotherDriverComesFromItsJar() throws Exception {
        Path jar = Path.of(Class.forName("org.duckdb.DuckDBDriver")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Job job = reading("OTHER", "select 41 + 1 as answer")
                .global("Connection", "id", "OTHER", "dbURL", "jdbc:duckdb:", "driverLibrary", jar.toString());
        job.run();
        assertThat(job.rows("D")).containsExactly("42");
    }
}
