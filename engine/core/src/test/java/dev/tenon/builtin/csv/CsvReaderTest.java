package dev.tenon.builtin.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.files.ReaderReport;
import dev.tenon.graph.PortRef;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReaderTest {
    private static final String CLEAN = "id,price,day\n1,1234.50,2025-03-04\n2,-0.75,2025-12-31\n";

    @TempDir
    Path folder;

    private Job reader(String csv, String... settings) {
        return new Job(folder).read("R", csv, settings).write("R");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFid,price,day\r\n1,1234.50,2025-03-04\r\n2,-0.75,2025-12-31",
                "id, price, day\n1, \"1,234.50\", 2025-03-04\n\n2, -0.75, 2025-12-31\n",
                "sep=;\nid;price;day\n1;1.234,50;04.03.2025\n2;-0,75;31.12.2025\n",
                "Sales, first quarter\n\nid;price;day\n1;1234,50;04/03/2025\n\n;;\n2;-0,75;31/12/2025\n",
                "Report,,\nPrinted,2025-01-01,\n,,\n id , price ,day,\n1,\"1,234.50\",3/4/2025,\n2,-0.75,12/31/2025\n  \n",
                "id\tprice\tday\r1\t1 234.50\t4 Mar 2025\r2\t-0.75\t\"Dec 31, 2025\"\r",
                "\"id\"|\"price\"|\"day\"\n\"1\"|1234.50|2025/03/04\n2|-0.75|2025/12/31\n"
            })
    void aFileAsPeopleSaveItGivesTheCleanResult(String csv) {
        Job job = reader(csv);
        job.run();
        assertThat(job.output("R")).isEqualTo(CLEAN);
        job.declare("R", Job.schema("id:integer price:decimal(9,2) day:date")).run();
        assertThat(job.output("R")).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "007 8~string",
                "1 2147483648~long",
                "1 -2~integer",
                "1.5 2.25~decimal",
                "1.50 -2.25~decimal(12,2)",
                "1e3 2~decimal",
                "+1 2~decimal",
                "-0 1~decimal",
                "+49 +1~string",
                "+4915112345678 5~string",
                "1.5 NaN -Infinity~number",
                "9 NaN~string",
                "(5) 6~string",
                "12345678901234567890123 1~decimal",
                "true false~boolean",
                "2025-01-02 2025-02-30~string",
                "2025-01-02T10:00:00.500 2025-01-02T00:00:00.000~date",
                "10:00:00~time",
                "192.168.100.200~string",
                "03/04/2025~string",
                "1 2 three~string",
                ".5 1.~decimal",
                "1.234 2.500~decimal(12,3)"
            })
    void inferenceLosesNothing(String values, String type) {
        String csv = Job.lines("v,w", values.split(" ", -1).length, i -> values.split(" ", -1)[i] + ",x");
        Job job = reader(csv);
        job.run();
        assertThat(job.plan().output(new PortRef("R", 0)).orElseThrow().field(0).typeName())
                .isEqualTo(type);
        assertThat(job.output("R")).isEqualTo(csv);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "date~03/04/2025~set dateOrder",
                "date~3/4/25~four-digit year",
                "date~2025-02-30~not a valid date",
                "decimal(9,3)~1,234~set decimalSeparator",
                "decimal(9,2)~0.125~more decimals",
                "decimal(4,2)~123.45~too large",
                "integer~2147483648~too large",
                "integer~1.5~not a whole number",
                "long~1.23E+15~exponent",
                "number~1,2,3~not a number",
                "boolean~maybe~neither true nor false",
                "time~24:00:00~not a valid time"
            })
    void aDoubtfulValueIsRefusedWithItsPlaceEvenIfUnused(String type, String value, String cause) {
        Job job = new Job(folder)
                .read("R", "w;v\n\"two\nlines\";\nx;" + value + "\n")
                .node("T", "TRASH")
                .edge("R", "T", "w v:" + type);
        assertThat(job.failure()).contains("R.csv, line 4, field \"v\": \"" + value + "\"", cause);
    }

    @Test
    void aSpaceAfterTheSeparatorIsDataUnlessEveryCellHasIt() {
        Job job = reader("a, b\nx, y\nz,w\n");
        job.run();
        assertThat(job.rows("R")).containsExactly("x, y", "z,w");
        job = reader("a, b\nx, y\n", "fieldDelimiter", ",");
        job.run();
        assertThat(job.rows("R")).containsExactly("x, y");
        job = reader("a, b\nx, y\n");
        job.run();
        assertThat(job.rows("R")).containsExactly("x,y");
    }

    @Test
    void aSpaceAfterTheCommaLeavesThePointAsTheDecimalMark() {
        Job job = reader("a, b\nx, 1.250\n").declare("R", Job.schema("a b:decimal(9,3)"));
        job.run();
        assertThat(job.rows("R")).containsExactly("x,1.250");
    }

    @Test
    void settingsSettleWhatTheFileCannot() {
        Job job = reader("a;b\n1.234;03/04/2025\n", "decimalSeparator", ",", "dateOrder", "dmy");
        job.run();
        assertThat(job.rows("R")).containsExactly("1234,2025-04-03");
        job = reader("note\nx,y\n1||2\n", "skipRows", "2", "header", "false", "fieldDelimiter", "||");
        job.run();
        assertThat(job.output("R")).isEqualTo("field1,field2\n1,2\n");
    }

    @Test
    void badRowsGoToTheirPortAndBlankRowsAreCounted() {
        Job job = reader("a,b\n1,5\" nail\nx,y\n,\n3\n\"\",\n4,\"q\"r\n", "dataPolicy", "controlled")
                .declare("R", Job.schema("a:integer b"))
                .write("R:1");
        assertThat((ReaderReport) job.run().nodes().get("R"))
                .extracting(ReaderReport::rows, ReaderReport::badRows, ReaderReport::blankRows)
                .containsExactly(2L, 3L, 1L);
        assertThat(job.rows("R")).containsExactly("1,\"5\"\" nail\"", "\"\",");
        assertThat(job.rows("R:1")).map(row -> row.split(",", -1)[1]).containsExactly("3", "5", "7");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 9_000_000})
    void anUnclosedQuoteNamesTheLineWhereItOpened(int rowsAfter) {
        Job job = reader(
                        "a,b\n" + "1,2\n".repeat(100_000) + "3,\"oops\n" + "4,5\n".repeat(rowsAfter),
                        "dataPolicy",
                        "lenient")
                .declare("R", Job.schema("a b"));
        assertThat(job.failure()).contains("line 100002", "quote");
    }

    @Test
    void aCharsetIsNeverGuessedAndGzipIsTransparent() {
        Job job = reader("").file("R.csv", "city\nBrno\nKöln\n".getBytes(ISO_8859_1));
        assertThat(job.failure()).contains("R.csv, line 3", "charset");
        job.set("R", "charset", "windows-1252")
                .set("WR", "fileURL", "out/r.csv.gz", "charset", "UTF-16", "append", "false")
                .run();
        Job back = new Job(folder)
                .node("Z", "CSV_READER", "fileURL", "out/*.gz", "charset", "UTF-16")
                .write("Z");
        back.run();
        assertThat(back.rows("Z")).containsExactly("Brno", "Köln");
        assertThat(job.set("WR", "charset", "US-ASCII").failure()).contains("lacks a character", "Köln");
    }

    @Test
    void aMissingColumnIsNamedAndAppendingKeepsOneHeader() {
        assertThat(reader("id,nme\n1,x\n").declare("R", Job.schema("id name")).failure())
                .contains("R.csv, line 1: the header has no column \"name\"");
        Job job = reader("k\n2\n").set("WR", "append", "true").file("out/R.csv", "k\n1");
        job.run();
        assertThat(job.output("R")).isEqualTo("k\n1\n2\n");
    }
}
