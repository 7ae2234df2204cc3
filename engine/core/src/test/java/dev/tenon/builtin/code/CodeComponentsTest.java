package dev.tenon.builtin.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CodeComponentsTest {
    private static final String ROWS = "a,1 b,2 a,3 a,4 b,5";
    private static final String SORTED = "a,1 a,3 a,4 b,2 b,5 c,6 c,7";

    @TempDir
    Path folder;

    private TestGraph graph(String rows, String type, String... settings) {
        return new TestGraph(folder)
                .node("N", type, settings)
                .input("N:0", rows, "k string", "n integer")
                .output("N:0", "out", "");
    }

    @Test
    void mapKeepsOrderAndNamesTheRecordThatFails() {
        String code = "function transform() {\n$out[0].v = 12 / ($in[0].n - %d); return ALL }";
        assertThat(graph(ROWS, "REFORMAT", "transform", code.formatted(0)).run().rows("out"))
                .isEqualTo("12 6 4 3 2.4");
        assertThatThrownBy(
                        () -> graph(ROWS, "MAP", "transform", code.formatted(5)).run())
                .hasMessageContaining("line 2, record 5: division by zero ($in[0].n = 5)");
    }

    @Test
    void mapReadsItsCodeAndImportsFromFiles() {
        TestGraph graph = graph(ROWS, "MAP", "transformURL", "main.ctl")
                .file(
                        "main.ctl",
                        "//#CTL2\nimport \"more.ctl\";\nfunction integer transform() { $0.v = twice($0.n); return OK; }"
                                .getBytes(UTF_8))
                .file("more.ctl", "function integer twice(integer n) { return 2 * n; }".getBytes(UTF_8));
        assertThat(graph.run().rows("out")).isEqualTo("2 4 6 8 10");
    }

    @Test
    void theDefaultSpellingImportsEachFileOnce() {
        TestGraph graph = graph(
                        ROWS,
                        "MAP",
                        "transform",
                        "import \"a.js\"\nimport 'b.js';\nfunction transform() { $out[0].v = scaled($in[0].n); return OK; }")
                .file("a.js", "import \"b.js\";\nconst scaled = n => n * FACTOR;".getBytes(UTF_8))
                .file("b.js", "import \"a.js\";\nconst FACTOR = 3;".getBytes(UTF_8));
        assertThat(graph.run().rows("out")).isEqualTo("3 6 9 12 15");
    }

    @Test
    void aStateKeyGivesEachKeyItsOwnGlobals() {
        assertThat(graph(
                                ROWS,
                                "MAP",
                                "stateKey",
                                "k",
                                "transform",
                                "let seen = []; function transform() { seen.push($in[0].n); $out[0].k = $in[0].k; $out[0].v = seen.join('+'); return ALL }")
                        .run()
                        .rows("out"))
                .isEqualTo("a,1 b,2 a,1+3 a,1+3+4 b,2+5");
        assertThat(graph(
                                ROWS,
                                "NORMALIZER",
                                "stateKey",
                                "k",
                                "normalize",
                                "let n = 0; function count() { return n++ } function transform(i) { $out[0].v = $in[0].k + i; return ALL }")
                        .run()
                        .rows("out"))
                .isEqualTo("a0 a0 a1 b0");
    }

    @Test
    void stateIsForgottenAfterItsTimeToLive() {
        TestGraph graph = new TestGraph(folder)
                .node(
                        "N",
                        "FILTER",
                        "stateKey",
                        "k",
                        "stateTtl",
                        "2d",
                        "stateTime",
                        "t",
                        "filterExpression",
                        "let n = 0\nn++ == 0")
                .input("N:0", "a,2025-01-01 a,2025-01-03 b,2025-01-04 a,2025-01-06 b,2025-01-06", "k string", "t date")
                .output("N:0", "out", "")
                .output("N:1", "rest", "")
                .run();
        assertThat(graph.rows("out")).isEqualTo("a,2025-01-01 b,2025-01-04 a,2025-01-06");
        assertThat(graph.rows("rest")).isEqualTo("a,2025-01-03 b,2025-01-06");
    }

    @Test
    void filterSplitsRows() {
        TestGraph graph = graph(ROWS, "EXT_FILTER", "filterExpression", "//#CTL2\n$k == 'a' and $n > 1")
                .output("N:1", "rest", "")
                .run();
        assertThat(graph.rows("out")).isEqualTo("a,3 a,4");
        assertThat(graph.rows("rest")).isEqualTo("a,1 b,2 b,5");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "guiName # in turn # a,1 a,3 b,5",
                "partitionSource # function integer getOutputPort() { return $0.n > 2 ? 1 : 0; } function void init(integer ports) {} # a,1 b,2"
            })
    void partitionSendsEachRowOneWay(String setting, String value, String first) {
        TestGraph graph = graph(ROWS, "PARTITION", setting, value)
                .output("N:1", "rest", "")
                .run();
        assertThat(graph.rows("out")).isEqualTo(first);
        assertThat((graph.rows("out") + " " + graph.rows("rest")).split(" "))
                .containsExactlyInAnyOrder(ROWS.split(" "));
    }

    @Test
    void partitionKeepsKeysTogetherAndRefusesARowOutsideItsRanges() {
        assertThat(graph(ROWS, "PARTITION", "partitionKey", "k")
                        .output("N:1", "rest", "")
                        .run()
                        .rows("out"))
                .isIn("", "a,1 a,3 a,4", "b,2 b,5", ROWS);
        assertThatThrownBy(() -> graph(ROWS, "PARTITION", "partitionKey", "n", "ranges", "<1,3);<3,5)")
                        .output("N:1", "rest", "")
                        .run())
                .hasMessageContaining("record 5 has the key 5, which is in none of the ranges");
    }

    @Test
    void denormalizerEndsGroupsAcrossBatchesAndChecksOrder() {
        String code =
                "let s = 0; function append() { s += $in[0].n } function transform() { $out[0].k = $in[0].k; $out[0].s = s; return ALL } function clean() { s = 0 }";
        assertThat(graph(SORTED, "DENORMALIZER", "key", "k", "denormalize", code)
                        .run()
                        .rows("out"))
                .isEqualTo("a,8 b,7 c,13");
        assertThat(graph(ROWS, "DENORMALIZER", "key", "k", "order", "Ignore", "denormalize", code)
                        .run()
                        .rows("out"))
                .isEqualTo("a,1 b,2 a,7 b,5");
        assertThat(graph(ROWS, "DENORMALIZER", "groupSize", "2", "incompleteGroupAllowed", "true", "denormalize", code)
                        .run()
                        .rows("out"))
                .isEqualTo("b,3 a,7 b,5");
        assertThatThrownBy(() -> graph(ROWS, "DENORMALIZER", "key", "k", "denormalize", code)
                        .run())
                .hasMessageContaining("not sorted: record 3 has the key \"a\", after \"b\"");
    }

    @Test
    void rollupGivesTheSameGroupsSortedOrNot() {
        String code = "function updateGroup(g) { g.sum = (g.sum ?? 0) + $in[0].n }\n"
                + "function transform(i, g) { $out[0].k = $in[0].k; $out[0].v = i == 0 ? g.sum : $in[0].n; return i < 2 ? ALL : SKIP }";
        for (boolean sorted : List.of(true, false)) {
            TestGraph graph = graph(
                    sorted ? SORTED : "a,1 b,2 c,6 a,3 b,5 c,7 a,4",
                    "ROLLUP",
                    "groupKeyFields",
                    "k",
                    "inputSorted",
                    "" + sorted,
                    "groupAccumulatorMetadataId",
                    "G",
                    "transform",
                    code);
            assertThat(graph.metadata("G", "", "sum long").run().rows("out")).isEqualTo("a,8 a,4 b,7 b,5 c,13 c,7");
        }
    }

    @Test
    void theGeneratorStopsWhenItsCodeSaysSoAndASequenceGoesOnInTheNextRun() {
        TestGraph graph = new TestGraph(folder)
                .global("<Sequence id='S0' name='Ids' start='10' step='5' fileURL='seq/ids.seq'/>")
                .node(
                        "N",
                        "DATA_GENERATOR",
                        "recordsNumber",
                        "-1",
                        "generate",
                        "function generate(i) { if (i == 3) return STOP; $out[0].id = sequence('Ids').next(); return ALL }")
                .output("N:0", "out", "");
        assertThat(graph.run().rows("out")).isEqualTo("10 15 20");
        assertThat(graph.run().rows("out")).isEqualTo("25 30 35");
    }

    @Test
    void theDictionaryCarriesAValueToALaterPhase() {
        TestGraph graph = graph(
                        ROWS,
                        "MAP",
                        "transform",
                        "function integer transform() { dictionary.total += $n; $n = $n; return ALL; }")
                .global("<Dictionary><Entry name='total' type='long' dictval.value='100'/></Dictionary>")
                .nextPhase()
                .node(
                        "G",
                        "DATA_GENERATOR",
                        "generate",
                        "function generate() { $out[0].total = dictionary.total; return ALL }")
                .output("G:0", "total", "");
        assertThat(graph.run().rows("total")).isEqualTo("115");
    }

    @Test
    void lookupTablesServeJoinsAndCode() {
        TestGraph graph = new TestGraph(folder)
                .metadata("T", "type='delimited' fieldDelimiter='=' recordDelimiter='/'", "key string", "v long")
                .global(
                        "<LookupTable id='L' name='Table' type='simpleLookup' metadata='T' key='key' keyDuplicates='true' data='a=1/c=3'/>")
                .node("PUT", "LOOKUP_TABLE_READER_WRITER", "lookupTable", "L")
                .input("PUT:0", "a,2", "key string", "v long")
                .nextPhase()
                .node("ALL", "LOOKUP_TABLE_READER_WRITER", "lookupTable", "L")
                .output("ALL:0", "table", "")
                .node("J", "LOOKUP_JOIN", "lookupTable", "L", "joinKey", "k")
                .input("J:0", "c b a", "k string")
                .output("J:0", "joined", "")
                .output("J:1", "unmatched", "")
                .node(
                        "M",
                        "MAP",
                        "transform",
                        "function integer transform() { T r = lookup(Table).get($k); $n = lookup(Table).count($k); while (r != null) { $last = r.v; r = lookup(Table).next(); } return ALL; }")
                .input("M:0", "a b", "k string")
                .output("M:0", "coded", "")
                .run();
        assertThat(graph.rows("table")).isEqualTo("a,1 a,2 c,3");
        assertThat(graph.rows("joined")).isEqualTo("c,c,3 a,a,1 a,a,2");
        assertThat(graph.rows("unmatched")).isEqualTo("b");
        assertThat(graph.rows("coded")).isEqualTo("2,2 0,");
    }

    private TestGraph rollupWithoutAccumulator(String declared, String use) {
        return graph(SORTED, "ROLLUP", "groupKeyFields", "k", "transform", """
        //#CTL2
        integer sum;
        function void initGroup(%1$s g) { sum = 0; }
        function boolean updateGroup(%1$s g) { sum += $in.0.n; %2$s return false; }
        function boolean updateGroupOnError(string message, string trace, %1$s g) { return false; }
        function boolean finishGroup(%1$s g) { return true; }
        function integer transform(integer i, %1$s g) { $out.0.sum = sum; return i == 0 ? ALL : SKIP; }
        """.formatted(declared, use))
                .metadata("Other", "type='delimited'", "n integer");
    }

    @ParameterizedTest
    @ValueSource(strings = {"VoidMetadata", "Other", "in0"})
    void aRollupWithoutAccumulatorTakesAnUnusedParameterOfAnyRecordType(String declared) {
        assertThat(rollupWithoutAccumulator(declared, "").run().rows("out")).isEqualTo("8 7 13");
    }

    @ParameterizedTest
    @CsvSource({
        "Other,g.n = 1;,set groupAccumulatorMetadataId",
        "Other,sum += g.n;,set groupAccumulatorMetadataId",
        "Other,printErr(g);,set groupAccumulatorMetadataId",
        "string,'',parameter g needs a string"
    })
    void aRollupWithoutAccumulatorRefusesCodeThatNeedsOne(String declared, String use, String message) {
        assertThatThrownBy(() -> rollupWithoutAccumulator(declared, use).run()).hasMessageContaining(message);
    }

    @Test
    void pathsAndParametersComeFromTheProject() {
        TestGraph graph = graph("a,1", "MAP", "transform", """
        function transform() {
            $out[0].path = toAbsolutePath("data/../a.txt");
            $out[0].url = toProjectUrl("a.txt");
            $out[0].text = resolveParams("to $" + "{CITY}");
            return ALL;
        }""").global("<Property id='p' name='CITY' value='Oslo'/>");
        String[] values = graph.run().rows("out").split(",", -1);
        assertThat(Path.of(values[0])).isEqualTo(folder.resolve("a.txt"));
        assertThat(Path.of(URI.create(values[1]))).isEqualTo(folder.resolve("a.txt"));
        assertThat(values[2]).isEqualTo("to Oslo");
    }

    @Test
    void aSequenceAndALookupTableTakeTheirSettingsFromLinkedFiles() {
        TestGraph graph = graph("a,1 c,2 b,3", "MAP", "transform", """
        function transform() {
            $out[0].id = sequence("Ids").next();
            const found = lookup("Cities").get($in[0].k);
                    $out[0].city = found == null ? null : found.city;
            return ALL;
        }""")
                .metadata(
                        "City",
                        "type='delimited' fieldDelimiter=';' recordDelimiter='\\n' skipSourceRows='1'",
                        "k string",
                        "city string")
                .global(
                        "<Sequence id='S' seqConfig='ids.cfg' step='5'/><LookupTable id='L' lookupConfig='cities.cfg'/>")
                .file("ids.cfg", "name=Ids\nstart=100\nstep=1\n".getBytes(UTF_8))
                .file(
                        "cities.cfg",
                        "name=Cities\ntype=simpleLookup\nmetadata=City\nkey=k\nfileURL=cities.txt\n".getBytes(UTF_8))
                .file("cities.txt", "city;k\nOslo;a\nBrno;b\n".getBytes(UTF_8));
        assertThat(graph.run().rows("out")).isEqualTo("100,Oslo 105, 110,Brno");
    }

    @Test
    void aFieldThatIsNotNullableGetsItsDefault() {
        TestGraph graph = new TestGraph(folder)
                .node("N", "MAP", "transform", "function transform() { $out[0].n = $in[0].n; return ALL; }")
                .input("N:0", "a,1 b,", "k string", "n integer")
                .metadata(
                        "Filled",
                        "type='delimited'",
                        "n integer nullable='false' default='-1'",
                        "price decimal nullable='false' default='2.5'",
                        "day date nullable='false' format='yyyy-MM-dd' default='2025-03-04'",
                        "paid boolean nullable='false' default='true'",
                        "big long nullable='false'")
                .output("N:0", "out", "Filled");
        assertThat(graph.run().rows("out")).isEqualTo("1,2.50,2025-03-04,true,0 -1,2.50,2025-03-04,true,0");
    }
}
