package dev.tenon.builtin.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.data.Schema;
import dev.tenon.data.StagedFile;
import dev.tenon.testkit.Job;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AppendTest {
    @TempDir
    Path folder;

    private Job append(String type, String file, String... settings) {
        return new Job(folder)
                .read("R", "id,name\n2,Bö\n")
                .node("W", type, "fileURL", file, "append", "true")
                .set("W", settings)
                .edge("R", "W");
    }

    private String after(Job job, String file, String earlier) throws IOException {
        job.file(file, earlier).run();
        return Files.readString(job.path(file));
    }

    private static byte[] packed(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    /** The writer's charset, the one that the old bytes are in, and whether they start with a mark. */
    @ParameterizedTest
    @CsvSource({
        "UTF-8,UTF-8,false",
        "UTF-8,UTF-8,true",
        "windows-1252,windows-1252,false",
        "UTF-16,UTF-16LE,true",
        "UTF-16,UTF-16BE,true",
        "UTF-16,UTF-16BE,false",
        "UTF-16LE,UTF-16LE,false",
        "UTF-16LE,UTF-16LE,true",
        "x-UTF-16LE-BOM,UTF-16LE,true",
        "UTF-32,UTF-32LE,true",
        "GB18030,GB18030,false"
    })
    void everyWriterGoesOnInTheFilesCharset(String charset, String stored, boolean marked) throws IOException {
        String mark = marked ? "\uFEFF" : "";
        for (List<String> kind : List.of(
                List.of("CSV_WRITER", "name,id\nÅ,1", "name,id\nÅ,1\nBö,2\n"),
                List.of("FLAT_FILE_WRITER", "name|id\nÅ|1", "name|id\nÅ|1\nBö|2\n"),
                List.of("JSON_WRITER", "{\"name\":\"Å\"}", "{\"name\":\"Å\"}\n{\"id\":2,\"name\":\"Bö\"}\n"),
                List.of(
                        "JSON_WRITER",
                        "[{\"name\":\"Å]\"} ]\r\n",
                        "[{\"name\":\"Å]\"},\n{\"id\":2,\"name\":\"Bö\"}\n]\n"))) {
            byte[] earlier = (mark + kind.get(1)).getBytes(stored);
            byte[] expected = (mark + kind.get(2)).getBytes(stored);
            append(kind.get(0), "log", "charset", charset)
                    .declare("R", Job.schema("id:long name"))
                    .file("log", earlier)
                    .run();
            assertThat(folder.resolve("log")).as(kind.get(1)).hasBinaryContent(expected);

            append(kind.get(0), "log.gz", "charset", charset)
                    .declare("R", Job.schema("id:long name"))
                    .file("log.gz", packed(earlier))
                    .run();
            try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("log.gz")))) {
                assertThat(in.readAllBytes()).as(kind.get(1)).isEqualTo(expected);
            }
        }
    }

    @Test
    void aFileWithoutTextGetsTheHeaderAndOneMark() throws IOException {
        Job job = append("CSV_WRITER", "log", "charset", "UTF-16");
        job.run();
        job.run();
        assertThat(job.path("log")).hasBinaryContent("id,name\n2,Bö\n2,Bö\n".getBytes(UTF_16));
        assertThat(after(append("CSV_WRITER", "log"), "log", "\uFEFF")).isEqualTo("\uFEFFid,name\n2,Bö\n");
        append("CSV_WRITER", "log.gz").file("log.gz", packed(new byte[0])).run();
        try (InputStream in = FileInput.open(folder.resolve("log.gz"), UTF_8)) {
            assertThat(in).hasContent("id,name\n2,Bö\n");
        }
    }

    @Test
    void charsetsAreNeverMixed() throws IOException {
        Job job = append("CSV_WRITER", "log").file("log", "id,name\n1,Å\n".getBytes(ISO_8859_1));
        assertThat(job.failure()).contains("log", "is not in UTF-8", "set charset");
        job.file("R.csv", "id,name\n2,Bo\n").run();
        assertThat(Files.readString(job.path("log"), ISO_8859_1)).isEqualTo("id,name\n1,Å\n2,Bo\n");

        assertThat(job.file("log", "id,name\n".getBytes(UTF_16)).failure()).contains("mark says UTF-16BE");
        assertThat(job.file("log", "id,name\n".getBytes(UTF_16LE)).failure()).contains("set charset");
        assertThat(job.set("W", "charset", "UTF-16").failure()).contains("set charset");
        assertThat(job.file("log", "id,name\n").failure()).contains("set charset");
    }

    @Test
    void columnsGoUnderTheirNames() throws IOException {
        Job job = append("CSV_WRITER", "log");
        assertThat(after(job, "log", "Sales\r\n\r\n\"Name\", ID\r\n")).endsWith(" ID\r\nBö,2\n");
        assertThat(after(job, "log", "id,who\n")).isEqualTo("id,who\n2,Bö\n");
        assertThat(job.file("log", "name,city\n").failure())
                .contains("\"name\" is field 2 of the input but field 1 of the file");
        assertThat(job.file("log", "id,name,city\n").failure()).contains("the file has 3 fields");
        assertThat(job.file("log", "id;name\n").failure()).contains("set fieldDelimiter");
        assertThat(job.path("log")).hasContent("id;name\n");

        job.set("W", "header", "false");
        assertThat(after(job, "log", "name,id\n")).isEqualTo("name,id\nBö,2\n");
        assertThat(after(job, "log", "name,7,x\n")).isEqualTo("name,7,x\n2,Bö\n");
    }

    @Test
    void aFlatFileGetsItsOwnRecordDelimiter() throws IOException {
        Schema schema = new Schema(
                "M", Job.schema("id:long name").fields(), Map.of("fieldDelimiter", ";", "recordDelimiter", "#\\r\\n"));
        Job job = append("FLAT_FILE_WRITER", "log", "outputFieldNames", "true").declare("R", schema);
        assertThat(after(job, "log", "name;id")).isEqualTo("name;id#\r\nBö;2#\r\n");
        assertThat(after(job, "log", "id;name#")).isEqualTo("id;name#\r\n2;Bö#\r\n");
        assertThat(job.file("log", "name;city#\r\n").failure())
                .contains("cannot append", "\"name\" is field 1 of the header");
        assertThat(job.file("log", "id;name;city#\r\n").failure()).contains("the header has 3 fields");

        job.declare(
                "R",
                new Schema(
                        "M",
                        schema.fields().stream()
                                .map(field -> field.withProperty("size", "2"))
                                .toList(),
                        Map.of("type", "fixed")));
        assertThat(after(job, "log", "1 Al")).isEqualTo("1 Al2 Bö");
    }

    @Test
    void aJsonFileKeepsItsFormat() throws IOException {
        Job job = append("JSON_WRITER", "log.json", "format", "array");
        String row = "{\"id\":2,\"name\":\"Bö\"}";
        job.run();
        job.run();
        assertThat(job.path("log.json")).hasContent("[\n" + row + ",\n" + row + "\n]\n");
        assertThat(after(job, "log.json", "[ ]")).isEqualTo("[\n" + row + "\n]\n");
        assertThat(after(job, "log.json", "[1,\"a\",25]")).isEqualTo("[1,\"a\",25,\n" + row + "\n]\n");
        String longArray = "[" + (row + ",").repeat(5000) + row;
        assertThat(after(job, "log.json", longArray + "]")).isEqualTo(longArray + ",\n" + row + "\n]\n");

        assertThat(job.file("log.json", "[\n" + row).failure()).contains("not complete", "line 2");
        assertThat(job.file("log.json", "[1]\n[2]\n").failure()).contains("more text follows");
        assertThat(job.file("log.json", row).failure()).contains("holds an object a line");
        assertThat(job.file("log.json", "{\n\"rows\": []\n}").failure()).contains("neither");
        assertThat(job.set("W", "format", "lines").file("log.json", "[]").failure())
                .contains("holds an array");
    }

    @Test
    void aCutGzipFileIsNotAddedTo() throws IOException {
        byte[] cut = Arrays.copyOf(packed("id,name\n1,a\n".getBytes(UTF_8)), 15);
        assertThat(append("CSV_WRITER", "log.gz").file("log.gz", cut).failure()).contains("log.gz", "cut short");
        assertThat(folder.resolve("log.gz")).hasBinaryContent(cut);
    }

    @Test
    void twoStreamsAppendWholeRecordsUntilTheFileIsReplaced() throws IOException {
        Path file = folder.resolve("log.gz");
        try (OutputStream a = new InPlaceAppend(file);
                OutputStream b = new InPlaceAppend(file)) {
            a.write("a".getBytes(UTF_8));
            b.write("b1\n".getBytes(UTF_8));
            b.flush();
            a.write("1\n".getBytes(UTF_8));
            a.flush();
            try (InputStream in = FileInput.open(file, UTF_8)) {
                assertThat(in).hasContent("b1\na1\n");
            }
            StagedFile.replace(file, "");
            a.write("a2\n".getBytes(UTF_8));
            assertThatThrownBy(a::flush).hasMessageContaining("replaced");
        }
    }
}
