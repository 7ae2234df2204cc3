package dev.tenon.designer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.graph.PortRef;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.Button;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the data leaves open is asked in the reader's form, with a preview of each answer. */
class QuestionsTest {
    private static final String READER =
            "<Node id=\"R\" type=\"CSV_READER\" fileURL=\"in.csv\"/><Node id=\"T\" type=\"TRASH\" guiX=\"300\"/>";
    private static final String EDGE = "<Edge id=\"e\" fromNode=\"R:0\" toNode=\"T:0\"/>";

    @TempDir
    Path folder;

    private Desk open(String globals, String phase) throws Exception {
        return new Desk(
                folder,
                Shop.graph(
                        folder,
                        "<Graph name=\"test\"><Global>" + globals + "</Global><Phase>" + phase + "</Phase></Graph>"));
    }

    private static void answer(Desk desk, String label) {
        desk.untilText(".answer", label);
        desk.on(() -> desk.shell.lookupAll(".answer").stream()
                .filter(button -> ((Button) button).getText().contains(label))
                .forEach(button -> button.setId("chosen")));
        desk.scrollTo("#chosen").click("#chosen");
    }

    @Test
    void aCharsetIsChosenByItsPreviewAndUndoAsksAgain() throws Exception {
        Files.write(folder.resolve("in.csv"), ("city\n" + "Oslo\n".repeat(20) + "Köln\n").getBytes(ISO_8859_1));
        try (Desk desk = open("", READER + EDGE)) {
            desk.click("#node-R");
            desk.untilText(".answer-cell", "Köln");
            desk.untilText(".answer-cell", "Kцln");
            answer(desk, "windows-1252");
            desk.untilText(".taken", "header in line 1");
            assertThat(desk.setting("R", "charset")).isEqualTo("windows-1252");
            desk.on(() -> desk.document().undo());
            desk.untilText(".question-text", "not valid UTF-8");
        }
    }

    @Test
    void doubtsAboutSavedTypesAreAskedOneAfterTheOther() throws Exception {
        Files.writeString(folder.resolve("in.csv"), "section;v\n1.1;9\n1.10;NA\n");
        try (Desk desk = open("", READER + EDGE)) {
            desk.click("#node-R");
            desk.untilText(".question-text", "\"1.1\" and \"1.10\"");
            answer(desk, "Codes");
            desk.untilText(".question-text", "\"NA\"");
            desk.until(
                    "the node has a warning",
                    () -> desk.shell.current().checker.problems("R").size() == 1);
            desk.untilText(".answer-head", "integer");
            answer(desk, "It means no value");
            desk.until("nothing is left to ask", () -> desk.find(".question").isEmpty());
            desk.settle();
            assertThat(desk.setting("R", "nullValues")).isEqualTo("NA");
            assertThat(desk.shell
                            .current()
                            .checker
                            .output(new PortRef("R", 0))
                            .orElseThrow()
                            .fields())
                    .containsExactly(Field.of("section", FieldType.STRING), Field.of("v", FieldType.INTEGER));
            assertThat(desk.shell.current().checker.problems()).isEmpty();
        }
    }

    @Test
    void savedKeysOfTwoTypesAreMendedInAClick() throws Exception {
        Files.writeString(folder.resolve("a.csv"), "zip\n01067\n80331\n");
        Files.writeString(folder.resolve("b.csv"), "zip,zone\n80331,south\n");
        try (Desk desk = open("""
                <Metadata id="A"><Record name="A"><Field name="zip" type="string"/></Record></Metadata>
                <Metadata id="B"><Record name="B"><Field name="zip" type="integer"/><Field name="zone"/></Record></Metadata>
                """, """
                <Node id="A" type="CSV_READER" fileURL="a.csv"/><Node id="B" type="CSV_READER" fileURL="b.csv" guiY="120"/>
                <Node id="J" type="HASH_JOIN" joinKey="zip" guiX="300"/>
                <Edge id="a" fromNode="A:0" toNode="J:0" metadata="A"/><Edge id="b" fromNode="B:0" toNode="J:1" metadata="B"/>
                """)) {
            desk.click("#node-J");
            answer(desk, "Compare as text");
            desk.untilText(".grid-cell", "south");
            assertThat(desk.shell
                            .current()
                            .checker
                            .input("J", 1)
                            .orElseThrow()
                            .field(0)
                            .type())
                    .isEqualTo(FieldType.STRING);
        }
    }
}
