package dev.tenon.builtin.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Field;
import dev.tenon.graph.PortRef;
import dev.tenon.testkit.Job;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks and JSON. */
class TypedFilesTest {
    private static final String FIELDS = "id:long price:decimal(9,2) day:date at:time ok:boolean note x:number";
    private static final String ROWS = """
            id,price,day,at,ok,note,x
            1,12.50,2025-03-04,08:30:00,true,=1+1,0.25
            9007199254740993,-0.01,2025-03-30 02:30:00.125,23:59:59,false,"007 <b> & ""𝄞"" _x0041_ \u0001
            ",1.0E20
            3,,1850-01-01 00:00:00.000001,,,,
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"SPREADSHEET,t.xlsx", "JSON,t.json", "JSON,t.jsonl.gz"})
    void everyValueSurvivesARoundTrip(String kind, String file) {
        Job job = new Job(folder)
                .read("R", ROWS)
                .node("W", kind + "_WRITER", "fileURL", file)
                .edge("R", "W", FIELDS)
                .phase(1)
                .node("B", kind + "_READER", "fileURL", file)
                .write("B")
                .declare("B", Job.schema(FIELDS));
        job.run();
        assertThat(job.output("B")).isEqualTo(ROWS);
    }

    @Test
    void aSheetAsPeopleLayItOutIsReadWithItsTypes() throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve("t.xlsx"));
                Workbook book = new Workbook(out, "test", "1.0")) {
            book.newWorksheet("Notes").value(0, 0, "nothing here");
            Worksheet sheet = book.newWorksheet("Sales");
            sheet.value(0, 1, "Sales of March");
            for (int column = 0; column < 4; column++) {
                sheet.value(
                        2, 1 + column, List.of("zip", " price", "day", "code").get(column));
            }
            for (int row : new int[] {3, 5}) {
                sheet.value(row, 1, 1234);
                sheet.style(row, 1).format("00000").set();
                sheet.value(row, 2, 0.1 + 0.2);
                sheet.style(row, 2).format("#,##0.00 &quot;days&quot;").set();
                sheet.value(row, 3, LocalDate.of(2025, 3, row));
                sheet.style(row, 3).format("[$-409]d-mmm-yy;@").set();
                sheet.value(row, 4, "12");
            }
        }
        Job job = new Job(folder)
                .node("B", "SPREADSHEET_READER", "fileURL", "t.xlsx", "sheet", "sales")
                .write("B");
        job.run();
        assertThat(job.output("B"))
                .isEqualTo("zip,price,day,code\n01234,0.30,2025-03-03,12\n01234,0.30,2025-03-05,12\n");
        assertThat(job.plan().output(new PortRef("B", 0)).orElseThrow().fields())
                .map(Field::typeName)
                .containsExactly("string", "decimal(12,2)", "date", "integer");
        assertThat(job.declare("B", Job.schema("PRICE:integer")).failure()).contains("t.xlsx, line 4, field \"PRICE\"");
        assertThat(job.set("B", "sheet", "Sails").failure()).contains("no sheet \"Sails\"; it has [Notes, Sales]");
        assertThat(job.file("t.xlsx", "a,b\n").failure()).contains("is not an .xlsx workbook");
    }

    @ParameterizedTest
    @CsvSource({"1,2029-03-05", "true,2029-03-05", "0,2025-03-04", "false,2025-03-04"})
    void aWorkbookMayCountItsDaysFrom1904(String flag, String day) throws IOException {
        Job job = new Job(folder)
                .read("R", "day\n2025-03-04\n")
                .node("W", "SPREADSHEET_WRITER", "fileURL", "t.xlsx")
                .edge("R", "W");
        job.run();
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        try (ZipFile book = new ZipFile(folder.resolve("t.xlsx").toFile());
                ZipOutputStream zip = new ZipOutputStream(changed)) {
            for (ZipEntry part : Collections.list(book.entries())) {
                zip.putNextEntry(new ZipEntry(part.getName()));
                zip.write(new String(book.getInputStream(part).readAllBytes(), UTF_8)
                        .replace("<bookViews>", "<workbookPr date1904=\"" + flag + "\"/><bookViews>")
                        .getBytes(UTF_8));
            }
        }
        job = new Job(folder)
                .file("t.xlsx", changed.toByteArray())
                .node("B", "SPREADSHEET_READER", "fileURL", "t.xlsx")
                .write("B");
        job.run();
        assertThat(job.rows("B")).containsExactly(day);
    }

    @Test
    void aRecordPastTheLimitIsRefused() {
        assertThat(new Job(folder)
                        .file("t.json", "[\n{\"a\":[" + "1,".repeat(2_000_000) + "1]}]")
                        .node("B", "JSON_READER", "fileURL", "t.json")
                        .write("B")
                        .failure())
                .contains("t.json, line 2", "more than 2000000 values");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF[{\"id\":1,\"to\":{\"zip\":\"007\"},\"p\":1.50},\r\n{\"p\":2.25,\"to\":null,\"id\":2,\"tags\":[1]}]",
                "{\"id\":1,\"to\":{\"zip\":\"007\"},\"p\":1.50}\n\n{\"id\":2,\"p\":2.25,\"tags\":[1]}"
            })
    void jsonIsAnArrayOrLinesAndNestedMembersAreFields(String json) {
        Job job = new Job(folder)
                .file("t.json", json)
                .node("B", "JSON_READER", "fileURL", "t.json")
                .write("B");
        job.run();
        assertThat(job.output("B")).isEqualTo("id,to.zip,p,tags\n1,007,1.50,\n2,,2.25,[1]\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "[{\"id\":1},|{\"id\":}]~line 2, column",
                "[{\"id\":1},|{\"id\":2}~not valid JSON",
                "[|{\"id\":1.5}]~line 2, field \"id\": \"1.5\" is not a whole number",
                "[|7]~line 2: a record must be an object",
                "{\"rows\":[{\"id\":1}]}~set recordsAt",
                "{\"id\":1e999999999}~digits",
                "{\"id\":1,\"id\":2}~Duplicate"
            })
    void badJsonIsLocated(String json, String message) {
        assertThat(new Job(folder)
                        .file("t.json", json.replace('|', '\n'))
                        .node("B", "JSON_READER", "fileURL", "t.json")
                        .write("B")
                        .declare("B", Job.schema("id:integer"))
                        .failure())
                .contains("t.json", message);
    }
}
