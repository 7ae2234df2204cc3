package dev.tenon.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.TenonException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the files of examples beside this class. A line is {@code code ==> value}, or {@code code ==> !part of a message}. */
class ExamplesTest {
    @TestFactory
    Stream<DynamicTest> defaultSpelling() throws IOException {
        return examples("default.txt", code -> code.contains("$out") ? Trial.script(code) : Trial.value(code));
    }

    @TestFactory
    Stream<DynamicTest> ctl2() throws IOException {
        return examples("ctl2.txt", code -> Trial.ctl2(code.contains("$out") ? code : "$out.0.x = " + code + ";"));
    }

    @TestFactory
    Stream<DynamicTest> pseudoRust() throws IOException {
        return examples(
                "pseudo-rust.txt",
                code -> Trial.rows(
                                "//#PseudoRust:code\npub fn transform() -> OutPort {\n" + code + "\nout_port![ALL] }",
                                Trial.map(),
                                1)
                        .get(0)
                        .get(0));
    }

    private static String outcome(UnaryOperator<String> run, String code) {
        try {
            return run.apply(code);
        } catch (TenonException e) {
            return "!" + e.getMessage();
        }
    }

    private static Stream<DynamicTest> examples(String file, UnaryOperator<String> run) throws IOException {
        try (InputStream in = ExamplesTest.class.getResourceAsStream(file)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> DynamicTest.dynamicTest(line, () -> {
                        String[] parts = line.split(" ==> ?", -1);
                        if (parts[1].startsWith("!")) {
                            assertThat(outcome(run, parts[0]))
                                    .as(line)
                                    .startsWith("!")
                                    .contains(parts[1].substring(1));
                        } else {
                            assertThat(outcome(run, parts[0])).as(line).isEqualTo(parts[1]);
                        }
                    }));
        }
    }
}
