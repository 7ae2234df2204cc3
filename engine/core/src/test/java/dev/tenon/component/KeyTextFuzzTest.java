package dev.tenon.component;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTextFuzzTest {
    private static final List<String> PIECES = List.of(
            "a", "b", "$", "\"", "\\", "#", ";", "|", ":", "=", ":=", "(", ")", "(a)", "(d)", " ", ".", "0.", "1.",
            "sum(", "count()", "and", "not ", "*");

    @TempDir
    Path folder;

    @Test
    void anyKeyMappingOrSelectionGivesAPlanOrAMessage() {
        Job job = new Job(folder)
                .read("A", "a,b\n1,x\n")
                .read("B", "a,b\n1,x\n")
                .file("a.txt", "")
                .node("H", "HASH_JOIN")
                .node("M", "MERGE_JOIN")
                .node("G", "AGGREGATE")
                .node("C", "SIMPLE_COPY")
                .node("F", "FLAG_JOIN", "fileURL", "*.txt")
                .edge("A", "C")
                .edge("C:0", "H:0")
                .edge("C:1", "H:1")
                .edge("C:2", "M:0")
                .edge("B", "M:1")
                .edge("C:3", "G")
                .write("H", "M", "G", "F");
        Random random = new Random(9);
        for (int round = 0; round < 1500; round++) {
            String text = random.ints(1 + random.nextInt(7), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
            job.set("H", "joinKey", text)
                    .set("M", "joinKey", text)
                    .set("G", "aggregateKey", round % 2 == 0 ? "a" : text, "mapping", "$x:=" + text)
                    .set("F", round % 2 == 0 ? "where" : "flagOrder", text);
            assertThat(job.plan().problems()).as(text).allSatisfy(problem -> {
                assertThat(problem.message()).doesNotContain("unexpected failure");
                assertThat(problem.line()).isPositive();
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "Order Date", "a;b#c=d", "say \"x\" \\", "size (d)", " padded ", "1.x"})
    void aReferenceReadsBackAsItsName(String name) {
        assertThat(KeyText.parse(KeyText.reference(name) + "(d)").get(0).get(0).left())
                .extracting(KeyText.Name::name, KeyText.Name::descending)
                .containsExactly(name, true);
    }
}
