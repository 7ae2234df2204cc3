package dev.tenon.builtin.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.Job;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WideSumTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {3, 6, 9, 13})
    void productsOfThreeDecimalsAreSummedExactlyWhetherOrNotTheyFitALong(int digits) {
        Random random = new Random(digits);
        Map<Integer, BigDecimal> sums = new LinkedHashMap<>();
        String csv = Job.lines("k,a,b", 40_000, row -> {
            int key = row % 7;
            BigDecimal a = BigDecimal.valueOf(random.nextLong((long) Math.pow(10, digits)) - 100, 2);
            BigDecimal b = BigDecimal.valueOf(random.nextInt(30_000), 2);
            boolean missing = row % 1000 == 999;
            sums.merge(key, missing ? BigDecimal.ZERO : a.multiply(b).multiply(b), BigDecimal::add);
            return key + "," + (missing ? "" : a.toPlainString()) + "," + b.toPlainString();
        });
        Job job = new Job(folder)
                .read("R", csv)
                .node(
                        "M",
                        "MAP",
                        "transform",
                        "function transform() { $out[0].k = $in[0].k; $out[0].p = $in[0].a * $in[0].b * $in[0].b; return ALL; }")
                .node("A", "AGGREGATE", "aggregateKey", "k", "mapping", "$k:=$k;$p:=sum($p)")
                .edge("R", "M", "k:integer a:decimal(15,2) b:decimal(15,2)")
                .edge("M", "A")
                .write("A");
        job.run();
        assertThat(job.rows("A"))
                .containsExactlyElementsOf(sums.entrySet().stream()
                        .map(sum -> sum.getKey() + "," + sum.getValue().toPlainString())
                        .toList());
    }
}
