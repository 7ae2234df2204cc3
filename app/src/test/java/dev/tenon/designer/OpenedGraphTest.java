package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.K;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.GraphWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the designer does to a file that it has not written itself. */
class OpenedGraphTest {
    @TempDir
    Path folder;

    @Test
    void anEditedNodeGainsItsDefaultsInTheSameUndoStep() throws Exception {
        String xml = Shop.GRAPH.replace("HASH_JOIN", "EXT_HASH_JOIN");
        try (Desk desk = new Desk(folder, Shop.graph(folder, xml))) {
            desk.click("#node-JOIN");
            desk.click("#tab-insight");
            desk.click("#fix-trim");
            desk.settle();
            assertThat(desk.setting("JOIN", "slaveDuplicates")).isEqualTo("first");
            assertThat(desk.setting("JOIN", "joinType")).isEqualTo("inner");
            assertThat(desk.setting("ORDERS", "header")).isEmpty();

            desk.press(CONTROL, Z);
            assertThat(GraphWriter.write(desk.graph())).isEqualTo(xml);
        }
    }

    @Test
    void aPlainPasswordIsAProblemUntilItIsTakenOut() throws Exception {
        Path file = Shop.graph(
                folder,
                Shop.GRAPH.replace(
                        "<Global/>",
                        "<Global><Connection id=\"DB\" dbURL=\"sqlite:shop.db\" password=\"hunter2\"/></Global>"));
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#tab-problems");
            desk.untilText("#problems .label", "DB: a password is saved as plain text");

            desk.press(CONTROL, K);
            desk.type("Take passwords");
            desk.press(ENTER);
            desk.untilText(".notice-text", "DB_PASSWORD");
            desk.settle();
            assertThat(desk.get(() -> desk.shell.current().checker.problems())).isEmpty();
            assertThat(desk.get(() -> desk.document().passwords())).containsEntry("DB_PASSWORD", "hunter2");
            desk.saveAs(file);
        }
        assertThat(file).content().contains("password=\"${DB_PASSWORD}\"").doesNotContain("hunter2");
    }
}
