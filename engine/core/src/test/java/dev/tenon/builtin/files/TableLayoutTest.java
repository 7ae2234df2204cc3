package dev.tenon.builtin.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the table lies in a file or on a sheet. In the texts, / is a line end. */
class TableLayoutTest {
    @TempDir
    Path folder;

    private Job csv(String text, String settings) {
        return new Job(folder).read("R", lines(text), pairs(settings)).write("R");
    }

    private static String lines(String text) {
        return text.replaceAll(" ?/ ?", "\n") + "\n";
    }

    private static String[] pairs(String settings) {
        return settings == null ? new String[0] : settings.split("[ =]");
    }

    /** A sheet with a cell for each text between commas; digits make a number. */
    private Job sheet(String text, String settings, Consumer<Workbook> more) throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve("t.xlsx"));
                Workbook book = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("One");
            List<String> rows = lines(text).lines().toList();
            for (int row = 0; row < rows.size(); row++) {
                String[] cells = rows.get(row).split(",", -1);
                for (int column = 0; column < cells.length; column++) {
                    if (cells[column].matches("\\d+")) {
                        sheet.value(row, column, Long.valueOf(cells[column]));
                    } else if (!cells[column].isEmpty()) {
                        sheet.value(row, column, cells[column].replace('^', ','));
                    }
                }
            }
            if (text.startsWith("Region,Sales")) {
                sheet.range(0, 0, 1, 0).merge();
                sheet.range(0, 1, 0, 2).merge();
                sheet.range(2, 0, 3, 0).merge();
            }
            more.accept(book);
        }
        return new Job(folder)
                .node("R", "SPREADSHEET_READER", "fileURL", "t.xlsx")
                .set("R", pairs(settings))
                .write("R");
    }

    private static String output(Job job) {
        job.run();
        return job.output("R");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "Report / id,v / 1,a / 2,b~~id,v / 1,a / 2,b",
                "Report / / name,city / Ann,Oslo~~name,city / Ann,Oslo",
                "Bank / Account,DE12 / Period,2025 / / day,text,in,out,left / a,b,1,2,3~~day,text,in,out,left / a,b,1,2,3",
                "One / Two / Three / Four / id,v / 1,2~~id,v / 1,2",
                "Sales / region,2024,2025 / East,1,2~~region,2024,2025 / East,1,2",
                "Report,,,2025-01-01 / / a,b,c,d / 1,2,3,4~~a,b,c,d / 1,2,3,4",
                "Report / / id,v~~id,v",
                ",a,b / 0,x,y / 1,z,w~~field1,a,b / 0,x,y / 1,z,w",
                "name, / Ann, / Bob,call / Eva, / Per,~~name,field2 / Ann, / Bob,call / Eva, / Per,",
                "name, / Ann,call / Bob, / Eva, / Per,~~name,field2 / Ann,call / Bob, / Eva, / Per,",
                ",Sales,,Cost, / Region,Q1,Q2,Q1,Q2 / East,1,2,3,4~headerRows=2~Region,Sales Q1,Sales Q2,Cost Q1,Cost Q2 / East,1,2,3,4",
                "Title,, / / Region,Sales, / ,Q1,Q2 / East,1,2~headerRows=2~Region,Sales Q1,Sales Q2 / East,1,2",
                "Sales,, / Q1,Q2,Q3 / 1,2,3~headerRows=2~Sales Q1,Sales Q2,Sales Q3 / 1,2,3",
                "# a,\"b / id,v / 1,2 / # two / 2,3 / / Total,5 / ,~commentPrefix=# skipFooterRows=1~id,v / 1,2 / 2,3",
                "id,v / 1,2 / Total,2 / / Printed today~skipFooterRows=3~id,v / 1,2",
                "id,v / 1,2~skipFooterRows=1~id,v"
            })
    void filesAndSheetsGiveTheSameTable(String text, String settings, String table) throws IOException {
        assertThat(output(csv(text, settings))).isEqualTo(lines(table));
        assertThat(output(sheet(text, settings, book -> {}))).isEqualTo(lines(table));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "guest / Berg, Ida / Holm, Per~fieldDelimiter=\"none\"~guest / \"Berg, Ida\" / \"Holm, Per\"~Berg,Ida / Holm,Per",
                "a;b,c / 1;2,5~fieldDelimiter~a;b,c / 1;2,5~a,\"b,c\" / 1,2.5",
                "name, / Ann,call / Bob,write~skipRows~name,field2 / Ann,call / Bob,write~Ann,call / Bob,write",
                ",Sales, / Region,Q1,Q2 / East,1,2~headerRows~Region,Sales Q1,Sales Q2 / East,1,2~field1,Sales,field3 / Region,Q1,Q2 / East,1,2",
                "id,price / ,EUR / 1,2 / 3,4~headerRows~id,price EUR / 1,2 / 3,4~id,price / ,EUR / 1,2 / 3,4",
                "id\tsize / 1\t\"Big / 2\t5 inch\"~quoteChar~id,size / 1,\"\"\"Big\" / 2,\"5 inch\"\"\"~id,size / 1,\"Big / 2\t5 inch\""
            })
    void whatCanBeReadTwoWaysIsAQuestionWhoseAnswersEachRead(String text, String setting, String first, String second) {
        Job job = csv(text, null);
        assertThat(job.failure()).contains("R.csv, line ", setting);
        List<Question.Answer> answers =
                job.plan().node("R").orElseThrow().questions().get(0).answers();
        assertThat(answers.subList(0, 2))
                .map(answer -> {
                    Job answered = csv(text, null);
                    answer.settings().forEach((name, value) -> answered.set("R", name, value));
                    return output(answered);
                })
                .containsExactly(lines(first), lines(second));
    }

    @Test
    void theReportSaysWhatWasTaken() {
        Job job = csv("Report / / # note / id;v;day / 1;1,5;13.01.2025 / End", "commentPrefix=# skipFooterRows=1");
        assertThat(((ReaderReport) job.run().nodes().get("R")).taken())
                .containsExactly(new DetectedFormat(
                        job.path("R.csv").toString(), "", 4, 3, ";", Map.of("v", "decimal comma", "day", "day first")));
    }

    @Test
    void aFooterIsFoundAcrossChunksAndNeverHidesAnOpenQuote() {
        String body = Job.lines("id,v", 60_000, i -> i + ",\"a\nb\"").replace("\n", "\r\n");
        Job job = csv("", "skipFooterRows=2").file("R.csv", body + "Total,\"x\r\ny\"\r\nEnd\r\n\r\n");
        assertThat(job.run().edges()).containsEntry("R", 60_000L);
        assertThat(job.file("R.csv", "id,v\n1,a\n2,b\n3,c\n4,\"d\n5,e\n6,f\n").failure())
                .contains("line 5", "never closed");
    }

    @Test
    void theSpaceAfterASeparatorMayBeMissingBeforeAQuote() {
        assertThat(output(csv("a, b, c / 1,\"x, y\", z / 2, \"p\", q", null)))
                .isEqualTo(lines("a,b,c / 1,\"x, y\",z / 2,p,q"));
    }

    @Test
    void binaryNoiseInASheetFitsADeclaredDecimal() throws IOException {
        Job job = sheet("v", "sheet=Two", book -> {
            Worksheet sheet = book.newWorksheet("Two");
            sheet.value(0, 0, "v");
            sheet.value(1, 0, 1.1 + 2.2);
        });
        assertThat(output(job.declare("R", Job.schema("v:decimal(5,2)")))).isEqualTo("v\n3.30\n");
    }

    @Test
    void anotherQuoteCanBeSet() {
        assertThat(output(csv("a,b / 'x,''y',\"z", "quoteChar='"))).isEqualTo("a,b\n\"x,'y\",\"\"\"z\"\n");
        assertThat(csv("a,b / \"Odd\" one,1", null).failure()).contains("line 2", "quoteChar");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "id,city,v / 1,Oslo,10 / 2,Graz,4 / Total,,14~true",
                "city,v / Oslo,10 / Graz,4 / ,14~true",
                "city,v / Oslo,10 / Graz,4 / Brno,1 / Yhteensä,15~true",
                "id,city / 1,Oslo / 2,Graz / 3,~false",
                "city,v / Oslo,10 / Graz,4 / Brno,14~false",
                "firm,v / Shell,10 / Esso,4 / Total,9~false"
            })
    void aLastRowThatAddsUpTheOthersIsPointedOut(String text, boolean warns) throws IOException {
        for (Job job : List.of(csv(text, null), sheet(text, null, book -> {}))) {
            job.run();
            assertThat(job.log().toString().contains("skipFooterRows")).isEqualTo(warns);
        }
    }

    @ParameterizedTest
    @CsvSource({"CSV,UTF-16LE", "CSV,UTF-16BE", "JSON,UTF-16LE"})
    void utf16WithoutAMarkAsksForTheCharset(String kind, String charset) {
        Job job = new Job(folder)
                .file("t", (kind.equals("CSV") ? "k\n1\n" : "[{\"k\":1}]").getBytes(Charset.forName(charset)))
                .node("R", kind + "_READER", "fileURL", "t")
                .write("R");
        assertThat(job.failure()).contains("set charset");
        assertThat(output(job.set("R", "charset", charset))).isEqualTo("k\n1\n");
    }

    @Test
    void aSheetsTextCellsAreReadAsAFilesAreAndMergedCellsCanBeFilled() throws IOException {
        assertThat(output(sheet("v,day / 1250^5,31.12.2025 / 7,01.02.2025", null, book -> {})))
                .isEqualTo(lines("v,day / 1250.5,2025-12-31 / 7,2025-02-01"));
        String merged = "Region,Sales / ,Q1,Q2 / East,1,2 / ,3,4";
        assertThat(sheet(merged, "fillMerged=true", book -> {}).failure()).contains("headerRows");
        assertThat(output(sheet(merged, "fillMerged=true headerRows=2", book -> {})))
                .isEqualTo(lines("Region,Sales Q1,Sales Q2 / East,1,2 / East,3,4"));
    }

    @Test
    void otherSheetsAreNamedUntilOneIsChosen() throws IOException {
        Job job = sheet("Cover", null, book -> book.newWorksheet("Data").value(0, 0, "id"));
        job.run();
        assertThat(job.log()).singleElement().asString().contains("\"One\"", "\"Data\"", "set sheet");
        job.log().clear();
        job.set("R", "sheet", "One").run();
        assertThat(job.log()).isEmpty();
    }

    @Test
    void aFlatFileLeavesOutCommentsFootersAndSpellingsOfNothing() {
        Schema schema = new Schema(
                "F",
                Job.schema("id:integer at:date").fields(),
                Map.of("fieldDelimiter", "|", "recordDelimiter", "\\n"));
        Job job = new Job(folder)
                .file("t", "# top\n1|2026-03-01T13:30:00+02:00\n# more\nNA|NA\nTRAILER 2\n")
                .node(
                        "R",
                        "FLAT_FILE_READER",
                        "fileURL",
                        "t",
                        "commentPrefix",
                        "#",
                        "skipFooterRows",
                        "1",
                        "nullValues",
                        "NA")
                .write("R")
                .declare("R", schema);
        assertThat(output(job)).isEqualTo("id,at\n1,2026-03-01 11:30:00\n\"\",\n");
    }
}
