package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.DELETE;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.R;
import static javafx.scene.input.KeyCode.RIGHT;
import static javafx.scene.input.KeyCode.S;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.W;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.Catalog;
import dev.tenon.component.Component;
import dev.tenon.designer.canvas.GraphCanvas;
import dev.tenon.designer.edit.Edges;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.model.Selection;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.control.TextInputControl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SafetyTest {
    @TempDir
    Path folder;

    @Test
    void unsavedWorkComesBackAfterACrash() throws Exception {
        Path file = Shop.graph(folder);
        Path crashed = folder.resolve("crashed");
        Graph unsaved = crashAfterAnEdit(file, crashed);
        assertThat(drafts(folder.resolve("settings"))).isEmpty();
        try (Desk desk = new Desk(crashed)) {
            desk.untilText(".notice-text", "Recovered");
            assertThat(desk.graph()).isEqualTo(unsaved);
            assertThat(desk.get(() -> desk.document().isModified())).isTrue();
            assertThat(desk.get(() -> desk.document().file())).contains(file);
            assertThat(file).hasContent(Shop.GRAPH);
            desk.press(CONTROL, S);
            desk.until("it is saved", () -> !desk.document().isModified());
            assertThat(desk.questions).isEmpty();
        }
        assertThat(GraphReader.read(file)).isEqualTo(unsaved);
    }

    @Test
    void aBrokenGraphOpensWithItsProblemsAndSavesWithoutLoss() throws Exception {
        String broken = Shop.GRAPH
                .replace(
                        "<Global/>", "<Global>\n    <!-- keep me -->\n    <Dictionary owner=\"finance\"/>\n  </Global>")
                .replace("type=\"CSV_WRITER\"", "type=\"FAX_WRITER\" dial=\"42\"")
                .replace("toNode=\"JOIN:1\"", "toNode=\"NOWHERE:1\"");
        Path file = Shop.graph(folder, broken);
        try (Desk desk = new Desk(folder, file)) {
            desk.untilText(".node-summary", "unknown: FAX_WRITER");
            desk.click("#tab-problems");
            desk.untilText("#problems .label", "NOWHERE");
            desk.click("#node-OUT");
            desk.press(SHIFT, RIGHT);
            desk.saveAs(file);
        }
        assertThat(file).hasContent(broken.replace("guiX=\"576\"", "guiX=\"584\""));
    }

    @Test
    void anEndlessLoopIsCancelledAndEarlierOutputStays() throws Exception {
        Path earlier = Files.writeString(folder.resolve("out.csv"), "earlier\n");
        try (Desk desk = new Desk(
                folder,
                Shop.graph(
                        folder, Shop.GRAPH.replace("return ALL;", "while ($in[0].order_id > 0) {}\n  return ALL;")))) {
            desk.press(CONTROL, R);
            desk.untilText("#count-customers", "4");
            desk.press(ESCAPE);
            desk.untilText("#status", "Cancelled");
        }
        assertThat(earlier).hasContent("earlier\n");
    }

    @Test
    void closingAsksAndAChangeOnDiskIsNoticed() throws Exception {
        Path file = Shop.graph(folder);
        try (Desk desk = new Desk(folder, file)) {
            Files.writeString(file, Shop.GRAPH.replace("out.csv", "other.csv"));
            desk.untilText(".notice-text", "was read again");
            assertThat(desk.setting("OUT", "fileURL")).isEqualTo("other.csv");

            desk.click("#node-OUT");
            desk.press(DELETE);
            desk.answers.add("");
            desk.press(CONTROL, W);
            assertThat(desk.questions).containsExactly("Save the changes to shop.grf?");
            assertThat(desk.graph().nodes()).hasSize(3);
        }
    }

    @Test
    void aSaveAsksBeforeItOverwritesAChangeOnDisk() throws Exception {
        Path file = Shop.graph(folder);
        String theirs = Shop.GRAPH.replace("out.csv", "theirs.csv");
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#node-OUT");
            desk.press(DELETE);
            Files.writeString(file, theirs);
            // Also before the designer has noticed the change, and then while its banner asks.
            saveAndAnswer(desk, "");
            desk.untilText(".notice-text", "changed on disk");
            saveAndAnswer(desk, "");
            assertThat(desk.questions).hasSize(2).containsOnly("shop.grf has changed on disk. Overwrite it?");
            assertThat(file).hasContent(theirs);

            saveAndAnswer(desk, "Overwrite");
            desk.until("it is saved", () -> !desk.document().isModified());
            assertThat(GraphReader.read(file)).isEqualTo(desk.graph());
            assertThat(desk.get(() -> desk.texts(".notice .button"))).doesNotContain("Load the file");
        }
    }

    @Test
    void theBannersAnswerSettlesWhichVersionIsKept() throws Exception {
        Path file = Shop.graph(folder);
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#node-OUT");
            desk.press(DELETE);
            Files.writeString(file, Shop.GRAPH.replace("out.csv", "theirs.csv"));
            answerBanner(desk, "Load the file");
            assertThat(desk.setting("OUT", "fileURL")).isEqualTo("theirs.csv");
            assertThat(desk.get(() -> desk.document().isModified())).isFalse();

            desk.on(() -> desk.document().undo());
            Files.writeString(file, Shop.GRAPH.replace("out.csv", "theirs-again.csv"));
            answerBanner(desk, "Keep mine");
            desk.press(CONTROL, S);
            desk.until("it is saved", () -> !desk.document().isModified());
            assertThat(GraphReader.read(file).node("OUT")).isEmpty();
            assertThat(desk.questions).isEmpty();
        }
    }

    @Test
    void aSaveAsksAlsoIfTheChangedFileIsNoGraph() throws Exception {
        Path file = Shop.graph(folder);
        try (Desk desk = new Desk(folder, file)) {
            Files.writeString(file, "<<<<<<< a merge under way");
            saveAndAnswer(desk, "");
            assertThat(file).hasContent("<<<<<<< a merge under way");
        }
    }

    @Test
    void aRecoveredDraftAsksBeforeItOverwritesANewerFile() throws Exception {
        Path file = Shop.graph(folder);
        Path crashed = folder.resolve("crashed");
        crashAfterAnEdit(file, crashed);
        String newer = Shop.GRAPH.replace("out.csv", "newer.csv");
        Files.writeString(file, newer);
        try (Desk desk = new Desk(crashed)) {
            desk.untilText(".notice-text", "may have changed on disk");
            saveAndAnswer(desk, "");
            assertThat(file).hasContent(newer);
            desk.chosenFiles.add(List.of(folder.resolve("mine.grf")));
            saveAndAnswer(desk, "Save as…");
            desk.until("it is saved", () -> !desk.document().isModified());
        }
        assertThat(file).hasContent(newer);
        assertThat(GraphReader.read(folder.resolve("mine.grf")).nodes()).hasSize(3);
    }

    @Test
    void aButtonThatHidesItselfLeavesTheFocusOutOfTheNodesName() throws Exception {
        try (Desk desk = new Desk(
                folder, Shop.graph(folder, Shop.GRAPH.replace("return ALL;", "raiseError(\"no\");\n  return ALL;")))) {
            desk.click("#node-JOIN");
            desk.settle();
            desk.click("#request");
            desk.settle();
            desk.type("x");
            assertThat(desk.get(() -> desk.stage.getScene().getFocusOwner())).isNotInstanceOf(TextInputControl.class);
            assertThat(desk.get(() -> desk.document().isModified())).isFalse();
        }
    }

    private static void saveAndAnswer(Desk desk, String answer) {
        desk.on(() -> desk.answers.add(answer));
        desk.press(CONTROL, S);
        desk.until("the question is asked", desk.answers::isEmpty);
    }

    private static void answerBanner(Desk desk, String answer) {
        desk.untilText(".notice .button", answer);
        desk.robot.clickOn(answer);
        desk.until("the banner has gone", () -> desk.texts(".notice-text").isEmpty());
    }

    /** Leaves a draft in the settings under {@code crashed}, and gives its graph. */
    private Graph crashAfterAnEdit(Path file, Path crashed) throws Exception {
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#node-OUT");
            desk.press(DELETE);
            Path drafts = folder.resolve("settings/recovery");
            desk.until("a draft is kept", () -> !drafts(drafts).isEmpty());
            // What a crash leaves: the drafts, and nobody who holds their lock.
            Path left = Files.createDirectories(crashed.resolve("settings/recovery/left"));
            Files.copy(drafts(drafts).get(0), left.resolve("left.draft"));
            return desk.graph();
        }
    }

    @Test
    void randomEditsUndoToTheSameBytesAndRedoToTheLast() throws Exception {
        try (Desk desk = new Desk(folder, Shop.graph(folder))) {
            Random random = new Random(20_240_611);
            for (int step = 0; step < 120; step++) {
                desk.on(() -> edit(desk, random));
                if (step % 20 == 0) {
                    desk.settle();
                }
            }
            desk.settle();
            String last = GraphWriter.write(desk.graph());
            assertThat(GraphWriter.write(GraphReader.read(last)))
                    .isEqualTo(last)
                    .isNotEqualTo(Shop.GRAPH);
            assertThat(desk.graph().faults()).isEmpty();

            int steps = 0;
            for (; desk.get(() -> desk.document().canUndo()); steps++) {
                desk.on(() -> desk.document().undo());
            }
            desk.settle();
            assertThat(steps).isBetween(60, 120);
            assertThat(GraphWriter.write(desk.graph())).isEqualTo(Shop.GRAPH);
            for (; steps > 0; steps--) {
                desk.on(() -> desk.document().redo());
            }
            assertThat(GraphWriter.write(desk.graph())).isEqualTo(last);
        }
    }

    private static void edit(Desk desk, Random random) {
        Document document = desk.document();
        GraphCanvas canvas = desk.shell.canvas();
        Graph graph = document.graph();
        List<Component> components = Catalog.installed().components();
        String first = graph.nodes().get(random.nextInt(graph.nodes().size())).id();
        String second = graph.nodes().get(random.nextInt(graph.nodes().size())).id();
        document.select(
                random.nextInt(4) == 0 && !graph.edges().isEmpty()
                        ? Selection.ofEdge(graph.edges()
                                .get(random.nextInt(graph.edges().size()))
                                .id())
                        : Selection.of(List.of(first, second)));
        switch (random.nextInt(graph.nodes().size() > 4 ? 9 : 8)) {
            case 0, 1 ->
                canvas.adding()
                        .add(components.get(random.nextInt(components.size())).declaration());
            case 2 -> canvas.editing().duplicate();
            case 3 -> canvas.editing().toggleEnabled();
            case 4 -> canvas.adding().addNote();
            case 5 ->
                document.edit(any -> document.layout().moved(Set.of(first), random.nextInt(99), random.nextInt(99)));
            case 6 -> document.edit(any -> graph.withSetting(first, "guiName", "<&\"\n" + random.nextInt()));
            case 7 ->
                document.layout()
                        .shape(second)
                        .firstFree(Side.INPUT)
                        .map(slot -> new PortRef(second, slot.number()))
                        .filter(to -> !document.layout().shape(first).outputs().isEmpty()
                                && Edges.refusal(graph, new PortRef(first, 0), to)
                                        .isEmpty())
                        .ifPresent(to -> document.edit(any -> Edges.connect(graph, new PortRef(first, 0), to)));
            default -> canvas.editing().delete();
        }
    }

    private static List<Path> drafts(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().matches(".*recovery.*\\.draft"))
                    .toList();
        }
    }
}
