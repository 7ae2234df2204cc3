package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.PortRef;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.Button;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The findings of the components other than the hash join, as the insight panel draws them. */
class InsightTest {
    @TempDir
    Path folder;

    @Test
    void aClickOnACombinationOfFlagsSelectsItsKeys() throws Exception {
        Files.writeString(folder.resolve("a.keys"), "1\n2\n3\n");
        Files.writeString(folder.resolve("b.keys"), "3\n");
        try (Desk desk = open("<Node id='J' type='FLAG_JOIN' fileURL='*.keys'/>")) {
            desk.untilText("#insight .label", "3 keys. Click");
            assertThat(desk.get(() -> desk.texts("#insight .combination"))).containsExactlyInAnyOrder("a", "a + b");

            desk.on(() -> button(desk, "a").fire());
            desk.untilText("#insight .label", "2 of 3 keys are a and not b");

            desk.on(() -> button(desk, "Keep all keys").fire());
            assertThat(desk.setting("J", "where")).isEmpty();
        }
    }

    @Test
    void theLateRowsOfAWindowJoinCanBeShown() throws Exception {
        Files.writeString(folder.resolve("a.csv"), "id,at\n1,50\n2,10\n");
        Files.writeString(folder.resolve("b.csv"), "id,at\n1,50\n");
        try (Desk desk = open("""
                <Node id="A" type="CSV_READER" fileURL="a.csv"/><Node id="B" type="CSV_READER" fileURL="b.csv"/>
                <Node id="J" type="WINDOW_JOIN" joinKey="$id" masterTime="$at" lookupTime="$at"/>
                <Edge id="a" fromNode="A:0" toNode="J:0"/><Edge id="b" fromNode="B:0" toNode="J:1"/>
                """)) {
            desk.untilText("#insight .label", "1 matched · 100%");
            desk.on(() -> button(desk, "Show rows").fire());
            assertThat(desk.get(() -> desk.shell.current().previewer.output())).contains(new PortRef("J", 2));
        }
    }

    private Desk open(String nodes) throws Exception {
        Path graph = Files.writeString(folder.resolve("g.grf"), "<Graph><Global/><Phase>" + nodes + "</Phase></Graph>");
        Desk desk = new Desk(folder, graph);
        desk.click("#node-J");
        desk.click("#tab-insight");
        return desk;
    }

    private static Button button(Desk desk, String text) {
        return desk.shell.lookupAll("#insight .button").stream()
                .map(Button.class::cast)
                .filter(button -> button.getText().equals(text))
                .findFirst()
                .orElseThrow();
    }
}
