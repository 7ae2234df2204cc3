package dev.tenon.builtin.flags;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagJoinTest {
    @TempDir
    Path folder;

    private Job flags(String... settings) {
        return new Job(folder)
                .node("F", "FLAG_JOIN", "fileURL", "tags/*.txt")
                .set("F", settings)
                .write("F");
    }

    @ParameterizedTest
    @CsvSource({"false,1", "false,10000000", "true,1", "true,10000000"})
    void agreesWithSetsOfKeys(boolean sorted, long memory) {
        Random random = new Random(3);
        Job job = flags("sorted", "" + sorted);
        Map<String, String[]> expected = new TreeMap<>();
        for (int file = 0; file < 9; file++) {
            List<String> keys = IntStream.range(0, file * 150)
                    .mapToObj(i -> "k" + random.nextInt(2000))
                    .collect(Collectors.toList());
            for (String key : keys) {
                expected.computeIfAbsent(
                                key, first -> Collections.nCopies(9, "").toArray(String[]::new))[file] = "1";
            }
            if (sorted) {
                Collections.sort(keys);
            }
            job.file(
                    "tags/f" + file + ".txt",
                    (file % 2 == 0 ? "\uFEFF" : " \n")
                            + String.join(List.of("\n", "\r\n", "\r", "\n\n").get(file % 4), keys));
        }
        job.options().memory(memory).batchRows(16);
        job.run();
        assertThat(job.rows("F"))
                .isEqualTo(expected.entrySet().stream()
                        .map(entry -> entry.getKey() + "," + String.join(",", entry.getValue()))
                        .toList());
    }

    @Test
    void eachCombinationComesWithTheSelectionThatGivesIt() {
        Job job = flags("baseURL", "base.csv")
                .file("tags/not.txt", "1\n2\n3\n")
                .file("tags/b c.txt", "2\n3\n4\n")
                .file("base.csv", "id,old\n3,1\n9,\n");
        job.options().explains(true);
        List<FlagReport.Combination> combinations =
                ((FlagReport) job.run().nodes().get("F")).combinations();
        assertThat(job.output("F")).isEqualTo("id,b c,not,old\n1,,1,\n2,1,1,\n3,1,1,1\n4,1,,\n9,,,\n");
        assertThat(combinations)
                .hasSize(5)
                .allSatisfy(combination -> assertThat(job.set("F", "where", combination.where())
                                .run()
                                .edges()
                                .get("F"))
                        .isEqualTo(combination.keys()));
    }

    @Test
    void flagsInAnotherOrderThanTheMetadataAreRefusedEvenIfRenamed() {
        Job job = flags().file("tags/a.txt", "1\n").file("tags/b.txt", "2\n");
        Field renamed = Field.of("second", FieldType.INTEGER).withProperty("label", "b");
        job.declare(
                "F",
                Schema.of("M", List.of(Field.of("id", FieldType.STRING), Field.of("a", FieldType.INTEGER), renamed)));
        job.run();
        assertThat(job.output("F")).isEqualTo("id,a,second\n1,1,\n2,,1\n");
        assertThat(job.set("F", "flagOrder", "b;a").problems())
                .singleElement()
                .asString()
                .contains("in another order", "the node gives id, b, a");
    }

    @Test
    void faultsNameTheirPlace() {
        Job job = flags("sorted", "true").file("tags/a.txt", "b\na\n");
        assertThat(job.failure()).contains("a.txt is not sorted: record 2 has the key \"a\", after \"b\"");
        assertThat(job.file("tags/a.txt", new byte[] {'a', '\n', (byte) 0xE9}).failure())
                .contains("a.txt, line 2", "UTF-8");
        assertThat(job.set("F", "where", "a and (aa").failure()).contains("no flag \"aa\"; did you mean \"a\"");
        assertThat(job.set("F", "where", "(".repeat(50_000)).failure()).contains("nested more than");
    }
}
