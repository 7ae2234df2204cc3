package dev.tenon.builtin.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.FieldType;
import dev.tenon.graph.PortRef;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Globs whose files differ, and the name of each row's file. */
class GlobFieldsTest {
    @TempDir
    Path folder;

    private Job reader(String type, String glob) {
        return new Job(folder)
                .node("R", type, "fileURL", glob, "unionByName", "true", "sourceField", "file")
                .write("R");
    }

    private Job csvFiles() {
        return reader("CSV_READER", "in/*.csv")
                .file("in/a.csv", "id,qty,\n1,2,\n")
                .file("in/b.csv", "Sales of March\n\npromo; ID ;Qty\nX;3000000000;2,5\nY;4;1\n")
                .file("in/c.csv", "")
                .file("in/d.csv", "promo\nZ\n");
    }

    private static String result(Job job) {
        job.run();
        return job.output("R");
    }

    @Test
    void csvFilesAreStackedByNameAndTypedTogether() {
        Job job = csvFiles();
        assertThat(result(job))
                .isEqualTo("id,qty,promo,file\n1,2,,a.csv\n3000000000,2.5,X,b.csv\n4,1,Y,b.csv\n,,Z,d.csv\n");
        assertThat(job.plan().output(new PortRef("R", 0)).orElseThrow().field(0).type())
                .isEqualTo(FieldType.LONG);
    }

    @Test
    void metadataChoosesTheFieldsAndPlacesTheFilesName() {
        Job job = csvFiles().declare("R", Job.schema("promo file id:long typo"));
        assertThat(result(job))
                .isEqualTo("promo,file,id,typo\n,a.csv,1,\nX,b.csv,3000000000,\nY,b.csv,4,\nZ,d.csv,,\n");
        assertThat(job.log()).anyMatch(line -> line.contains("no file has the field \"typo\""));
    }

    @Test
    void whatCannotBeStackedIsRefused() {
        assertThat(csvFiles().declare("R", Job.schema("id:long file")).failure())
                .contains("d.csv", "none of the fields id");
        assertThat(csvFiles().declare("R", Job.schema("id:long")).failure())
                .contains("sourceField", "needs a string field \"file\"");
        assertThat(csvFiles().set("R", "sourceField", "Promo").failure()).contains("a field \"Promo\" of their own");
        assertThat(csvFiles().set("R", "header", "false").failure()).contains("unionByName", "no names to go by");
        assertThat(csvFiles().set("R", "unionByName", "false").failure()).contains("b.csv", "set unionByName");
    }

    @Test
    void onlyTheFieldsInUseAreStored() {
        Job job = new Job(folder)
                .file("a.csv", "x,y\n1,p\n")
                .file("b.csv", "z,y\nq,r\n")
                .node("R", "CSV_READER", "fileURL", "*.csv", "unionByName", "true", "sourceField", "file")
                .node("S", "SELECT", "fields", "z;file")
                .edge("R", "S", "file x y z")
                .write("S");
        job.run();
        assertThat(job.rows("S")).containsExactly(",a.csv", "q,b.csv");
    }

    @ParameterizedTest
    @CsvSource({"SPREADSHEET,xlsx", "PARQUET,parquet"})
    void typedFilesAreStackedByName(String format, String ending) {
        new Job(folder)
                .read("A", "id,qty\n1,2\n")
                .read("B", "promo,ID\nX,3000000000\n")
                .node("WA", format + "_WRITER", "fileURL", "a." + ending)
                .node("WB", format + "_WRITER", "fileURL", "b." + ending)
                .edge("A", "WA")
                .edge("B", "WB")
                .run();
        assertThat(result(reader(format + "_READER", "*." + ending)))
                .isEqualTo("id,qty,promo,file\n1,2,,a." + ending + "\n3000000000,,X,b." + ending + "\n");
    }

    @Test
    void jsonMembersMatchInAnyCaseUnlessOneFileHasBoth() {
        Job job = reader("JSON_READER", "*.jsonl")
                .file("a.jsonl", "{\"id\":1,\"n\":2}\n")
                .file("b.jsonl", "{\"ID\":2,\"N\":3,\"n\":4}\n");
        assertThat(result(job)).isEqualTo("id,n,N,file\n1,2,,a.jsonl\n2,4,3,b.jsonl\n");
    }

    @Test
    void flatFilesMayLackFieldsButHaveNoOthers() {
        Job job = reader("FLAT_FILE_READER", "*.txt")
                .set("R", "skipFirstLine", "true")
                .declare("R", Job.schema("id:integer qty:integer promo file"))
                .file("a.txt", "id|qty\r\n1|2\r\n")
                .file("b.txt", "promo|qty|id\nX|5|2\n")
                .file("c.txt", "promo\nY\n");
        assertThat(result(job)).isEqualTo("id,qty,promo,file\n1,2,,a.txt\n2,5,X,b.txt\n,,Y,c.txt\n");
        assertThat(job.file("d.txt", "id|more\n1|2\n").failure())
                .contains("d.txt", "\"more\", which the metadata lacks");
        assertThat(job.set("R", "skipFirstLine", "false").failure()).contains("needs files with a header row");
    }
}
