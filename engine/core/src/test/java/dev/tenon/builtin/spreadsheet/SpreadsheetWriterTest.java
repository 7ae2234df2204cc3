package dev.tenon.builtin.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpreadsheetWriterTest {
    @TempDir
    Path folder;

    private static Job sheet(Job job, String id, String sheet, String csv) {
        return job.read("R" + id, csv)
                .node(id, "SPREADSHEET_WRITER", "fileURL", "book.xlsx", "sheet", sheet)
                .edge("R" + id, id);
    }

    private static Job readBack(Job job, String id, String sheet) {
        return job.node(id, "SPREADSHEET_READER", "fileURL", "book.xlsx", "sheet", sheet)
                .write(id);
    }

    private String part(String name) throws IOException {
        try (ZipFile zip = new ZipFile(folder.resolve("book.xlsx").toFile())) {
            return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
        }
    }

    @Test
    void writersOfAnyPhasesFillOneWorkbook() throws IOException {
        Job job = new Job(folder);
        String many = Job.lines("n", 20_000, String::valueOf);
        sheet(job, "Z", "Z & <co>", many);
        sheet(job, "B", "B", "b\nfirst\n");
        readBack(job.phase(1), "EARLY", "B");
        sheet(job, "A", "A", "a\nx\n");
        sheet(job.phase(2), "B2", "b", "b\nsecond\n");
        readBack(readBack(readBack(job.phase(3), "RZ2", "Z & <co>"), "RA2", "A"), "LATE", "b");
        job.run();
        assertThat(job.output("RZ2")).isEqualTo(many);
        assertThat(List.of(job.rows("EARLY"), job.rows("RA2"), job.rows("LATE")))
                .containsExactly(List.of("first"), List.of("x"), List.of("second"));
        assertThat(part("xl/workbook.xml"))
                .containsSubsequence("name=\"Z ", "name=\"b\"", "name=\"A\"")
                .doesNotContain("name=\"B\"");

        byte[] bytes = Files.readAllBytes(job.path("book.xlsx"));
        job.options().threads(1);
        job.run();
        assertThat(job.path("book.xlsx")).hasBinaryContent(bytes);
    }

    @Test
    void aSheetHasOneWriterInAPhase() {
        assertThat(sheet(sheet(new Job(folder), "A", "S", "a\n1\n"), "B", "s", "a\n1\n")
                        .failure())
                .contains("A also writes sheet \"s\" of");
        assertThat(sheet(sheet(new Job(folder), "A", "S", "a\n1\n").phase(1), "B", "S", "a\n1\n")
                        .problems())
                .singleElement()
                .asString()
                .contains("warning: it replaces sheet \"S\" of");
    }

    @Test
    void aFailedPhaseLeavesTheSheetsOfTheEarlierOnes() throws IOException {
        Job job =
                sheet(sheet(new Job(folder), "A", "A", "a\n1\n").phase(1), "B", "B", "b\n" + "x".repeat(40_000) + "\n");
        assertThat(job.failure()).contains("row 2, field \"b\"");
        assertThat(part("xl/workbook.xml")).contains("name=\"A\"").doesNotContain("name=\"B\"");
    }

    @Test
    void cellsKeepTheirSpacesAndDigitsAndTheSheetNamesItsSize() throws IOException {
        Job job = sheet(
                        new Job(folder),
                        "W",
                        "S",
                        "t,x,d\n\" a<_x0041_\r \",0.30000000000000004,2000-01-01 12:00:00\n,1e-7,\n")
                .declare("RW", Job.schema("t x:number d:date"));
        readBack(job.phase(1), "BACK", "S")
                .declare("BACK", Job.schema("t x:number d:date"))
                .run();
        assertThat(job.output("BACK")).startsWith("t,x,d\n\" a<_x0041_\r \",0.30000000000000004,2000-01-01 12:00:00\n");
        assertThat(part("xl/worksheets/sheet1.xml"))
                .contains(
                        "<dimension ref=\"A1:C3\"/>",
                        "<t xml:space=\"preserve\"> a&#60;_x005F_x0041__x000D_ </t>",
                        "<c r=\"B2\"><v>0.30000000000000004</v>",
                        "<v>36526.5</v>",
                        "<row r=\"3\"><c r=\"B3\"><v>1.0E-7</v></c></row>");
    }
}
