package dev.tenon.builtin.flat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.builtin.code.TestGraph;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlatFileTest {
    private static final String LINES = "type='delimited' fieldDelimiter=';' recordDelimiter='\\n'";

    @TempDir
    Path folder;

    /** Each character of the text is one byte of the file. */
    private TestGraph reading(String type, String text, String... settings) {
        return new TestGraph(folder)
                .file("in", text.getBytes(ISO_8859_1))
                .node(
                        "R",
                        type,
                        Stream.concat(Stream.of("fileURL", "in"), Arrays.stream(settings))
                                .toArray(String[]::new));
    }

    private String delimited(String text, String... settings) {
        return reading("FLAT_FILE_READER", text, settings)
                .metadata("M", LINES, "a string", "b string", "n integer")
                .output("R:0", "out", "M")
                .run()
                .rows("out");
    }

    private TestGraph writing(String... settings) {
        return new TestGraph(folder)
                .node("W", "FLAT_FILE_WRITER", settings)
                .input("W:0", "a,1 b/,2 a,3 a,", "k string", "n integer")
                .run();
    }

    @Test
    void lineEndsAndTheLastDelimiterMayVary() {
        for (String text : List.of("x;;1\ny;z; 2\n", "x;;1\r\ny;z;2", "\u00EF\u00BB\u00BFx;;1\ny;z;2\n\n")) {
            assertThat(delimited(text)).isEqualTo("x,,1 y,z,2");
        }
    }

    @Test
    void quotesAreDataUnlessAskedFor() {
        assertThat(delimited("'x';y;1\n")).isEqualTo("'x',y,1");
        assertThat(delimited("'x;''';\"y\";1\n", "quotedStrings", "true")).isEqualTo("x;',y,1");
        assertThatThrownBy(() -> delimited("x;y;1\n'x;y;1\n", "quotedStrings", "true"))
                .hasMessageContaining("line 2: a quote is never closed");
    }

    @Test
    void badRowsAreNamedOrSetAside() {
        String text = "x;y;1\nx;y\nx;y;z\nx;y;2;3\n\u00FF;y;4\nx;y;5\n";
        assertThatThrownBy(() -> delimited(text))
                .hasMessageContaining("line 2: the record has too few fields; it ends with field \"b\"");
        TestGraph graph = reading("FLAT_FILE_READER", text, "dataPolicy", "controlled")
                .metadata("M", LINES, "a string", "b string", "n integer")
                .output("R:0", "out", "M")
                .output("R:1", "bad", "")
                .run();
        assertThat(graph.rows("out")).isEqualTo("x,y,1 x,y,5");
        assertThat(graph.text("bad"))
                .contains("is not a valid integer", "too many fields", "set charset")
                .hasLineCount(4);
        assertThatThrownBy(() -> delimited(text, "dataPolicy", "controlled", "maxErrorCount", "1"))
                .hasMessageContaining("more than 1 bad rows");
    }

    @Test
    void aLineBreakIsDataOnlyIfItCompletesTheRecord() {
        assertThat(delimited("x;y\nz;1\nx;y\nx;y;2\n", "joinLines", "true", "dataPolicy", "lenient"))
                .isEqualTo("x,\"y z\",1 x,y,2");
    }

    @Test
    void rowsCanBeSkippedAndLimited() {
        assertThat(delimited(
                        "title\nx;y;1\nx;y;2\nx;y;3\nx;y;4\nx;y;5\n",
                        "skipFirstLine",
                        "true",
                        "skipRows",
                        "1",
                        "numRecords",
                        "3"))
                .isEqualTo("x,y,2 x,y,3 x,y,4");
    }

    @Test
    void recordsLongerThanTheBufferAreRead() {
        String big = "v".repeat(200_000);
        assertThat(delimited((big + ";y;1\n").repeat(3)))
                .isEqualTo((big + ",y,1 ").repeat(3).strip());
    }

    @Test
    void valuesFollowTheirFormats() {
        TestGraph graph = reading("DATA_READER", "1.234,569;4. M\u00E4rz 2025;on;-;\n", "charset", "ISO-8859-1")
                .metadata(
                        "M",
                        LINES,
                        "d decimal locale='de.DE'",
                        "t date format='d. MMMM yyyy' locale='de.DE'",
                        "b boolean format='/on/off/ON/OFF/'",
                        "s string nullValue='-'",
                        "n integer nullable='false' default='7'",
                        "row long auto_filling='global_row_count'")
                .node("W", "DATA_WRITER", "fileURL", "out", "charset", "ISO-8859-1")
                .edge("R:0", "W:0", "M");
        assertThat(graph.run().text("out")).isEqualTo("1.234,56;4. M\u00E4rz 2025;ON;-;7;0\n");
    }

    @Test
    void mixedRecordsPassThroughUnchangedWithTheirBytes() {
        String text = "\u00E9b  \u008C\u00FF12 free text\r\ncd  \r\n7  \r\n";
        TestGraph graph = reading("DATA_READER", text, "charset", "ISO-8859-1")
                .metadata(
                        "M",
                        "type='mixed' recordDelimiter='\\r\\n'",
                        "s string size='4'",
                        "raw byte size='2'",
                        "n integer size='3'",
                        "rest string")
                .node("W", "DATA_WRITER", "fileURL", "out", "charset", "ISO-8859-1")
                .edge("R:0", "W:0", "M");
        assertThat(graph.run().text("out")).isEqualTo(text);
    }

    @Test
    void aLastByteFieldKeepsItsCarriageReturn() {
        TestGraph graph = reading("DATA_READER", "a;1\r\n")
                .metadata("M", LINES, "s string", "raw byte")
                .node("W", "DATA_WRITER", "fileURL", "out")
                .edge("R:0", "W:0", "M");
        assertThat(graph.run().text("out")).isEqualTo("a;1\r\n");
    }

    @Test
    void aShortFixedRecordIsAFault() {
        assertThatThrownBy(() -> reading("FLAT_FILE_READER", "ab12\nab1\n")
                        .metadata("M", "type='fixed' recordDelimiter='\\n'", "s string size='2'", "n integer size='2'")
                        .output("R:0", "out", "M")
                        .run())
                .hasMessageContaining("line 2: the record is too short; it ends within field \"n\"");
    }

    @Test
    void theWriterTakesItsOptions() {
        assertThat(writing(
                                "fileURL",
                                "out",
                                "outputFieldNames",
                                "true",
                                "quotedStrings",
                                "true",
                                "recordSkip",
                                "1",
                                "recordCount",
                                "2",
                                "excludeFields",
                                "n",
                                "skipLastRecordDelimiter",
                                "true")
                        .text("out"))
                .isEqualTo("\"k\"\n\"b/\"\n\"a\"");
    }

    @Test
    void theWriterPartsFilesByKeyAndCount() {
        TestGraph graph = writing(
                "fileURL",
                "part-#-$$",
                "partitionKey",
                "k",
                "partitionFileTag",
                "keyNameFileTag",
                "recordsPerFile",
                "2");
        assertThat(Stream.of("part-a-00", "part-a-01", "part-b_-00").map(graph::rows))
                .containsExactly("a,1 a,3", "a,", "b/,2");
    }
}
