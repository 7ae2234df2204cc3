package dev.tenon.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.csv.CsvFormatter;
import dev.tenon.component.Binding;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewTest {
    @TempDir
    Path folder;

    private static Preview.Result preview(Job job, String node) {
        return Preview.sampled(job.plan(), new PortRef(node, 0), 3, job.options())
                .result()
                .orTimeout(2, TimeUnit.MINUTES)
                .join();
    }

    private static String text(Preview.Result result) {
        Sample sample = result.sample().orElseThrow();
        return UTF_8.decode(new CsvFormatter(sample.schema(), ",").format(sample.rows()))
                .toString();
    }

    @Test
    void aLookupTableThatAnEarlierPhaseFillsIsFilledForAPreview() {
        Plan plan = Plan.load(Path.of("../../sample-graphs/lookup-join/lookup-join.grf"), Map.of());
        Preview.Result result = Preview.sampled(plan, new PortRef("CONVERT", 0), 100, new RunOptions())
                .result()
                .join();
        assertThat(result.sample().orElseThrow().rows().size()).isEqualTo(4);
    }

    @Test
    void theSidesMeetAndNoWriterOpens() {
        Job job = new Job(folder)
                .read("A", Job.lines("k", 400_000, String::valueOf))
                .read("B", Job.lines("k", 400_000, i -> String.valueOf(399_999 - i)))
                .node("J", "HASH_JOIN", "joinKey", "k")
                .edge("A", "J:0")
                .edge("B", "J:1")
                .write("J", "J:1");
        Preview.Result result = preview(job, "J");
        assertThat(text(result)).isEqualTo("0,0\n1,1\n2,2\n");
        assertThat(result.complete()).isFalse();
        assertThat(result.caveat()).isEmpty();
        assertThat(result.run().edges().get("B")).isEqualTo(400_000);
        assertThat(job.path("out")).doesNotExist();
    }

    @Test
    void anAggregateOfASampleSaysSoAndAnExactPreviewReadsAll() {
        Job job = new Job(folder)
                .read("A", Job.lines("k", 150_000, String::valueOf))
                .node("G", "AGGREGATE", "mapping", "$n:=count()")
                .edge("A", "G");
        assertThat(preview(job, "G").caveat()).contains("G saw only a sample of 100,000 rows");
        assertThat(text(Preview.exact(job.plan(), new PortRef("G", 0), 3, job.options())
                        .result()
                        .join()))
                .isEqualTo("150000\n");
        Preview.Result small = preview(job.file("A.csv", "k\n1\n"), "G");
        assertThat(small.complete()).isTrue();
        assertThat(small.caveat()).isEmpty();
    }

    @Test
    void aGeneratorThatNeverStopsIsCutAndNamed() {
        Job job = new Job(folder)
                .read("A", "k\n1\n2\n")
                .node(
                        "G",
                        "DATA_GENERATOR",
                        "recordsNumber",
                        "-1",
                        "generate",
                        "function generate(i) { $out[0].k = i; return ALL; }")
                .node("J", "HASH_JOIN", "joinKey", "k")
                .edge("A", "J:0")
                .edge("G", "J:1");
        Preview.Result result = preview(job, "J");
        assertThat(text(result)).isEqualTo("1,1\n2,2\n");
        assertThat(result.complete()).isFalse();
        assertThat(result.caveat()).startsWith("G had not stopped after 1,000,000 rows");
        assertThat(preview(job, "G").caveat()).isEmpty();
    }

    @Test
    void aProblemElsewhereDoesNotHinderIt() {
        Job job = new Job(folder).read("A", "k\n1\n").node("X", "NO_SUCH").edge("A", "X");
        assertThat(text(preview(job, "A"))).isEqualTo("1\n");
        assertThat(preview(job, "X").run().message()).contains("unknown component type");
    }

    @Test
    void aProgramNeedsLeave() {
        Job job = new Job(folder)
                .read("A", "k\n1\n")
                .node("P", "PROCESS_MAP", "command", "touch ran")
                .edge("A", "P");
        assertThat(Preview.reach(job.plan(), new PortRef("P", 0))).isEqualTo(Binding.Reach.PROGRAM);
        assertThat(preview(job, "P").run().message()).contains("--allow-programs");
        assertThat(job.path("ran")).doesNotExist();
    }
}
