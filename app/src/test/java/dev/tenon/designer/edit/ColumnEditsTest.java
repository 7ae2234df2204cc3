package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each edit is judged by the rows that the graph then writes. */
class ColumnEditsTest {
    private static final String GRAPH = """
    <Graph name="g"><Global/><Phase>
    <Node id="IN" type="CSV_READER" guiX="0" guiY="0" fileURL="in.csv"/>
    <Node id="OUT" type="CSV_WRITER" guiX="300" guiY="0" fileURL="out.csv"/>
    <Edge id="e" fromNode="IN:0" toNode="OUT:0"/>
    </Phase></Graph>""";

    @TempDir
    Path folder;

    private Path file;
    private Graph graph;
    private String shown = "IN";

    @BeforeEach
    void open() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "Full name,qty\nAda King Noel,2\nBen,\nBen,7\n");
        file = Files.writeString(folder.resolve("g.grf"), GRAPH);
        graph = GraphReader.read(file);
    }

    private Plan plan(Graph edited) {
        return Plan.of(edited, Project.of(edited, null, folder, Map.of()));
    }

    private void edit(String column, Function<ColumnEdits, ColumnEdits.Edited> edit) {
        ColumnEdits.Edited edited = edit.apply(new ColumnEdits(graph, this::plan, new PortRef(shown, 0), column));
        graph = edited.graph();
        shown = edited.node();
    }

    private String written() throws Exception {
        assertThat(Engine.embedded()
                        .start(plan(graph), new RunOptions())
                        .await()
                        .message())
                .isEmpty();
        return Files.readString(folder.resolve("out.csv"));
    }

    @Test
    void renamingAndRemovingShareOneNode() throws Exception {
        edit("Full name", edits -> edits.rename("Who"));
        edit("qty", ColumnEdits::remove);
        assertThat(written()).isEqualTo("Who\nAda King Noel\nBen\nBen\n");
        assertThat(graph.nodes()).hasSize(3);
        assertThatThrownBy(() -> edit("Who", ColumnEdits::remove)).hasMessageContaining("only field");
    }

    @Test
    void splittingAndFillingShareOneNode() throws Exception {
        edit("Full name", edits -> edits.split(" "));
        edit("Full name 2", edits -> edits.fillBlanks("?"));
        edit("qty", edits -> edits.fillBlanks("0"));
        assertThat(written())
                .isEqualTo(
                        "Full name,qty,Full name 1,Full name 2\nAda King Noel,2,Ada,King Noel\nBen,0,Ben,?\nBen,7,Ben,?\n");
        assertThat(graph.nodes()).hasSize(3);
        assertThatThrownBy(() -> edit("qty", edits -> edits.fillBlanks("none"))).hasMessageContaining("does not fit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$&", "${HOME}", "\\n", "]]>", "'; x"})
    void aReplacementIsPlainText(String replacement) throws Exception {
        edit("Full name", edits -> edits.replace("en", replacement));
        assertThat(written()).contains("\nB" + replacement + ",7\n");
    }

    @Test
    void keptAndDroppedValuesShareOneFilter() throws Exception {
        edit("Full name", edits -> edits.filter("Ben", true));
        edit("qty", edits -> edits.filter(null, false));
        assertThat(written()).isEqualTo("Full name,qty\nBen,7\n");
        assertThat(graph.nodes()).hasSize(3);
    }

    @Test
    void groupsAreCountedAndSorted() throws Exception {
        edit("Full name", ColumnEdits::group);
        edit("rows", edits -> edits.sort(true));
        assertThat(written()).isEqualTo("Full name,rows\nBen,2\nAda King Noel,1\n");
    }
}
