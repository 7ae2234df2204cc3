package dev.tenon.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IgnoredSettingsTest {
    private static final String CODE = "function transform() { $out[0].a = $in[0].a; return ALL; }";

    @TempDir
    Path folder;

    private Job join(String... settings) {
        return new Job(folder)
                .read("A", "id\n1\n")
                .read("B", "id\n1\n")
                .node("J", "HASH_JOIN", "joinKey", "id")
                .set("J", settings)
                .edge("A", "J")
                .edge("B", "J:1")
                .write("J");
    }

    private List<String> problems(Job job, Map<String, String> parameters) {
        Graph graph = job.plan().graph();
        return Plan.of(graph, Project.of(graph, null, folder, parameters), parameters.keySet()).problems().stream()
                .map(Problem::toString)
                .toList();
    }

    @Test
    void everySettingThatNothingReadsIsAWarning() {
        assertThat(join("caseSensitive", "false", "joinTpye", "leftOuter", "joinKey2", "id")
                        .problems())
                .containsExactly(
                        "J: warning: caseSensitive is not a setting of HASH_JOIN and is ignored",
                        "J: warning: joinTpye is not a setting of HASH_JOIN and is ignored; did you mean joinType?",
                        "J: warning: joinKey2 is not a setting of HASH_JOIN and is ignored");
        assertThat(join("joinType", "inner", "leftOuterJoin", "true").problems())
                .singleElement()
                .asString()
                .contains("leftOuterJoin");
    }

    @Test
    void bookkeepingIsNoWarning() {
        assertThat(join(
                                "guiX",
                                "1",
                                "guiDescription",
                                "x",
                                "enabled",
                                "enabled",
                                "parallelism",
                                "1",
                                "hashTableSize",
                                "512",
                                "debugPrint",
                                "false",
                                "errorLog",
                                "",
                                "leftOuterJoin",
                                "true",
                                "condition1",
                                "true")
                        .problems())
                .isEmpty();
    }

    @Test
    void aSlipInMetadataIsAWarningAndAContainerAnError() {
        Field id = Field.of("id", FieldType.LONG);
        assertThat(join().declare(
                                "A",
                                Schema.of(
                                        "A",
                                        List.of(id.withProperty("fromat", "0").withProperty("owner", "x"))))
                        .problems())
                .containsExactly("warning: fromat is not a setting of this Field and is ignored; did you mean format?");
        assertThat(join().declare("A", Schema.of("A", List.of(id.withProperty("containerType", "list"))))
                        .failure())
                .contains("field \"id\": containerType=\"list\" is not supported");
    }

    @Test
    void codeThatHidesAFileIsAWarningAlsoWhenItIsCheckedLate() {
        Job job = new Job(folder)
                .read("R", "a\n1\n")
                .write("R")
                .phase(1)
                .node("LATE", "CSV_READER", "fileURL", "out/R.csv")
                .node("M", "MAP", "transform", CODE, "transformURL", "t.js")
                .edge("LATE", "M")
                .write("M");
        String warning = "M: transformURL: it is ignored, because transform is set too; remove one of them";
        assertThat(job.run().warnings()).containsExactly(warning);
        assertThat(job.log()).containsExactly(warning);

        assertThat(new Job(folder)
                        .file("q.sql", "select 1")
                        .node("Q", "DB_READER", "dbConnection", "sqlite:t.db", "sqlQuery", "select 2", "url", "q.sql")
                        .write("Q")
                        .problems())
                .singleElement()
                .asString()
                .contains("sqlQuery: it is ignored, because url is set too");
    }

    @Test
    void aParameterThatIsNeverUsedIsAWarning() {
        Job job = new Job(folder)
                .read("R", "a\n1\n")
                .write("R")
                .file("t.js", CODE + " // ${IN_FILE}")
                .global("GraphParameter", "id", "STAGE", "name", "STAGE", "value", "${INNER}")
                .global("GraphParameter", "id", "INNER", "name", "INNER", "value", "R")
                .global("GraphParameter", "id", "DECLARED", "name", "DECLARED", "value", "x")
                .phase(1)
                .node("LATE", "CSV_READER", "fileURL", "out/${STAGE}.csv")
                .node("M", "MAP", "transformURL", "t.js")
                .edge("LATE", "M")
                .write("M");
        assertThat(problems(job, Map.of("INNER", "R", "IN_FILE", "x"))).isEmpty();
        assertThat(problems(job, Map.of("STAGGE", "R", "DECLARED", "y")))
                .containsExactly(
                        "warning: the parameter DECLARED is set, but the graph never uses it",
                        "warning: the parameter STAGGE is set, but the graph never uses it; did you mean \"STAGE\"?");
    }
}
