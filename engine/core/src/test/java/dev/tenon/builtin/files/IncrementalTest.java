package dev.tenon.builtin.files;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.builtin.state.StateFile;
import dev.tenon.data.Schema;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.Run;
import dev.tenon.testkit.Job;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementalTest {
    @TempDir
    Path folder;

    private static Job reading(Path folder, String type, String... settings) {
        return new Job(folder)
                .node("R", type, "fileURL", "in/*", "incrementalFile", "seen.state")
                .set("R", settings)
                .write("R");
    }

    private Job csv(String... settings) {
        return reading(folder, "CSV_READER", settings);
    }

    private Job flat(String recordEnd) {
        Schema fields = Job.schema("id:integer name");
        return reading(folder, "FLAT_FILE_READER", "skipFirstLine", "true")
                .declare(
                        "R",
                        new Schema(
                                "Row", fields.fields(), Map.of("fieldDelimiter", ",", "recordDelimiter", recordEnd)));
    }

    private static List<String> night(Job job) {
        job.log().clear();
        job.run();
        return job.rows("R");
    }

    private void append(String name, String text) throws IOException {
        append(name, text.getBytes(UTF_8));
    }

    private void append(String name, byte[] bytes) throws IOException {
        Path file = Files.createDirectories(folder.resolve("in")).resolve(name);
        Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private void age(String name) throws IOException {
        Files.setLastModifiedTime(folder.resolve("in/" + name), FileTime.fromMillis(1_000_000));
    }

    @ParameterizedTest
    @CsvSource({"csv,LF", "csv,CRLF", "csv,CR", "flat,LF", "flat,CRLF", "jsonl,LF", "jsonl,CRLF"})
    void aFileThatGrowsByAnyBytesGivesEachRowOnce(String format, String lineEnd) throws IOException {
        String end = lineEnd.replace("CR", "\r").replace("LF", "\n");
        List<String> rows =
                IntStream.range(100, 112).mapToObj(id -> id + ",é" + id).toList();
        List<String> lines = format.equals("jsonl")
                ? rows.stream()
                        .map(row -> "{\"id\":" + row.replace(",", ",\"name\":\"") + "\"}")
                        .toList()
                : rows;
        byte[] text = ((format.equals("jsonl") ? "" : "id,name" + end) + String.join(end, lines) + end).getBytes(UTF_8);
        Job job = format.equals("flat")
                ? flat("\\n")
                : reading(folder, format.equals("csv") ? "CSV_READER" : "JSON_READER")
                        .declare("R", Job.schema("id:integer name"));
        List<String> loaded = new ArrayList<>();
        Random random = new Random(1);
        for (int at = 0, next; at < text.length; at = next) {
            next = Math.min(text.length, at + 1 + random.nextInt(text.length / 8));
            // Some pieces end between the two bytes of a line end.
            next -= next - at > 1 && next < text.length && text[next - 1] == '\n' ? 1 : 0;
            append("a." + format, Arrays.copyOfRange(text, at, next));
            loaded.addAll(night(job));
        }
        assertThat(loaded).isEqualTo(rows);
        assertThat(night(job)).isEmpty();
    }

    @Test
    void aLongFileGoesOnWithItsHeaderNotationAndLineNumbers() throws IOException {
        Job job = csv("dataPolicy", "controlled")
                .declare("R", Job.schema("id:integer price:decimal(9,3)"))
                .write("R:1");
        append("a.csv", Job.lines("\uFEFFprice;id", 60_000, id -> "0,5;" + id));
        assertThat(night(job)).hasSize(60_000);
        append("a.csv", "1,234;7\n1;x\n");
        assertThat(night(job)).containsExactly("7,1.234");
        assertThat(job.rows("R:1")).singleElement().asString().contains("a.csv,60003,id,");
    }

    @Test
    void aLastLineWithoutItsEndWaitsOnlyWhileItMayBeWritten() throws IOException {
        Job job = csv();
        append("old.csv", "day\n2025-01-01");
        age("old.csv");
        append("young.csv", "day\n2025-01-02\n2025-0");
        assertThat(job.plan().output(new PortRef("R", 0)).orElseThrow().field(0).typeName())
                .isEqualTo("date");
        assertThat(night(job)).containsExactly("2025-01-01", "2025-01-02");
        assertThat(job.log()).singleElement().asString().contains("young.csv, line 3", "left for the next run");
        append("old.csv", "\r\n2025-02-01\n");
        append("young.csv", "1-03");
        assertThat(night(job)).containsExactly("2025-02-01");
        assertThat(night(job)).containsExactly("2025-01-03");
        assertThat(night(job)).isEmpty();
    }

    @Test
    void aLineThatGoesOnAfterItWasReadIsReadAgainWithAWarning() throws IOException {
        Job job = csv();
        append("a.csv", "id\n1\n2");
        age("a.csv");
        assertThat(night(job)).containsExactly("1", "2");
        append("a.csv", "3\n4\n");
        assertThat(night(job)).containsExactly("23", "4");
        assertThat(job.log()).singleElement().asString().contains("line 3", "before it was complete");
    }

    @Test
    void gzipOtherCharsetsJsonValuesAndRecordsWithoutLinesGoOn() throws IOException {
        Job packed = csv("fileURL", "in/*.gz", "charset", "UTF-16LE");
        Job json = reading(folder, "JSON_READER", "fileURL", "in/*.json", "incrementalKey", "json");
        Job records = flat("#").set("R", "fileURL", "in/*.dat", "incrementalKey", "flat");
        for (int id = 1; id <= 3; id++) {
            ByteArrayOutputStream member = new ByteArrayOutputStream();
            try (GZIPOutputStream out = new GZIPOutputStream(member)) {
                out.write(((id == 1 ? "name\n" : "") + "é" + id + "\n").getBytes(UTF_16LE));
            }
            append("a.csv.gz", member.toByteArray());
            append("a.json", "\n{\n\"id\": " + id + "}");
            append("a.dat", (id == 1 ? "id,name" : "") + "#" + id + ",x");
            assertThat(night(packed)).containsExactly("é" + id);
            assertThat(night(json)).containsExactly("" + id);
            assertThat(night(records)).containsExactly(id + ",x");
        }
    }

    @Test
    void replacedCutRotatedAndRenamedFilesAreToldApart() throws IOException {
        Job job = csv().file("in/log", "id\n1\n2\n");
        night(job);
        assertThat(night(job.file("in/log", "id\n1\n2\n"))).isEmpty();
        assertThat(night(job.file("in/log", "id\n3\n4\n5\n"))).containsExactly("3", "4", "5");
        assertThat(job.log()).singleElement().asString().contains("replaced or changed");
        assertThat(night(job.file("in/log", "id\n6\n"))).containsExactly("6");
        append("log", "7\n");
        Files.move(job.path("in/log"), job.path("in/log.1"));
        assertThat(night(job.file("in/log", "id\n8\n"))).containsExactly("8", "7");
        age("log.1");
        night(job);
        Files.move(job.path("in/log.1"), job.path("in/older"));
        assertThat(night(job)).isEmpty();
        Files.delete(job.path("in/older"));
        assertThat(night(job.file("in/same-rows", "id\n6\n7\n"))).containsExactly("6", "7");
    }

    @ParameterizedTest
    @CsvSource({"PARQUET,parquet", "SPREADSHEET,xlsx", "JSON,json"})
    void aFormatThatCannotGrowIsReadAgainWholeIfItChanges(String format, String ending) {
        Job writer = new Job(folder)
                .read("S", "id\n1\n")
                .node("W", format + "_WRITER", "fileURL", "in/a." + ending)
                .edge("S", "W");
        Job job = reading(folder, format + "_READER");
        writer.run();
        assertThat(night(job)).containsExactly("1");
        writer.file("S.csv", "id\n2\n").set("W", "fileURL", "in/b." + ending).run();
        assertThat(night(job)).containsExactly("2");
        assertThat(night(job)).isEmpty();
        writer.file("S.csv", "id\n2\n3\n").run();
        assertThat(night(job)).containsExactly("2", "3");
        assertThat(job.log()).singleElement().asString().contains("all of it is read again");
    }

    @Test
    void onlyARunWhoseEveryPhaseSucceedsIsRemembered() throws IOException {
        Job job = csv().file("in/a.csv", "id\n1\n");
        assertThat(Preview.exact(job.plan(), new PortRef("R", 0), 10, job.options())
                        .result()
                        .join()
                        .rows())
                .isOne();
        try (var names = Files.list(folder)) {
            assertThat(names).containsExactly(job.path("in"));
        }
        job.phase(1).read("L", "n\nx\n").write("L").declare("L", Job.schema("n:integer"));
        assertThat(job.failure()).startsWith("L: ");
        assertThat(job.path("seen.state")).doesNotExist();
        assertThat(night(job.file("L.csv", "n\n1\n"))).containsExactly("1");
        assertThat(night(job)).isEmpty();
    }

    @Test
    void theStateMovesWithItsFolder() throws IOException {
        night(reading(folder.resolve("a"), "CSV_READER").file("in/1.csv", "id\n1\n"));
        Files.move(folder.resolve("a"), folder.resolve("b"));
        Job moved = reading(folder.resolve("b"), "CSV_READER").file("in/1.csv", "id\n1\n2\n");
        assertThat(night(moved)).containsExactly("2");
        assertThat(moved.log()).isEmpty();
    }

    @Test
    void aStateFileThatIsCutAnywhereIsAnError() throws IOException {
        Job job = csv().declare("R", Job.schema("id")).file("in/a.csv", "id\n1\n");
        night(job);
        String whole = Files.readString(job.path("seen.state")).strip();
        for (int length = 0; length < whole.length(); length++) {
            job.file("seen.state", whole.substring(0, length));
            assertThatThrownBy(() -> StateFile.peek(job.path("seen.state"))).hasMessageContaining("is damaged");
        }
        for (String damaged : List.of(
                "",
                "{}",
                whole + whole,
                whole.replace("sha256", "x"),
                whole.replace("\"length\" : ", "\"length\" : -"))) {
            assertThat(job.file("seen.state", damaged).failure())
                    .contains("R: incrementalFile: ", "seen.state is damaged");
            assertThat(job.path("seen.state")).hasContent(damaged);
        }
    }

    @Test
    void twoReadersShareAStateFileOnlyUnderTwoKeys() {
        Job job = csv().file("in/a.csv", "id\n1\n")
                .node("S", "CSV_READER", "fileURL", "in/*", "incrementalFile", "./seen.state")
                .write("S");
        assertThat(job.failure()).contains("another reader also keeps its state in");
        assertThat(night(job.set("S", "incrementalKey", "second"))).containsExactly("1");
        assertThat(job.rows("S")).containsExactly("1");
        assertThat(night(job.file("in/b.csv", "id\n2\n"))).containsExactly("2").isEqualTo(job.rows("S"));
    }

    @Test
    void aSecondRunIsRefusedUntilTheFirstHasEnded() {
        Job slow = csv().file("in/a.csv", "id\n1\n")
                .phase(1)
                .read("F", "n\n1\n", "follow", "true")
                .write("F");
        Run first = slow.start();
        Job.until(() -> first.state("F") == Run.NodeState.RUNNING);
        assertThat(csv().failure()).contains("another run is using");
        first.cancel();
        Job.await(first);
        assertThat(night(csv())).containsExactly("1");
    }

    @Test
    void settingsThatWouldLoseRowsAreRefused() {
        assertThat(flat("\\n").set("R", "numRecords", "5").failure()).contains("numRecords", "would count as read");
        assertThat(csv("fileURL", "a.csv", "follow", "true").failure()).contains("follow", "incrementalFile");
        assertThat(csv("incrementalFile", "out/R.csv")
                        .file("in/a.csv", "id\n1\n")
                        .failure())
                .contains("the state is not saved");
        assertThat(csv("fileURL", "-").failure()).contains("standard input");
    }

    @Test
    void aNightWithoutFilesHasTheFieldsOfTheLastNight() throws IOException {
        Job job = csv("sourceField", "file").file("in/a.csv", "id,day\n1,2025-01-01\n");
        night(job);
        Schema inferred = job.plan().output(new PortRef("R", 0)).orElseThrow();
        Files.delete(job.path("in/a.csv"));
        assertThat(job.failure()).contains("no file matches", "allowNoFiles");
        night(job.set("R", "allowNoFiles", "true"));
        assertThat(job.output("R")).isEqualTo("id,day,file\n");
        assertThat(job.plan().output(new PortRef("R", 0)).orElseThrow().fields())
                .isEqualTo(inferred.fields());
        assertThat(night(job.file("in/a.csv", "id,day\n1,2025-01-01\n"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"CSV", "JSON", "SPREADSHEET", "PARQUET"})
    void withoutFilesOrFieldsNodesAreSkippedAndOldOutputIsReplaced(String format) throws IOException {
        Job job = new Job(folder)
                .file("out", "yesterday")
                .node("R", format + "_READER", "fileURL", "in/*", "allowNoFiles", "true")
                .node("S", "EXT_SORT", "sortKey", "id")
                .node("W", format + "_WRITER", "fileURL", "out")
                .edge("R", "S")
                .edge("S", "W");
        assertThat(job.run().warnings())
                .anyMatch(warning -> warning.startsWith("S: it is skipped"))
                .anyMatch(warning -> warning.contains("there is no folder"));
        assertThat(new String(Files.readAllBytes(job.path("out")), UTF_8)).doesNotContain("yesterday");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CSV", "JSON", "SPREADSHEET"})
    void maxErrorCountCountsOverAllFiles(String format) {
        for (String name : List.of("in/a", "in/b")) {
            new Job(folder)
                    .read("S", "id\n1\nx\n")
                    .node("W", format + "_WRITER", "fileURL", name)
                    .edge("S", "W")
                    .run();
        }
        Job job = reading(folder, format + "_READER", "dataPolicy", "controlled", "maxErrorCount", "1")
                .declare("R", Job.schema("id:integer"));
        assertThat(job.failure()).contains("more than 1 bad rows", "maxErrorCount", job.path("in/b") + ", line ");
        assertThat(night(job.set("R", "maxErrorCount", "2"))).containsExactly("1", "1");
    }
}
