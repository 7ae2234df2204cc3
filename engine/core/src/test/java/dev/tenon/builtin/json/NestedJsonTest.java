package dev.tenon.builtin.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NestedJsonTest {
    @TempDir
    Path folder;

    /** @param lines with ' for " */
    private Job reading(String lines, String unnest) {
        return new Job(folder)
                .file("in.jsonl", lines.replace('\'', '"'))
                .node("R", "JSON_READER", "fileURL", "in.jsonl", "unnest", unnest);
    }

    private static Job writing(Job job, String... settings) {
        return job.node("W", "JSON_WRITER", "fileURL", "out.jsonl")
                .set("W", settings)
                .edge("R", "W");
    }

    private String written(Job job, String... settings) throws IOException {
        writing(job, settings).run();
        return Files.readString(folder.resolve("out.jsonl")).replace('"', '\'');
    }

    @Test
    void eachElementGivesARowAndNoRecordIsLost() {
        Job job = reading("""
                {'id':1,'order':{'lines':[]}}
                {'id':2,'order':{'lines':[{'sku':'A','tags':['x']},null,{'sku':'B'}]}}
                {'id':3,'order':{'lines':{'sku':'C'}}}
                {'id':4,'order':{'lines':null}}
                {'id':5}
                {'order':{'lines':[]}}
                """, "order.lines").write("R");
        job.run();
        assertThat(job.output("R"))
                .isEqualTo(
                        "id,order.lines.sku,order.lines.tags\n1,,\n2,A,\"[\"\"x\"\"]\"\n2,,\n2,B,\n3,C,\n4,,\n5,,\n\"\",,\n");
    }

    @Test
    void aBadElementIsReportedAtItsRecordsLine() {
        Job job = reading("{'l':[1]}\n{'l':[2,'x']}\n", "l").write("R").declare("R", Job.schema("l:integer"));
        assertThat(job.failure()).contains("line 2", "\"x\"");
    }

    @Test
    void aListThatNoRecordHasIsAWarning() {
        assertThat(reading("{'lines':[1]}\n", "line").write("R").problems())
                .singleElement()
                .asString()
                .contains("no record has the member \"line\"");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4096})
    void recordsComeBackAsTheyWere(int batchRows) throws IOException {
        String records = """
                {'id':1,'order':{'lines':[{'sku':'A','size':{'mm':2}},{'sku':'B','size':{'mm':1}}],'paid':true},'No.':'7'}
                {'id':2,'order':{'lines':[],'paid':false},'No.':null}
                {'id':2,'order':{'lines':[],'paid':false},'No.':null}
                {'id':1,'order':{'lines':[{'sku':null,'size':{'mm':null}},{'sku':'A','size':{'mm':2}},{'sku':null,'size':{'mm':null}}],'paid':true},'No.':'7'}
                """;
        Job job = reading(records, "order.lines");
        job.options().batchRows(batchRows);
        assertThat(written(job, "nested", "true", "nest", "order.lines")).isEqualTo(records);
    }

    @Test
    void aListOfPlainValuesGoesIntoAnArrayOfObjects() throws IOException {
        assertThat(written(
                        reading("{'a.b':1,'tags':['x','y']}\n{'a.b':2,'tags':[]}\n", "tags"),
                        "nest",
                        "tags",
                        "format",
                        "array"))
                .isEqualTo("[\n{'a.b':1,'tags':['x','y']},\n{'a.b':2,'tags':[]}\n]\n");
    }

    @Test
    void dottedNamesStayFlatUnlessAsked() throws IOException {
        Job flat = new Job(folder).read("R", "to.zip,id,to.city\n007,1,Hull\n");
        assertThat(written(flat)).isEqualTo("{'to.zip':'007','id':1,'to.city':'Hull'}\n");
        Job nested = new Job(folder).read("R", "to.zip,id,to.city\n007,1,Hull\n");
        assertThat(written(nested, "nested", "true")).isEqualTo("{'to':{'zip':'007','city':'Hull'},'id':1}\n");
    }

    @Test
    void namesThatCannotBeNestedAreRefused() {
        assertThat(writing(new Job(folder).read("R", "to,to.zip\n1,2\n"), "nested", "true")
                        .failure())
                .contains("nested", "\"to\" is a field", "\"to.zip\"");
        assertThat(writing(new Job(folder).read("R", "id\n1\n"), "nest", "lines")
                        .failure())
                .contains("nest", "no field \"lines\"");
    }
}
