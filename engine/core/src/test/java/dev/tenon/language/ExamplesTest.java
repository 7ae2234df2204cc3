package dev.tenon.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Combinations;
import dev.tenon.data.TenonException;
import dev.tenon.language.compiler.Compiler;
import dev.tenon.language.editing.Editing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the files of examples beside this class. A line is {@code code ==> value}, or
 * {@code code ==> !part of a message}. What the code logs follows the value in square brackets.
 */
class ExamplesTest {
    private static final List<String> DEFAULT = List.of("default.txt", "library-default.txt");
    private static final List<String> CTL2 = List.of("ctl2.txt", "library-ctl2.txt");

    /** These functions need a graph around the code, so {@code CodeComponentsTest} calls them. */
    private static final Set<String> NEED_A_GRAPH = Set.of("sequence", "lookup", "toAbsolutePath", "toProjectUrl");

    private record Example(String code, String expected) {
        boolean fails() {
            return expected.startsWith("!");
        }
    }

    @TestFactory
    Stream<DynamicTest> defaultSpelling() throws IOException {
        return tests(
                DEFAULT,
                code -> "function transform() {\n" + (code.contains("$out") ? code : "$out[0].x = " + code + ";")
                        + "\nreturn ALL; }");
    }

    @TestFactory
    Stream<DynamicTest> ctl2() throws IOException {
        return tests(
                CTL2,
                code -> "//#CTL2\nfunction integer transform() {\n"
                        + (code.contains("$out") ? code : "$out.0.x = " + code + ";") + "\nreturn ALL; }");
    }

    @TestFactory
    Stream<DynamicTest> pseudoRust() throws IOException {
        return tests(
                List.of("pseudo-rust.txt"),
                code -> "//#PseudoRust:code\npub fn transform() -> OutPort {\n" + code + "\nout_port![ALL] }");
    }

    @Test
    void everyDocumentedFunctionIsCalledByAnExampleThatGivesAValue() throws IOException {
        String examples = Stream.concat(read(DEFAULT).stream(), read(CTL2).stream())
                .filter(example -> !example.fails() || example.code.startsWith("raiseError("))
                .map(Example::code)
                .collect(Collectors.joining("\n"));
        String graphs = Files.readString(Path.of("src/test/java/dev/tenon/builtin/code/CodeComponentsTest.java"));
        assertThat(Editing.functions())
                .extracting(Editing.FunctionHelp::name)
                .filteredOn(name -> !callOf(name)
                        .matcher(NEED_A_GRAPH.contains(name) ? graphs : examples)
                        .find())
                .as("functions without an example")
                .isEmpty();
    }

    @TestFactory
    Stream<DynamicTest> theExampleShownWithEachFunctionIsTrue() {
        return Editing.functions().stream()
                .map(function -> DynamicTest.dynamicTest(function.name(), () -> {
                    String code = function.exampleCode();
                    assertThat(code).containsPattern(callOf(function.name()));
                    int last = code.lastIndexOf("; ") + 1;
                    function.exampleResult()
                            .ifPresentOrElse(
                                    result -> assertThat(outcome(
                                                    "function transform() {" + code.substring(0, last) + " $out[0].x = "
                                                            + shown(code.substring(last), result) + "; return ALL; }"))
                                            .as(code)
                                            .isEqualTo(result),
                                    () -> {
                                        if (!NEED_A_GRAPH.contains(function.name())) {
                                            assertThat(Compiler.compile(
                                                                    "function transform() { $out[0].id = 1; " + code
                                                                            + "; return ALL; }",
                                                                    Trial.map())
                                                            .diagnostics())
                                                    .as(code)
                                                    .noneMatch(Diagnostic::isError);
                                        }
                                    });
                }));
    }

    /** Code for the text of a value. The help shows a list in brackets, with a space after each comma. */
    private static String shown(String expression, String result) {
        boolean list = result.startsWith("[") && !expression.contains("JSON.stringify");
        return list ? "'[' + (" + expression + ").join(', ') + ']'" : "String(" + expression + ")";
    }

    /** Tells {@code sin(x)}, {@code Math.sin(x)} and {@code x.sin()} apart. Properties have no brackets. */
    private static Pattern callOf(String name) {
        String before = name.startsWith(".") ? "(?<!Math|Object|Number)" : "(?<![.\\w])";
        return Pattern.compile(before + Pattern.quote(name) + (name.contains(".") ? "\\b" : "\\("));
    }

    private static Stream<DynamicTest> tests(List<String> files, UnaryOperator<String> toProgram) throws IOException {
        return read(files).stream()
                .map(example -> DynamicTest.dynamicTest(example.code, () -> {
                    String outcome = outcome(toProgram.apply(example.code));
                    if (example.fails()) {
                        assertThat(outcome).as(example.code).startsWith("!").contains(example.expected.substring(1));
                    } else {
                        assertThat(outcome).as(example.code).isEqualTo(example.expected);
                    }
                }));
    }

    private static String outcome(String program) {
        Trial trial = new Trial();
        try {
            String value = trial.run(Compiler.compile(program, Trial.map()), Combinations.of(Trial.orders(1)))
                    .get(0)
                    .get(0);
            return trial.logged.isEmpty() ? value : value + " " + trial.logged;
        } catch (TenonException e) {
            return "!" + e.getMessage();
        }
    }

    private static List<Example> read(List<String> files) throws IOException {
        List<Example> examples = new ArrayList<>();
        for (String file : files) {
            try (InputStream in = ExamplesTest.class.getResourceAsStream(file)) {
                new String(in.readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> !line.isBlank() && !line.startsWith("#"))
                        .map(line -> line.split(" ==> ?", -1))
                        .forEach(parts -> examples.add(new Example(parts[0], parts[1])));
            }
        }
        return examples;
    }
}
