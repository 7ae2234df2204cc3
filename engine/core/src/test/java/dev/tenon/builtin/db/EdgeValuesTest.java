package dev.tenon.builtin.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Schema;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every field type, at its edges, through each database and back: written, read, and used as the key of a join. */
class EdgeValuesTest {
    @TempDir
    Path folder;

    static Stream<Arguments> serversAndZones() {
        return Stream.of(Server.values())
                .flatMap(server ->
                        Stream.of("UTC", "Europe/Berlin", "America/New_York").map(zone -> Arguments.of(server, zone)));
    }

    /** By field, values as a CSV file spells them. Among the dates are the hours that the two zones skip and repeat. */
    private static Map<String, List<String>> edges(Server server) {
        String fraction = server == Server.FIREBIRD ? "9999" : "999999";
        Map<String, List<String>> edges = new LinkedHashMap<>();
        edges.put("i:integer", List.of("-2147483648", "2147483647", "0", "-1"));
        edges.put(
                "l:long",
                List.of("-9223372036854775808", "9223372036854775807", "9007199254740993", "9007199254740992"));
        edges.put(
                "d:decimal(18,4)",
                List.of(
                        "-99999999999999.9999",
                        "99999999999999.9998",
                        "99999999999999.9999",
                        "0.0001",
                        "0.0000",
                        "5.5000"));
        edges.put("money:decimal(9,2)", List.of("9999999.99", "-0.01", "19.99", "20.00"));
        edges.put(
                "wide:decimal(38,10)",
                server == Server.FIREBIRD
                        ? List.of("99999999.9999999999", "-0.0000000001")
                        : List.of(
                                "9999999999999999999999999999.9999999999",
                                "9999999999999999999999999999.9999999998",
                                "-0.0000000001"));
        edges.put(
                "x:number",
                Stream.concat(
                                Stream.of(
                                        "1.7976931348623157E308",
                                        "-2.2250738585072014E-308",
                                        "0.30000000000000004",
                                        "0.3",
                                        "1.1",
                                        "0.0"),
                                server == Server.POSTGRES
                                        ? Stream.of("NaN", "-Infinity")
                                        : server == Server.SQLITE ? Stream.of("Infinity") : Stream.empty())
                        .toList());
        edges.put("ok:boolean", List.of("true", "false"));
        edges.put(
                "stamp:date",
                List.of(
                        "0001-01-01",
                        "1582-10-10",
                        "9999-12-31 23:59:59." + fraction,
                        "1969-12-31 23:59:59",
                        "1970-01-01",
                        "2024-02-29",
                        "2025-03-30 02:30:00",
                        "2025-10-26 02:30:00.5",
                        "2025-03-09 02:30:00",
                        "2025-11-02 01:30:00"));
        edges.put("t:time", List.of("00:00:00", "23:59:59." + fraction, "02:30:00"));
        edges.put(
                "s",
                List.of(
                        "a",
                        "A",
                        "Müller",
                        "Möller",
                        "𝄞 \\N \\",
                        "\"tab\there\nline, \"\"q\"\"\"",
                        "'); drop table x; --",
                        "007",
                        "7",
                        "x".repeat(3_000)));
        edges.put("b:byte", List.of("é\\x00", "0", "\u0001\u007F"));
        return edges;
    }

    @ParameterizedTest
    @MethodSource("serversAndZones")
    void everyTypeSurvives(Server server, String zone) throws SQLException {
        Map<String, List<String>> edges = edges(server);
        Schema schema = Job.schema("id:integer " + String.join(" ", edges.keySet()));
        String csv = Job.lines(
                String.join(",", schema.names()),
                11,
                row -> row
                        + edges.values().stream()
                                .map(values -> "," + (row < values.size() ? values.get(row) : ""))
                                .collect(Collectors.joining()));
        String table = Server.newName();
        String url = server.url(folder);
        Job job = new Job(folder)
                .read("R", csv)
                .node("W", "DB_WRITER", "dbConnection", url, "table", table, "createTable", "true")
                .edge("R", "W")
                .declare("R", schema)
                .phase(1)
                .node(
                        "D",
                        "DB_READER",
                        "dbConnection",
                        url,
                        "sqlQuery",
                        "select * from " + server.quoted(table) + " order by 1")
                .write("D");
        for (String name : schema.names().subList(1, schema.size())) {
            job.node("K" + name, "CSV_READER", "fileURL", "R.csv")
                    .node(
                            "J" + name,
                            "DBJOIN",
                            "dbConnection",
                            url,
                            "joinKey",
                            name,
                            "connections",
                            "1",
                            "sqlQuery",
                            "select " + server.quoted("id") + " from " + server.quoted(table) + " where "
                                    + server.quoted(name) + " = ?",
                            "transform",
                            "function transform() { $out[0].asked = $in[0].id; $out[0].found = $in[1].id; return ALL; }")
                    .edge("K" + name, "J" + name)
                    .declare("K" + name, schema)
                    .write("J" + name);
        }
        TimeZone machine = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        try {
            job.run();
        } finally {
            TimeZone.setDefault(machine);
        }
        assertThat(job.output("D")).isEqualTo(csv);
        edges.forEach((field, values) -> assertThat(job.rows("J" + field.replaceFirst(":.*", "")))
                .as(field)
                .isEqualTo(IntStream.range(0, values.size())
                        .mapToObj(row -> row + "," + row)
                        .toList()));
    }
}
