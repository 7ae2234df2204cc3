package dev.tenon.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.plan.GraphExport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectTest {
    @TempDir
    Path folder;

    private static Graph graph(String globals, String nodes) {
        return GraphReader.read("<Graph><Global>" + globals + "</Global><Phase>" + nodes + "</Phase></Graph>");
    }

    private Project project(Graph graph) {
        return Project.of(graph, folder.resolve("graph/g.grf"), folder, Map.of("GIVEN", "caller"));
    }

    @Test
    void theFirstDefinitionWinsAndTheCallerWinsOverAll() throws IOException {
        Files.writeString(folder.resolve("workspace.prm"), "PROJECT= .\nIN=${PROJECT}/in\nA=file\n");
        Files.writeString(
                folder.resolve("b.prm"), "<GraphParameters><GraphParameter name='B' value='b'/></GraphParameters>");
        Graph graph = graph("""
                <Property name='A' value='graph'/><Property fileURL='workspace.prm'/>
                <GraphParameters><GraphParameter name='GIVEN' value='x'/><GraphParameterFile fileURL='b.prm'/>
                </GraphParameters>""", "");
        assertThat(project(graph).expand("${A} ${IN} ${B} ${GIVEN}")).isEqualTo("graph ./in b caller");
        assertThat(Project.of(graph, folder.resolve("graph/g.grf"), null, Map.of())
                        .folder())
                .isEqualTo(folder);
    }

    @Test
    void namesCyclesAndUnknownParameters() {
        Project project = project(graph("<Property name='A' value='${B}'/><Property name='B' value='${A}'/>", ""));
        assertThatThrownBy(() -> project.expand("${A}")).hasMessageContaining("A -> B -> A");
        assertThatThrownBy(() -> project.expand("${GIVN}")).hasMessageContaining("did you mean \"GIVEN\"");
        assertThat(project.expandCode("`${PATH}` ${GIVEN}")).isEqualTo("`${PATH}` caller");
    }

    @Test
    void aSchemaSurvivesAsMetadata() {
        Schema schema = new Schema(
                "Order",
                List.of(
                        Field.anyDecimal("a"),
                        Field.decimal("b c", 9, 3),
                        Field.of("d", FieldType.DATE).withProperty("format", "yyyy")),
                Map.of("type", "delimited", "recordDelimiter", "\\n"));
        assertThat(project(Graph.empty("g").withGlobal(Metadata.element("M", schema)))
                        .schema("M"))
                .isEqualTo(schema);
    }

    @Test
    void faultsHaveTheirLines() {
        Project project = project(graph(
                "<Property fileURL='absent.prm'/>\n<Metadata id='M'><Record>\n<Field name='a' type='strng'/></Record></Metadata>",
                ""));
        assertThat(project.faults()).extracting(GraphFault::line).containsExactly(1, 3);
        assertThatThrownBy(() -> project.schema("M")).hasMessageContaining("did you mean \"string\"");
    }

    @Test
    void anExportHoldsEveryFileAndNoPassword() throws IOException {
        Files.writeString(folder.resolve("m.fmt"), "<Record name='R'><Field name='a' type='long'/></Record>");
        Files.writeString(
                folder.resolve("c.cfg"), "dbURL=jdbc:postgresql://db/x?password=hush1&ssl=true\npassword=${K}");
        Files.writeString(folder.resolve("p.prm"), "K=${INNER}\nINNER=hush2\nURL=postgres://me:hush3@db/x\nDIR=in");
        Files.writeString(folder.resolve("t.ctl"), "//#CTL2\nimport 'lib.ctl';\nfunction integer transform() {}");
        Files.writeString(folder.resolve("lib.ctl"), "import \"lib.ctl\";\ninteger shared;");
        Graph graph = graph(
                "<Property fileURL='p.prm'/><Metadata id='M' fileURL='m.fmt'/><Connection id='C' dbConfig='c.cfg'/>"
                        + "<GraphParameters><GraphParameter name='S' value='hush4' secure='true'/></GraphParameters>"
                        + "<Connection id='D' password='hush5'/>",
                "<Node id='N' type='MAP' transformURL='t.ctl'/>");
        Graph exported = GraphExport.selfContained(graph, project(graph));
        assertThat(GraphWriter.write(exported))
                .doesNotContain("hush", "import", ".prm", ".cfg", ".ctl")
                .contains("integer shared;", "ssl=true", "password=\"${D_PASSWORD}\"");
        Project elsewhere = Project.of(exported, null, folder.resolve("empty"), Map.of());
        assertThat(elsewhere.schema("M").names()).containsExactly("a");
        assertThat(elsewhere.expand("${DIR}")).isEqualTo("in");
    }
}
