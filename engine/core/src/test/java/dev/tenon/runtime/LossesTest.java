package dev.tenon.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.component.Losses;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LossesTest {
    @TempDir
    Path folder;

    private Job map(String body) {
        return new Job(folder)
                .read("R", "t,n,x\na,1,1.5\n\"\",,\n")
                .node("M", "MAP", "transform", body)
                .edge("R", "M", "t n:long x:number")
                .write("M");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            "A" + $in[0].t                                                  | Anull                | 1
            `${$in[0].t}-${$in[0].n}-${$in[0].x}`                           | null-null-null       | 3
            $in[0].t + $in[0].t + $in[0].t + $in[0].t + $in[0].t            | nullnullnullnullnull | 5
            join(" ", [$in[0].t, "b"])                                      | null b               | 1
            concat("A", $in[0].t)                                           | Anull                | 1
            "null" + ($in[0].t ?? "")                                       | null                 | 0
            """)
    void countsEachNullThatBecomesText(String expression, String value, long nulls) {
        Job job = map("function transform() {\n$out[0].v = " + expression + ";\nreturn ALL; }");
        RunResult result = job.run();
        assertThat(job.rows("M")).last().isEqualTo(value);
        assertThat(result.losses().getOrDefault("M", Losses.NONE).nullsAsText()).isEqualTo(nulls);
        assertThat(result.warnings())
                .hasSize(nulls == 0 ? 0 : 1)
                .allSatisfy(warning ->
                        assertThat(warning).startsWith("M: " + nulls + " null").contains("line 2", "??"));
    }

    @Test
    void aNullInALogLineIsNoLoss() {
        Job job = map("function transform() { console.log(\"t is \" + $in[0].t); $out[0].n = $in[0].n; return ALL; }");
        assertThat(job.run().losses()).isEmpty();
        assertThat(job.log()).containsExactly("M: t is a", "M: t is null");
    }

    @Test
    void theReportCountsSkippedRowsAndThoseWithoutAnEdge() throws IOException {
        Job job = new Job(folder)
                .read("R", "n\n1\n1\n2\n3\n4\nbad\n5\n6\n", "dataPolicy", "lenient")
                .read("L", "n\n1\n2\n3\n")
                .node("F", "FILTER", "filterExpression", "$in[0].n < 5")
                .node("D", "DEDUP", "dedupKey", "n")
                .node("J", "HASH_JOIN", "joinKey", "n")
                .node(
                        "M",
                        "MAP",
                        "errorActions",
                        "-3=CONTINUE",
                        "transform",
                        "function transform() { $out[0].n = $in[0].n; $out[1].n = $in[0].n; return $in[0].n == 1 ? -3 : $in[0].n - 2; }")
                .edge("R", "F", "n:long")
                .edge("F", "D")
                .edge("D", "J")
                .edge("L", "J:1")
                .edge("J", "M")
                .write("M:1");
        RunResult result = job.run();
        assertThat(job.rows("M:1")).containsExactly("3");
        assertThat(result.losses())
                .isEqualTo(Map.of(
                        "R", new Losses(1, 0, Map.of()),
                        "F", new Losses(0, 0, Map.of(1, 2L)),
                        "D", new Losses(0, 0, Map.of(1, 1L)),
                        "J", new Losses(0, 0, Map.of(1, 1L)),
                        "M", new Losses(1, 0, Map.of(0, 1L))));
        JsonNode report = new ObjectMapper().readTree(result.toJson());
        assertThat(report.at("/losses/F").toString())
                .isEqualTo("{\"skippedRows\":0,\"nullsAsText\":0,\"unconnected\":{\"1\":2}}");
        assertThat(report.get("warnings").toString())
                .contains("R: skipped", "M: record 1 gave code -3")
                .doesNotContain("F:");
    }
}
