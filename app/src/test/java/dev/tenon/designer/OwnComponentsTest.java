package dev.tenon.designer;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.ENTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.ReportType;
import dev.tenon.designer.edit.Edges;
import dev.tenon.example.CountNulls;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import javafx.scene.shape.SVGPath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The components of the manual, which are not Tenon's own, get all that a built-in one gets. */
class OwnComponentsTest {
    @TempDir
    Path folder;

    @Test
    void theyAreFoundFilledInDrawnAndExplained() throws Exception {
        Path list = Files.writeString(folder.resolve("guest_names.LST"), "Ada\n\nBen\nChloe\n");
        try (Desk desk = new Desk(folder)) {
            desk.chosenFiles.add(List.of(list));
            desk.press(CONTROL, KeyCode.I);
            desk.settle();
            assertThat(desk.graph().node("GUEST_NAMES").orElseThrow().settings())
                    .containsEntry("type", "LIST_READER")
                    .containsEntry("list", "guest_names.LST");

            desk.press(CONTROL, KeyCode.E);
            desk.type("gaps");
            desk.press(ENTER);
            desk.settle();
            assertThat(desk.setting("COUNT_NULLS", "field")).isEqualTo("item");
            assertThat(desk.graph().edges().get(0).metadata()).isEqualTo("guest_names_fields");
            assertThat(desk.get(() -> ((SVGPath) desk.shell.lookup("#node-COUNT_NULLS .icon-line")).getContent()))
                    .isEqualTo("M5 5h14v14H5zM5 19L19 5");

            desk.click("#tab-insight");
            desk.untilText("#insight .label", "3 filled · 75%");
            assertThat(desk.get(() -> desk.texts("#insight .label"))).contains("Guest names", "1 null");

            desk.press(CONTROL, KeyCode.Z);
            assertThat(desk.graph().nodes()).extracting(GraphNode::id).containsExactly("GUEST_NAMES");
        }
    }

    @Test
    void aSuggestionLeavesAWrittenSettingAlone() throws Exception {
        String xml = Shop.GRAPH.replace("</Phase>", "<Node id='N' type='COUNT_NULLS' field='amount'/></Phase>");
        try (Desk desk = new Desk(folder, Shop.graph(folder, xml))) {
            desk.on(() ->
                    desk.document().edit(graph -> Edges.connect(graph, new PortRef("JOIN", 1), new PortRef("N", 0))));
            desk.settle();
            assertThat(desk.setting("N", "field")).isEqualTo("amount");
        }
    }

    @Test
    void theReportsOfMembersMerge() {
        ReportType<?> type = new CountNulls().declaration().reports().get(0);
        assertThat(type.merge(List.of(new CountNulls.Tally(10, 1), new CountNulls.Tally(5, 2)), false)
                        .orElseThrow())
                .isEqualTo(new CountNulls.Tally(15, 3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"CountNulls", "ListReader"})
    void theManualShowsTheCodeThatIsTested(String example) throws IOException {
        String source = Files.readString(Path.of("src/test/java/dev/tenon/example", example + ".java"));
        assertThat(Files.readString(Path.of("../docs/java-api.md")))
                .contains(source.substring(source.indexOf("public final class")));
    }
}
