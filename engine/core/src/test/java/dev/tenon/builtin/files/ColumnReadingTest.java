package dev.tenon.builtin.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.PortRef;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a column of text is read, and what may be done with it while that is in doubt. In the texts, / is a line end. */
class ColumnReadingTest {
    @TempDir
    Path folder;

    private Job reader(String csv, String... settings) {
        return new Job(folder).read("R", csv.replace(" / ", "\n") + "\n", settings);
    }

    private static Job step(Job job, String type, String... settings) {
        return job.node("S", type, settings).edge("R", "S").write("S");
    }

    private static Job mapped(Job job, String code) {
        return step(job, "MAP", "transform", "function transform() { " + code + " return ALL; }");
    }

    private static String rows(Job job, String output) {
        job.run();
        return String.join(" / ", job.rows(output));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            ignoreLeadingAndTrailingWhitespace = false,
            value = {
                "v / 2.5 / 1e-05 / 10.25~0.00001,10.25,12.75001",
                "v / .5 / +1.5 / -0.0 / 10~0.0,10,12.0",
                "v /  9 / 100  / 25~9,100,134",
                "v / 1.0E20 / 2.5~2.5,100000000000000000000,100000000000000000002.5",
                "v / 1.1 / 1.10 / 9~1.1,9,11.20",
                "v / 1.5 / Infinity / 10.0~1.5,Infinity,Infinity",
                "v;w / 1.234;1,5 / 2.000;2,5~1234,2000,3234",
                "v;w / 1.234;1.5 / 2.000;2.5~1.234,2.000,3.234",
                "v;w / 1.234;a / 1.234,5;b~1234,1234.5,2468.5",
                "v,w / 52.520,a / 8.137,b~8.137,52.520,60.657",
                "v;w / \u22125;a / 1'250;b~-5,1250,1245"
            })
    void numbersAreNumbers(String csv, String leastMostAndSum) {
        assertThat(rows(step(reader(csv), "AGGREGATE", "mapping", "$a:=min($v);$b:=max($v);$c:=sum($v)"), "S"))
                .isEqualTo(leastMostAndSum);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "v,w / 9,a / NA,b / 100,c~nullValues=\"NA\"",
                "v,w / 9.5,a / #N/A,b / -,c~nullValues=\"#N/A;-\"",
                "v,w / 31.12.2025,a / n/a,b~nullValues",
                "v,w / 52.520,\"1,5\" / 8.137,\"2,5\"~decimalSeparator",
                "v,w / \"4,7\",2.50 / 9,3.75~decimalSeparator",
                "v,w / \"1,234\",a / 5,b~decimalSeparator",
                "v,w / \"1,5\",a / 2.50,b~decimalSeparator",
                "v,w / 03/04/2025,a / 01/05/2025,b~dateOrder",
                "v,w / $9.50,a / $100,b~with a format",
                "v,w / +49,a / +1,b~a type in the metadata",
                "v,w / １２．５,a / 9.5,b~a type in the metadata",
                "v,w / 2025-01-01T10:00:00Z,a / 2025-01-01T09:00:00,b~a type in the metadata"
            })
    void textThatMayBeNumbersIsCopiedAndGroupedButNeverOrderedOrAdded(String csv, String remedy) {
        assertThat(rows(
                        step(reader(csv), "AGGREGATE", "aggregateKey", "v", "mapping", "$v:=$v", "sorted", "false"),
                        "S"))
                .isEqualTo(csv.substring(6).replaceAll(",(\"[^\"]*\"|[\\w.]*)(?= / |$)", ""));
        assertThat(rows(mapped(reader(csv), "$out[0].x = (\"#\" + $in[0].v).length > 0 && $in[0].v != \"\";"), "S"))
                .startsWith("true");
        assertThat(
                        List.of(
                                step(reader(csv), "EXT_SORT", "sortKey", "w(a);v(d)"),
                                step(reader(csv), "AGGREGATE", "mapping", "$m:=min($v)"),
                                step(reader(csv), "AGGREGATE", "mapping", "$m:=sum($v)"),
                                step(reader(csv), "FILTER", "filterExpression", "$in[0].v < \"5\""),
                                step(reader(csv), "FILTER", "filterExpression", "$in[0].v > 5"),
                                mapped(reader(csv), "$out[0].x = $in[0].v + 1;"),
                                mapped(reader(csv), "$out[0].x = $in[0].v + $in[0].v;"),
                                mapped(reader(csv), "$out[0].x = max($in[0].v, \"0\");"),
                                mapped(reader(csv), "const { v } = $in[0]; let t = 0; t += v ?? \"0\"; $out[0].x = t;"),
                                mapped(reader(csv), "const r = $in[0]; $out[0].x = r.v + 1;"),
                                step(
                                        reader(csv),
                                        "MAP",
                                        "transform",
                                        "function more(x) { return x + 1; } function transform() { $out[0].y = more(\"a\"); $out[0].x = more($in[0].v); return ALL; }")))
                .allSatisfy(job -> assertThat(job.failure()).contains("field \"v\"", remedy));
    }

    @Test
    void aDoubtFollowsItsValuesThroughCodeAndIntoSavedMetadata() {
        Job job = reader("v / 9 / NA")
                .node("M", "MAP", "transform", "function transform() { $out[0].x = $in[0].v ?? \"0\"; return ALL; }")
                .node("S", "EXT_SORT", "sortKey", "x")
                .edge("R", "M")
                .edge("M", "S")
                .write("S");
        assertThat(job.failure()).contains("field \"x\"", "nullValues");
        job.declare("R", job.plan().output(new PortRef("R", 0)).orElseThrow());
        assertThat(job.failure()).contains("nullValues");
        assertThat(rows(job.declare("R", Job.schema("v")), "S")).isEqualTo("9 / NA");
    }

    @Test
    void nullValuesAreLeftOutOfTheTypeAndInferFalseKeepsEveryText() {
        String csv = "v;w / 9;NA /  n/a ;x / -999;y / 1.234,5;z";
        assertThat(rows(reader(csv, "nullValues", "NA;n/a;-999").write("R"), "R"))
                .isEqualTo("9, / ,x / ,y / 1234.5,z");
        assertThat(rows(reader(csv, "infer", "false").write("R"), "R"))
                .isEqualTo("9,NA /  n/a ,x / -999,y / \"1.234,5\",z");
        assertThat(reader("v / NA")
                        .write("R")
                        .declare("R", Job.schema("v:integer"))
                        .failure())
                .contains("nullValues=\"NA\"");
    }

    @Test
    void oneNumberInTwoSpellingsIsAQuestionAsAKey() {
        String csv = Job.lines("v", 30_000, i -> i + ".5") + "1.50";
        assertThat(step(reader(csv), "AGGREGATE", "aggregateKey", "v", "mapping", "$n:=count()")
                        .failure())
                .contains("\"1.5\" and \"1.50\"");
        assertThat(rows(step(reader("v / 1.10 / 1.1 / 0.5"), "EXT_SORT", "sortKey", "v"), "S"))
                .isEqualTo("0.5 / 1.10 / 1.1");
        assertThat(rows(
                        step(
                                reader("v / 1.10 / 1.2 / 1.10"),
                                "AGGREGATE",
                                "aggregateKey",
                                "v",
                                "mapping",
                                "$n:=count()"),
                        "S"))
                .isEqualTo("2 / 1");
    }

    @Test
    void timestampsWithOffsetsAreCopiedAsTheyAreAndOrderedByInstant() {
        String early = "2025-10-26T02:30:00+02:00";
        String late = "2025-10-26 02:10:00.5+01";
        String csv = "v / " + late + " / " + early;
        assertThat(rows(step(reader(csv), "EXT_SORT", "sortKey", "v"), "S")).isEqualTo(early + " / " + late);
        assertThat(rows(step(reader(csv), "AGGREGATE", "mapping", "$a:=min($v);$b:=max($v)"), "S"))
                .isEqualTo(early + "," + late);
        assertThat(rows(step(reader(csv), "FILTER", "filterExpression", "$in[0].v < \"2025-10-26T01:00:00Z\""), "S"))
                .isEqualTo(early);
        assertThat(rows(reader(csv).write("R").declare("R", Job.schema("v:date")), "R"))
                .isEqualTo("2025-10-26 01:10:00.5 / 2025-10-26 00:30:00");
    }

    @ParameterizedTest
    @CsvSource({"HASH_JOIN", "MERGE_JOIN"})
    void inferredKeysOfWhichOneIsTextCompareAsText(String type) {
        Job job = reader("k,a / 01067,x / 80331,y")
                .read("L", "k,b\n20095,n\n80331,s\n")
                .node("J", type, "joinKey", "k", "joinType", "leftOuter")
                .edge("R", "J")
                .edge("L", "J:1")
                .write("J");
        job.options().explains(true);
        assertThat(rows(job, "J")).isEqualTo("01067,x,, / 80331,y,80331,s");
        assertThat(rows(job.file("R.csv", "k,a\n1,x\n").file("L.csv", "k,b\n"), "J"))
                .isEqualTo("1,x,,");
        assertThat(job.file("R.csv", "k,a\n31.12.2025,x\n")
                        .file("L.csv", "k,b\n31.12.2025,y\nnever,z\n")
                        .failure())
                .contains("cannot be compared");
    }

    @Test
    void theInsightOffersLeadingZerosBetweenTextAndNumbers() {
        Job job = reader("k / 42")
                .read("L", "k\n00042\n")
                .node("J", "HASH_JOIN", "joinKey", "k")
                .edge("R", "J")
                .edge("L", "J:1")
                .write("J");
        job.options().explains(true);
        assertThat(job.run().toJson()).contains("leadingZeros");
        assertThat(rows(job.set("J", "keyCleanup", "leadingZeros"), "J")).isEqualTo("42,00042");
    }

    @Test
    void aColumnWithoutValuesSumsAndStacksWithAnyType() {
        assertThat(rows(step(reader("k,v / a,"), "AGGREGATE", "mapping", "$n:=count();$s:=sum($v)"), "S"))
                .isEqualTo("1,");
        Job job = reader("v")
                .read("B", "v\n7\n")
                .node("C", "CONCATENATE")
                .edge("R", "C")
                .edge("B", "C:1")
                .write("C");
        assertThat(rows(job, "C")).isEqualTo("7");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "decimal(12,3)~1.234~\"1.234,50\"~1234.000",
                "decimal(12,3)~1.234~0.5~1.234",
                "integer~\"1,234\"~\"1,234,567\"~1234",
                "date~03/04/2025~04/13/2025~2025-03-04",
                "date~03/04/2025~13/04/2025~2025-04-03"
            })
    void aTellingValueDecidesADeclaredColumnHoweverLateItComes(
            String type, String usual, String telling, String first) {
        Job job = reader(Job.lines("id,v", 40_000, i -> i + "," + usual) + "0," + telling)
                .write("R")
                .declare("R", Job.schema("id:integer v:" + type));
        job.run();
        assertThat(job.rows("R")).hasSize(40_001).startsWith("0," + first).contains("39999," + first);
    }

    @Test
    void aValueThatContradictsItsColumnIsABadRowButAnOpenQuestionIsNeverSkipped() {
        Job job = reader(Job.lines("id;v", 500, i -> i + ";1") + "7;1,5 / 8;2.50", "dataPolicy", "lenient")
                .write("R")
                .declare("R", Job.schema("id:integer v:decimal(9,3)"));
        job.run();
        assertThat(job.rows("R")).hasSize(501).endsWith("7,1.500");
        assertThat(job.log()).anyMatch(line -> line.contains("line 503") && line.contains("decimalSeparator=\",\""));
        assertThat(job.file("R.csv", "id;v\n1;1.234\n").failure()).contains("line 2", "set decimalSeparator");
    }

    @Test
    void jsonStringsStayTextUnlessASettingSaysHowToReadThem() {
        Job job = new Job(folder)
                .file("t.json", "[{\"zip\":\"80331\",\"v\":\"9,5\"},{\"zip\":\"20095\",\"v\":\"10,5\"}]")
                .node("R", "JSON_READER", "fileURL", "t.json");
        assertThat(rows(step(job, "EXT_SORT", "sortKey", "zip"), "S")).isEqualTo("20095,\"10,5\" / 80331,\"9,5\"");
        assertThat(job.set("S", "sortKey", "v").failure()).contains("\"9,5\"", "a type in the metadata");
        assertThat(rows(job.set("R", "decimalSeparator", ","), "S")).isEqualTo("80331,9.5 / 20095,10.5");
    }

    @Test
    void jsonNamesAreNeverLostOrMissedInSilence() {
        Job job = new Job(folder)
                .file("t.json", "[{\"user\":{\"id\":7},\"user.id\":\"x\"}]")
                .node("R", "JSON_READER", "fileURL", "t.json")
                .write("R");
        assertThat(job.failure()).contains("t.json, line 1", "\"user.id\"");
        job.file("t.json", "[{\"a\":1,\"b\":null}]")
                .declare("R", Job.schema("a:integer b c"))
                .run();
        assertThat(job.log()).singleElement().asString().contains("no record", "\"c\"");
    }
}
