package dev.tenon.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Values;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.WatchedRuns;
import dev.tenon.testkit.Job;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowOriginTest {
    private static final PortRef CODE = new PortRef("CODE", 0);

    @TempDir
    Path folder;

    @Test
    void eachLineOfATransformHasItsValueForARowFarIntoTheRun() throws Exception {
        Job job = numbers("MAP", "transform", """
                let total = 0;
                function transform() {
                    if ($in[0].n % 2 == 1) return SKIP;
                    total += $in[0].n;
                    const half = $in[0].n / 2;
                    for (let i = 0; i < 3; i++) console.log("round", i);
                    if (half < 0) {
                        $out[0].kind = "never";
                    } else {
                        $out[0].kind = "even";
                    }
                    return ALL;
                }""");
        try (RowStore store = keep(job.plan(), job.options())) {
            Files.delete(job.path("IN.csv"));
            RowOrigin origin = RowOrigin.inRun(store, CODE, 9999, new Progress());
            assertThat(origin.reproduced()).isTrue();
            assertThat(input(origin, 0, 0)).isEqualTo(20_000);
            assertThat(lines(origin))
                    .containsExactly(
                            "3 if false",
                            "4 total 100010000",
                            "5 half 10000",
                            "6 i 0",
                            "6 i 3 ×3",
                            "6 log round 2 ×3",
                            "7 if false",
                            "10 $out[0].kind \"even\"",
                            "12  ALL");
        }
    }

    @Test
    void formulasShowEveryStepAlsoInAPreview() {
        Job job = numbers("FORMULA", "formulas", "$n = $n * 2\n$\"the label\" = \"n\" + $n");
        Plan plan = job.plan();
        Rows previewed = Rows.of(Preview.atLeast(plan, CODE, 10, job.options())
                .result()
                .join()
                .sample()
                .orElseThrow());
        assertThat(previewed.size()).isEqualTo(20_000);
        assertThat(lines(RowOrigin.inPreview(plan, CODE, previewed, 4, new Progress())))
                .containsExactly("1 $n 10", "2 $\"the label\" \"n10\"");
    }

    @Test
    void aFilterExplainsARowOfEitherOutput() {
        Job job = numbers("FILTER", "filterExpression", "$n % 10 == 0");
        try (RowStore store = keep(job.plan(), job.options())) {
            RowOrigin rejected = RowOrigin.inRun(store, new PortRef("CODE", 1), 9, new Progress());
            assertThat(input(rejected, 0, 0)).isEqualTo(11);
            assertThat(lines(rejected)).containsExactly("1  false");
            assertThat(input(RowOrigin.inRun(store, CODE, 9, new Progress()), 0, 0))
                    .isEqualTo(100);
        }
    }

    @Test
    void aJoinShowsBothRowsAndAMissingLookup() {
        Job job = numbers(
                        "HASH_JOIN",
                        "joinKey",
                        "n",
                        "joinType",
                        "leftOuter",
                        "transform",
                        "function transform() { $out[0].word = $in[1].word; return ALL; }")
                .read("WORDS", "n,word,note\n2,two,unread\n")
                .edge("WORDS", "CODE:1");
        try (RowStore store = keep(job.plan(), job.options())) {
            assertThat(input(RowOrigin.inRun(store, CODE, 1, new Progress()), 1, 2))
                    .isEqualTo("unread");
            assertThat(RowOrigin.inRun(store, CODE, 2, new Progress())
                            .seen()
                            .inputs()
                            .get(1))
                    .isEmpty();
            assertThat(RowOrigin.codeOf(job.plan(), new PortRef("CODE", 1))).isEmpty();
        }
    }

    @Test
    void aRowThatComesOutDifferentlyIsNotPassedOffAsTheSame() {
        Job job = numbers("FORMULA", "formulas", "$id = random()");
        try (RowStore store = keep(job.plan(), job.options())) {
            assertThat(RowOrigin.inRun(store, CODE, 0, new Progress()).reproduced())
                    .isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cross-join",
                "data-intersection",
                "denormalizer",
                "hash-join",
                "lookup-join",
                "map",
                "merge-join",
                "monthly-sales",
                "normalizer",
                "rollup",
                "running-totals",
                "window-join"
            })
    void theLastRowThatASamplesCodeMakesIsMadeAgain(String sample) {
        Plan plan = Plan.load(Path.of("../../sample-graphs", sample, sample + ".grf"), Map.of());
        try (RowStore store = keep(plan, new RunOptions())) {
            Plan ran = store.plan().orElseThrow();
            List<PortRef> outputs = ran.nodes().stream()
                    .map(PlannedNode::outputs)
                    .flatMap(links -> links.stream().map(link -> link.from()))
                    .filter(output -> RowOrigin.codeOf(ran, output).isPresent())
                    .toList();
            assertThat(outputs).isNotEmpty().allSatisfy(output -> {
                int last = store.of(output).orElseThrow().rows().size() - 1;
                RowOrigin origin = RowOrigin.inRun(store, output, last, new Progress());
                assertThat(origin.reproduced()).isTrue();
                assertThat(origin.seen().lines()).isNotEmpty();
            });
        }
    }

    private Job numbers(String type, String... settings) {
        return new Job(folder)
                .read("IN", Job.lines("n", 20_000, row -> String.valueOf(row + 1)))
                .node("CODE", type, settings)
                .edge("IN", "CODE")
                .write("CODE");
    }

    private RowStore keep(Plan plan, RunOptions options) {
        RowStore store = new RowStore(RowStore.Limits.of(folder, 1L << 30));
        assertThat(Job.await(WatchedRuns.dry(plan, options, store)).message()).isEmpty();
        return store;
    }

    private static Object input(RowOrigin origin, int port, int field) {
        return Values.get(
                origin.inputs().get(port).field(field),
                origin.seen().inputs().get(port).orElseThrow().column(field),
                0);
    }

    private static List<String> lines(RowOrigin origin) {
        return origin.seen().lines().stream()
                .map(line -> line.line() + " " + line.name() + " " + line.value()
                        + (line.times() > 1 ? " ×" + line.times() : ""))
                .toList();
    }
}
