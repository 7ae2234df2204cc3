package dev.tenon.builtin.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetWriterTest {
    private static final Schema DAYS =
            Schema.of("Row", List.of(Field.of("day", FieldType.DATE).withProperty("format", "yyyy-MM-dd")));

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

    private Job writing(String csv, String fields, String... settings) {
        return new Job(folder)
                .read("R", csv)
                .node("W", "PARQUET_WRITER", "fileURL", "a.parquet")
                .set("W", settings)
                .edge("R", "W", fields);
    }

    private List<String> types() throws SQLException {
        return duck.rows("select column_type from (describe from " + duck.file("a.parquet") + ")");
    }

    @ParameterizedTest
    @CsvSource({"snappy,SNAPPY", "gzip,GZIP", "zstd,ZSTD", "none,UNCOMPRESSED"})
    void duckDbReadsEveryType(String compression, String codec) throws SQLException {
        String row =
                "é,-1,5000000000,0.1,true,-1.25,12345678901234.50,-123456789012345678901.001,2026-03-01 12:30:00,23:59:59";
        writing(
                        "s,i,l,n,b,d,e,w,t,c\n" + row + "\nx,,,,,,,,,\n",
                        "s i:integer l:long n:number b:boolean d:decimal(5,2) e:decimal(18,2) w:decimal(24,3) t:date c:time",
                        "compression",
                        compression)
                .run();
        assertThat(duck.rows("select columns(*)::varchar from " + duck.file("a.parquet")))
                .containsExactly(row, "x,,,,,,,,,");
        assertThat(types())
                .containsExactly(
                        "VARCHAR",
                        "INTEGER",
                        "BIGINT",
                        "DOUBLE",
                        "BOOLEAN",
                        "DECIMAL(5,2)",
                        "DECIMAL(18,2)",
                        "DECIMAL(24,3)",
                        "TIMESTAMP",
                        "TIME");
        assertThat(duck.rows("select distinct compression from parquet_metadata(" + duck.file("a.parquet") + ")"))
                .containsExactly(codec);
    }

    @Test
    void aFormatOfDaysGivesAColumnOfDays() throws SQLException {
        writing("day\n2026-03-01\n1969-12-31\n", "day").declare("R", DAYS).run();
        assertThat(types()).containsExactly("DATE");
        assertThat(duck.rows("from " + duck.file("a.parquet"))).containsExactly("2026-03-01", "1969-12-31");
    }

    @Test
    void aDecimalWithoutAScaleGetsTheOneThatHoldsAllValues() throws SQLException {
        Job job = writing(Job.lines("d", 9000, n -> n == 8999 ? "-0.00001" : n + ".5"), "d:any");
        job.options().memory(20_000);
        job.run();
        assertThat(types()).containsExactly("DECIMAL(38,5)");
        assertThat(duck.rows("select min(d), max(d) from " + duck.file("a.parquet")))
                .containsExactly("-0.00001,8998.50000");
    }

    @Test
    void aDecimalTooLongForOtherProgramsIsWrittenWholeWithAWarning() {
        String third = "0." + "3".repeat(34);
        Job job = writing("d\n" + third + "\n-123456\n", "d:any")
                .phase(1)
                .node("P", "PARQUET_READER", "fileURL", "a.parquet")
                .write("P");
        assertThat(job.run().warnings()).singleElement().asString().contains("\"d\" is written with 40 digits");
        assertThat(job.rows("P")).containsExactly(third, "-123456." + "0".repeat(34));
    }

    @Test
    void noRowsGiveAFileWithItsColumns() throws SQLException {
        writing("id,d\n", "id:long d:any").run();
        assertThat(types()).containsExactly("BIGINT", "DECIMAL(38,0)");
        assertThat(duck.rows("from " + duck.file("a.parquet"))).isEmpty();
    }

    @Test
    void manyRowGroupsAreTheSameBytesOnAnyCoresAndTheirBoundsHideNoRow() throws SQLException, IOException {
        String csv =
                Job.lines("n,t", 140_000, n -> (n - 5) + "," + (n % 2 == 0 ? "é" : "a") + (n < 50_000 ? n % 9 : n));
        writing(csv, "n:integer t").run();
        byte[] first = Files.readAllBytes(folder.resolve("a.parquet"));
        Job job = writing(csv, "n:integer t");
        job.options().threads(1).batchRows(777).memory(20_000);
        job.run();
        assertThat(folder.resolve("a.parquet")).hasBinaryContent(first);
        assertThat(duck.rows("select num_row_groups from parquet_file_metadata(" + duck.file("a.parquet") + ")"))
                .containsExactly("2");
        for (String condition : List.of("n = -5", "n = 139994", "t = 'é139998'", "t = 'a139999'", "t = 'é50000'")) {
            assertThat(duck.rows("select count(*) from " + duck.file("a.parquet") + " where " + condition))
                    .as(condition)
                    .containsExactly("1");
        }
        // The text starts in a dictionary, which then grows too large.
        Job back = new Job(folder)
                .node("P", "PARQUET_READER", "fileURL", "a.parquet")
                .write("P");
        back.run();
        assertThat(back.output("P")).isEqualTo(csv);
    }

    @Test
    void aFailedRunLeavesTheEarlierFile() {
        Job job = writing(Job.lines("n", 9000, n -> n == 8999 ? "x" : "1"), "n:integer")
                .file("a.parquet", "earlier");
        assertThat(job.failure()).contains("line 9001");
        assertThat(job.path("a.parquet")).hasContent("earlier");
    }

    @Test
    void aTimeOfDayIsNotCutOffByAFormatOfDays() {

        Job job = new Job(folder)
                .read("R", "t\n2026-03-01 00:00:00\n2026-03-01 12:00:00\n")
                .node("M", "MAP", "transform", "function transform() { $out[0].day = $in[0].t; return ALL; }")
                .node("W", "PARQUET_WRITER", "fileURL", "a.parquet")
                .edge("R", "M", "t:date")
                .edge("M", "W")
                .declare("M", DAYS);
        assertThat(job.failure()).contains("a.parquet, row 2, field \"day\"", "has a time of day");
        assertThat(job.path("a.parquet")).doesNotExist();
    }
}
