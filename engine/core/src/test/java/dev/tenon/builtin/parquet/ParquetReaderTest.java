package dev.tenon.builtin.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetReaderTest {
    @TempDir
    Path folder;

    private Duck duck;

    @BeforeEach
    void start() throws SQLException {
        duck = new Duck(folder);
    }

    @AfterEach
    void stop() throws SQLException {
        duck.close();
    }

    private Job reading(String file) {
        return new Job(folder).node("R", "PARQUET_READER", "fileURL", file).write("R");
    }

    private Job reading(String file, String fields) {
        return reading(file).declare("R", Job.schema(fields));
    }

    private static String output(Job job) {
        job.run();
        return job.output("R");
    }

    @ParameterizedTest
    @CsvSource({"snappy,v1", "gzip,v2", "zstd,v1", "uncompressed,v2", "lz4_raw,v1", "brotli,v2"})
    void everyTypeOfDuckDbKeepsItsValues(String codec, String version) throws SQLException {
        duck.write(
                "in.parquet",
                Duck.ALL_TYPES,
                "compression " + codec,
                "parquet_version " + version,
                "row_group_size 2048");
        Job job = new Job(folder)
                .node("R", "PARQUET_READER", "fileURL", "in.parquet")
                .node("W", "PARQUET_WRITER", "fileURL", "out.parquet")
                .edge("R", "W");
        job.options().batchRows(700);
        job.run();
        assertThat(duck.differences("out.parquet", Duck.ALL_TYPES)).isEmpty();
        assertThat(duck.rows("select distinct encodings from parquet_metadata(" + duck.file("in.parquet") + ")"))
                .containsAll(
                        version.equals("v1")
                                ? List.of("PLAIN", "PLAIN_DICTIONARY")
                                : List.of(
                                        "RLE_DICTIONARY",
                                        "DELTA_BINARY_PACKED",
                                        "DELTA_LENGTH_BYTE_ARRAY",
                                        "BYTE_STREAM_SPLIT"));
    }

    @Test
    void valuesAreWrittenAsTheyWereMeant() throws SQLException {
        duck.write("a.parquet", """
                select 0.1::float f, 18446744073709551615::ubigint u, -0.50::decimal(30,2) d, date '2026-03-01' as day,
                    uuid '00112233-4455-6677-8899-aabbccddeeff' id, interval '14 months 3 days 1.5 seconds' span""");
        assertThat(output(reading("a.parquet"))).isEqualTo("""
                f,u,d,day,id,span
                0.10000000149011612,18446744073709551615,-0.50,2026-03-01,00112233-4455-6677-8899-aabbccddeeff,P14M3DT1.5S
                """);
    }

    @Test
    void theMachinesTimeZoneMovesNothing() throws SQLException {
        duck.write("a.parquet", """
                select timestamp '2026-03-08 02:30:00' as local, timestamptz '2026-03-08 02:30:00+02' as instant,
                    timestamp_ms '1969-12-31 23:59:59.5' as millis, timestamp_ns '1969-12-31 23:59:59.000001' as nanos""");
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            new Job(folder)
                    .node("R", "PARQUET_READER", "fileURL", "a.parquet")
                    .node("W", "PARQUET_WRITER", "fileURL", "b.parquet")
                    .edge("R", "W")
                    .run();
        } finally {
            TimeZone.setDefault(before);
        }
        assertThat(duck.rows("select columns(*)::varchar from " + duck.file("b.parquet")))
                .containsExactly(
                        "2026-03-08 02:30:00,2026-03-08 00:30:00,1969-12-31 23:59:59.5,1969-12-31 23:59:59.000001");
    }

    @Test
    void structsBecomeDottedNamesAndListsJson() throws SQLException {
        duck.write("a.parquet", """
                from (values
                    ({'city': 'Bonn', 'at': {'x': 1}}, [[1, null], [], null], map {'a"': 1.50}, [{'day': date '2026-01-02', 'ok': true}]),
                    (null, null, map {}, []),
                    ({'city': null, 'at': null}, [], null, [null])) t("to", grid, prices, stops)""");
        assertThat(output(reading("a.parquet")).replace("\"\"", "'")).isEqualTo("""
                to.city,to.at.x,grid,prices,stops
                Bonn,1,"[[1,null],[],null]","{'a\\'':1.50}","[{'day':'2026-01-02','ok':true}]"
                ,,,{},[]
                ,,[],,[null]
                """);
    }

    @Test
    void longListsSpanBatches() throws SQLException {
        String query = "select [{'n': n, 't': 'x' || n} for n in range(i * 37 % 3000)] as list from range(200) rows(i)";
        duck.write("a.parquet", query);
        new Job(folder)
                .node("R", "PARQUET_READER", "fileURL", "a.parquet")
                .node("W", "PARQUET_WRITER", "fileURL", "b.parquet")
                .edge("R", "W")
                .run();
        assertThat(duck.differences("b.parquet", "select to_json(list)::varchar as list from (" + query + ")"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timestamp_ns '2026-01-01 00:00:00.000000001' | timestamp_ns '2026-01-01' | v:date         | finer than the microseconds
            date 'infinity'                              | date '2026-01-01'         | v:date         | infinite or too far away
            timestamp '-infinity'                        | timestamp '2026-01-01'    | v:date         | infinite or too far away
            time '24:00:00'                              | time '01:00:00'           | v:time         | not within a day
            3000000000                                   | 1                         | v:integer      | "3000000000"
            1.234                                        | 1.5                       | v:decimal(9,2) | "1.234"
            'nan'::double                                | 1                         | v:long         | "NaN"
            'x'                                          | '1'                       | v:integer      | "x"
            unhex('ff')                                  | 'a'::blob                 | v:string       | not valid UTF-8
            """)
    void aValueThatDoesNotFitNamesFileRowAndField(String bad, String good, String field, String reason)
            throws SQLException {
        duck.write(
                "a.parquet",
                "select case when i = 6789 then " + bad + " else " + good + " end v from range(9000) rows(i)",
                "row_group_size 2048");
        Job job = reading("a.parquet", field);
        assertThat(job.failure()).contains("a.parquet, row 6790, field \"v\": ", reason);
        assertThat(job.outputFile("R")).doesNotExist();
    }

    @Test
    void aStringFieldKeepsNanoseconds() throws SQLException {
        duck.write("a.parquet", "select timestamp_ns '2026-01-01 00:00:00.000000001' v");
        assertThat(output(reading("a.parquet", "v"))).isEqualTo("v\n2026-01-01 00:00:00.000000001\n");
    }

    @Test
    void metadataPicksColumnsByNameAndConvertsThem() throws SQLException {
        duck.write("a.parquet", "select 1 as \"Order Id\", 'x' as note, 2.5 as price, '17' as size");
        assertThat(output(reading("a.parquet", "size:long price:decimal(6,2) order_id:string")))
                .isEqualTo("size,price,order_id\n17,2.50,1\n");
        assertThat(reading("a.parquet", "order_id:long remark price size").failure())
                .contains("a.parquet has no column \"remark\"");
    }

    @Test
    void aDeclaredTypeIsCheckedOnAFieldThatNoNodeUses() throws SQLException {
        duck.write("a.parquet", "select 1 as id, 'x' as size");
        assertThat(firstFieldOnly("id:integer size:integer").failure()).contains("row 1, field \"size\"");
    }

    @Test
    void aColumnThatNoNodeUsesIsNotRead() throws SQLException, IOException {
        duck.write("a.parquet", "select 1 as id, 'x' as note");
        byte[] bytes = Files.readAllBytes(folder.resolve("a.parquet"));
        int note = Integer.parseInt(duck.rows("select data_page_offset from parquet_metadata(" + duck.file("a.parquet")
                        + ") where column_id = 1")
                .get(0));
        Arrays.fill(bytes, note, note + 8, (byte) -1);
        Job job = firstFieldOnly("id:integer note").file("a.parquet", bytes);
        job.run();
        assertThat(job.rows("M")).containsExactly("1");
        assertThat(reading("a.parquet").failure()).contains("field \"note\"", "damaged");
    }

    private Job firstFieldOnly(String fields) {
        return new Job(folder)
                .node("R", "PARQUET_READER", "fileURL", "a.parquet")
                .node("M", "MAP", "transform", "function transform() { $out[0].id = $in[0].id; return ALL; }")
                .edge("R", "M", fields)
                .write("M");
    }

    @Test
    void theFilesOfAGlobAreReadInNameOrderAndPairedByName() throws SQLException {
        duck.write("p1.parquet", "select 1 as id, 1.5 as price");
        duck.write("p2.parquet", "select 1 as id, 1.5 as price where false");
        duck.write("p3.parquet", "select 0.125 as price, 5000000000 as id");
        assertThat(output(reading("p*.parquet"))).isEqualTo("id,price\n1,1.5\n5000000000,0.125\n");
        duck.write("p4.parquet", "select 'x' as id, 1 as price");
        assertThat(reading("p*.parquet").failure()).contains("\"id\" has the type string in", "p4.parquet");
        duck.write("p4.parquet", "select 1 as id, 1 as cost");
        assertThat(reading("p*.parquet").failure()).contains("p4.parquet has 2 fields");
    }

    @ParameterizedTest
    @CsvSource({"1,100000000", "4,100000000", "4,20000"})
    void rowGroupsKeepTheirOrderWithAnyCoresAndMemory(int threads, long memory) throws SQLException {
        duck.write("a.parquet", "from range(50000) rows(n)", "row_group_size 4096");
        Job job = reading("a.parquet");
        job.options().threads(threads).memory(memory).batchRows(100);
        assertThat(output(job)).isEqualTo(Job.lines("n", 50_000, String::valueOf));
    }
}
