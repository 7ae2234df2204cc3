package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.Project;
import dev.tenon.plan.Problem;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainPasswordsTest {
    @Test
    void eachPlaceIsListedAndMeansTheSameWithoutItsPassword(@TempDir Path folder) {
        PlainPasswords found = new PlainPasswords(GraphReader.read("""
                <Graph><Global>
                  <GraphParameters>
                    <GraphParameter name="A_PASSWORD" value="hunter1"/>
                    <GraphParameter name="LOGIN" value="hunter2"/>
                    <GraphParameter name="ADDRESS" value="postgres://me:hunter3@db/shop"/>
                  </GraphParameters>
                  <Connection id="A" password="hunter4"/>
                  <Connection id="B" dbURL="postgres://me:hunter5@db/shop" password="${LOGIN}"/>
                </Global><Phase>
                  <Node id="RATES" type="SERVICE_JOIN" token="hunter6"/>
                </Phase></Graph>
                """));
        assertThat(found.problems()).extracting(Problem::line).containsExactlyInAnyOrder(3, 4, 5, 7, 8, 10);
        assertThat(found.problems())
                .noneMatch(problem -> problem.stopsRun() || problem.message().contains("hunter"));

        Graph clean = found.without();
        assertThat(GraphWriter.write(clean)).doesNotContain("hunter");
        Project project = Project.of(clean, null, folder, found.values());
        assertThat(project.expand(String.join(
                        " ",
                        "${A_PASSWORD}",
                        Connections.setting(clean, "B", "password"),
                        "${ADDRESS}",
                        Connections.setting(clean, "A", "password"),
                        Connections.setting(clean, "B", "dbURL"),
                        clean.node("RATES").orElseThrow().setting("token"))))
                .isEqualTo(
                        "hunter1 hunter2 postgres://me:hunter3@db/shop hunter4 postgres://me:hunter5@db/shop hunter6");
    }

    @Test
    void referencesEncryptedValuesAndCodeAreLeftAlone() {
        Graph graph = GraphReader.read("""
                <Graph><Global>
                  <GraphParameters><GraphParameter name="B_PASSWORD" value="enc#AbC" secure="true"/></GraphParameters>
                  <Connection id="A" password="${A_PASSWORD}" passwordEncrypted="false" dbURL="postgres://db:5432/shop"/>
                </Global><Phase>
                  <Node id="USERS" type="DB_WRITER" sqlQuery="update users set a=1;password=?"/>
                </Phase></Graph>
                """);
        PlainPasswords found = new PlainPasswords(graph);
        assertThat(found.problems()).isEmpty();
        assertThat(found.values()).isEqualTo(Map.of());
        assertThat(found.without()).isEqualTo(graph);
    }
}
