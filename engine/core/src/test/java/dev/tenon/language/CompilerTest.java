package dev.tenon.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Combinations;
import dev.tenon.data.Decimals;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.language.compiler.Compiler;
import dev.tenon.language.library.Library;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompilerTest {
    private static final Output INFERRED = new Output.Inferred();

    private static List<String> rows(String code, int count) {
        return Trial.rows(code, Trial.map(), count).get(0);
    }

    @Test
    void everyDeclaredFunctionIsImplemented() {
        for (Library.DeclaredFunction declaration : Library.all()) {
            assertThat(declaration.signatures())
                    .as(declaration.name())
                    .hasSize(
                            declaration.owner().isEmpty()
                                    ? 0
                                    : declaration.forms().size());
        }
    }

    @Test
    void aPlainCopySharesTheInputColumn() {
        Program program = Compiler.compile(
                "function transform() { $out[0].n = $in[0].name; $out[0].d = $in[0].id * 2; return ALL; }",
                Trial.map());
        Instance instance = program.instantiate(new Trial());
        instance.start();
        Batch input = Trial.orders(3);
        assertThat(instance.transform(Combinations.of(input), 1)[0].column(0)).isSameAs(input.column(1));
        assertThat(program.fieldsRead(0).stream()).containsExactly(0, 1);
        assertThat(program.isStateless()).isTrue();
    }

    @Test
    void aCopyAfterAnEarlyReturnHoldsOnlyForRecordsThatReachIt() {
        assertThat(rows(
                        "function transform() { if ($in[0].id == 7) return SKIP; $out[0].a = $in[0].id; if ($in[0].id == 8) return ALL; $out[0].b = $in[0].id; return ALL; }",
                        3))
                .containsExactly("8|null", "9|9");
    }

    @Test
    void aTextIsReadAnewInEachBatch() {
        Schema names = Schema.of("names", List.of(Field.of("n", FieldType.STRING)));
        Program program = Compiler.compile(
                "function transform() { $out[0].x = $n + $n; return ALL }",
                Environment.of(Contract.MAP, List.of(names), List.of(INFERRED)));
        Instance instance = program.instantiate(new Trial());
        instance.start();
        for (String name : List.of("a", "b")) {
            BatchBuilder input = new BatchBuilder(names);
            input.addValues(name);
            assertThat(Trial.lines(names, instance.transform(Combinations.of(input.take()), 1)[0]))
                    .containsExactly(name + name);
        }
    }

    @Test
    void recordsGoToThePortsThatTheResultNames() {
        String code = """
                function transform() {
                    $out[0].id = $in[0].id
                    $out[1].next = $in[0].id + 1
                    switch ($in[0].id) { case 7: return 1; case 8: return [0, 0]; case 9: return SKIP }
                    return ALL
                }""";
        assertThat(Trial.rows(code, Trial.map(INFERRED, INFERRED), 4))
                .containsExactly(List.of("8", "8", "10"), List.of("8", "11"));
    }

    @Test
    void aJoinReadsAMissingSideAsNullsAndRefusesItsUnmatchedPort() {
        Environment join = Environment.of(
                Contract.JOIN,
                List.of(Trial.ORDER, Trial.ORDER),
                List.of(INFERRED, new Output.Forbidden("unmatched records cannot be changed")));
        Combinations pairs =
                new Combinations(2, new Batch[] {Trial.orders(2), Trial.orders(2)}, new int[][] {null, {1, -1}});
        Program program = Compiler.compile(
                "function transform() { $out[0].a = $in[1].id; $out[0].b = $in[1].id + $in[0].id; return ALL }", join);
        assertThat(new Trial().run(program, pairs)).containsExactly(List.of("8|15", "null|null"), List.of());
        assertThat(Compiler.compile("function transform() { $out[1].a = 1; return ALL }", join)
                        .diagnostics()
                        .toString())
                .contains("unmatched records");
    }

    @Test
    void inCtl2CopyingAMissingSideClearsTheWholeRecord() {
        Environment join = Environment.of(
                Contract.JOIN,
                List.of(Trial.ORDER, Trial.ORDER),
                List.of(Trial.declared(Field.of("id", FieldType.INTEGER), Field.of("own", FieldType.INTEGER))));
        Combinations pairs =
                new Combinations(2, new Batch[] {Trial.orders(2), Trial.orders(2)}, new int[][] {null, {1, -1}});
        Program program =
                Compiler.compile("function integer transform() { $0.own = $0.id; $0.* = $1.*; return ALL; }", join);
        assertThat(new Trial().run(program, pairs).get(0)).containsExactly("8|7", "null|null");
    }

    @Test
    void storesRoundHalfUpAndRefuseWhatDoesNotFit() {
        Environment narrow = Trial.map(Trial.declared(Field.decimal("d", 3, 1), Field.of("i", FieldType.INTEGER)));
        assertThat(Trial.rows(
                                "function transform() { $out[0].d = $in[0].amount - 20.04; $out[0].i = 6 / 2; return ALL }",
                                narrow,
                                1)
                        .get(0))
                .containsExactly("-0.1|3");
        assertThatThrownBy(() -> Trial.rows(
                        "function transform() {\n$out[0].d = $in[0].amount * ($in[0].id - 3); return ALL }", narrow, 3))
                .hasMessage(
                        "line 2, record 2: 99.95 does not fit field \"d\", a decimal(3,1) ($in[0].id = 8, $in[0].amount = 19.99)");
        assertThatThrownBy(() -> Trial.rows("function transform() { $out[0].i = 7 / 2; return ALL }", narrow, 1))
                .hasMessageContaining("3.5 is not a whole number");
    }

    @Test
    void globalsKeepTheirValuesAndMakeCodeStateful() {
        String code =
                "let total = 0\nconst seen = []\nfunction transform() { total += $in[0].amount; seen.push(1); $out[0].t = total; $out[0].n = seen.length; return ALL }";
        assertThat(rows(code, 2)).containsExactly("19.99|1", "39.98|2");
        assertThat(Compiler.compile(code, Trial.map()).isStateless()).isFalse();
        assertThat(Compiler.compile(
                                "const r = {a: 1}; function transform() { $out[0].t = r.a; return ALL }", Trial.map())
                        .isStateless())
                .isTrue();
    }

    @Test
    void helpersAreTypedByEachCall() {
        String code = """
                function transform() {
                    const list = []
                    fill(list)
                    $out[0].x = or($in[0].blank, "-") + or($in[0].none, 2) + factorial(5) + list[0] + halve(8.0, 2)
                    return ALL
                }
                const or = (value, otherwise) => value ?? otherwise
                function factorial(n) { return n <= 1 ? 1 : n * factorial(n - 1) }
                function halve(v, n) { return n == 0 ? v : halve(v * 0.5, n - 1) }
                function fill(target) { target.push("z") }""";
        assertThat(rows(code, 1)).containsExactly("-2120z2.000");
    }

    @Test
    void aConditionMayBeABareExpression() {
        for (String code : List.of(
                "$in[0].id % 2 == 1", "//#CTL2\n$id .ne. 8 // odd", "function filter() { return $in[0].id - 8 }")) {
            Instance instance = Compiler.compile(
                            code, Environment.of(Contract.CONDITION, List.of(Trial.ORDER), List.of()))
                    .instantiate(new Trial());
            instance.start();
            assertThat(instance.select(Combinations.of(Trial.orders(3)), 1)).containsExactly(0, 2);
        }
    }

    @Test
    void ctl2HandlesFaultsAndErrorCodes() {
        String code = """
                function integer transform() { $0.a = $0.id; $0.b = 10 / ($0.id - 7); return $0.id == 9 ? -5 : ALL; }
                function integer transformOnError(string message, string trace) { $0.c = message; return ALL; }
                function string getMessage() { return "nine"; }""";
        Trial trial = new Trial();
        assertThat(trial.run(
                                Compiler.compile(code, Trial.map().withErrorActions("-5=CONTINUE")),
                                Combinations.of(Trial.orders(3)))
                        .get(0))
                .containsExactly("7|null|division by zero", "8|10|null");
        assertThat(trial.logged).containsExactly("WARN record 3 gave code -5: nine");
        assertThatThrownBy(() -> rows(code, 3)).hasMessageContaining("record 3: the code gave -5: nine");
    }

    @Test
    void ctl2CopiesByNameAndImports() {
        Resources files = new Resources() {
            @Override
            public String importedCode(String url) {
                return "import 'a.ctl';\nfunction integer twice(integer n) { return n * "
                        + (url.equals("a.ctl") ? "2" : "two") + "; }";
            }
        };
        Environment environment = Trial.map(Trial.declared(
                        Field.of("ID", FieldType.LONG),
                        Field.of("name", FieldType.INTEGER),
                        Field.of("amount", FieldType.INTEGER)))
                .withResources(files);
        String code =
                "//#CTL2\nimport 'a.ctl';\nfunction integer transform() { $0.name = twice(2); $0.* = $0.*; return OK; }";
        assertThat(Trial.rows(code, environment, 1).get(0)).containsExactly("7|4|19");
        assertThat(Compiler.compile(code.replace("a.ctl", "b.ctl"), environment)
                        .diagnostics()
                        .toString())
                .contains("line 2, column 1: line 2 of b.ctl: there is no variable");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while (true) { try { for (;;) {} } catch (e) {} }",
                "slow(99)",
                "/(.*a){30}b/.test('a'.repeat(90))"
            })
    @Timeout(20)
    void endlessCodeCanBeCancelled(String statement) {
        Program program = Compiler.compile(
                "function slow(n) { if (n > 0) { slow(n - 1); slow(n - 1) } }\nfunction transform() { " + statement
                        + "; return SKIP }",
                Trial.map());
        Trial trial = new Trial();
        trial.cancelled = true;
        assertThatThrownBy(() -> trial.run(program, Combinations.of(Trial.orders(1))))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void endlessRecursionIsAFault() {
        assertThatThrownBy(() -> rows(
                        "function f(n) { return f(n) + 1 }\nfunction transform() { $out[0].x = f(1); return ALL }", 1))
                .hasMessageContaining("too deeply");
    }

    @Test
    void codeFarPastTheSizeOfAMethodRuns() {
        String steps = IntStream.range(0, 4000)
                .mapToObj(i -> "if (i == " + i + ") { n += " + i + " * 0.5; continue }\n")
                .collect(Collectors.joining());
        String chain = IntStream.range(0, 600)
                .mapToObj(i -> "if (n == " + i + ".5) s = 'v" + i + "'; else ")
                .collect(Collectors.joining());
        String list =
                IntStream.range(0, 20_000).mapToObj(i -> "'k" + i + "'").collect(Collectors.joining(",", "[", "]"));
        assertThat(Trial.script("let n = 0, s; for (let i = 0; ; i++) { if (i > 5) break; try {" + steps
                        + "} catch (e) {} }\n" + chain + "s = 'none';\n$out[0].x = s + " + list + "[19999] + ("
                        + "1 + ".repeat(1500) + "1) + '" + "x".repeat(70_000) + "'.length;"))
                .isEqualTo("v7k19999150170000");
    }

    @Test
    void limitsAreRefusedWithAMessage() {
        assertThatThrownBy(() -> Trial.value("(".repeat(100_000) + "1"))
                .hasMessageContaining("nested more than 2000 levels");
        assertThatThrownBy(() -> Trial.value(" ".repeat(1_000_000) + "1"))
                .hasMessageContaining("longer than 1000000 characters");
    }

    @Test
    void everyFaultyStatementIsReported() {
        Program program = Compiler.compile(
                "function transform() {\n let a = nope\n $out[0].x = a\n $out[0].y = $in[0].idd\n $out[0].z = 1\n return ALL }",
                Trial.map());
        assertThat(program.diagnostics()).extracting(Diagnostic::line).containsExactly(2, 4);
        assertThat(program.output(0).orElseThrow().names()).containsExactly("z");
        assertThat(Compiler.compile("function transform() { $out[0].x = 1 }", Trial.map())
                        .diagnostics()
                        .toString())
                .contains("must return ALL");
        assertThat(Compiler.compile("public class A extends B {}", Trial.map())
                        .diagnostics()
                        .toString())
                .contains("in Java is not supported");
    }

    @Test
    void aFieldUsedAsAVariableIsShownInTheCodesSpelling() {
        String code = "function transform() { $out[0].x = amount; return ALL }";
        assertThat(Compiler.compile(code, Trial.map()).diagnostics().toString())
                .contains("there is no variable \"amount\"; did you mean $in[0].amount?");
    }

    @Test
    void shortDecimalsAgreeWithBigDecimal() {
        Schema pair = Schema.of("pair", List.of(Field.decimal("a", 18, 4), Field.decimal("b", 18, 1)));
        Random random = new Random(1);
        BatchBuilder input = new BatchBuilder(pair);
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            BigDecimal a = BigDecimal.valueOf(random.nextLong() % Decimals.powerOfTen(1 + random.nextInt(17)), 4);
            BigDecimal b = BigDecimal.valueOf(random.nextLong() % Decimals.powerOfTen(1 + random.nextInt(18)) | 1, 1);
            input.addValues(a, b);
            BigDecimal mixed = a.multiply(b).subtract(a).add(b);
            expected.add(Stream.of(
                            mixed,
                            mixed.compareTo(a) > 0,
                            a.divide(b, 3, RoundingMode.HALF_UP),
                            mixed.setScale(2, RoundingMode.HALF_UP),
                            a.divide(b, 0, RoundingMode.FLOOR)
                                    .add(a.setScale(0, RoundingMode.CEILING))
                                    .add(b.add(new BigDecimal("0.5")).setScale(0, RoundingMode.FLOOR)),
                            a.divide(b, new MathContext(34))
                                    .stripTrailingZeros()
                                    .toPlainString())
                    .map(Values::text)
                    .collect(Collectors.joining("|")));
        }
        Program program = Compiler.compile(
                """
                function transform() {
                    const a = $in[0].a, b = $in[0].b, mixed = a * b - a + b
                    $out[0].mixed = mixed; $out[0].more = mixed > a; $out[0].ratio = a / b; $out[0].cents = round(mixed, 2)
                    $out[0].whole = Math.floor(a / b) + Math.ceil(a) + Math.round(b)
                    $out[0].exact = String(a / b).replace(/(\\.\\d*?)0+$/, "$1").replace(/\\.$/, "")
                    return ALL
                }""",
                Environment.of(
                        Contract.MAP,
                        List.of(pair),
                        List.of(Trial.declared(
                                Field.anyDecimal("mixed"),
                                Field.of("more", FieldType.BOOLEAN),
                                Field.decimal("ratio", 18, 3),
                                Field.anyDecimal("cents"),
                                Field.of("whole", FieldType.LONG),
                                Field.of("exact", FieldType.STRING)))));
        assertThat(new Trial().run(program, Combinations.of(input.take())).get(0))
                .isEqualTo(expected);
    }
}
