package dev.tenon.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.csv.CsvFormatter;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.Sample;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubgraphTest {
    @TempDir
    Path folder;

    private Job job;

    @BeforeEach
    void start() {
        job = new Job(folder);
    }

    /** A subgraph IN -> STEP -> OUT, in which STEP is on line 4. */
    private void step(String file, String globals, String step) {
        job.file(file, """
        <Graph><Global>%s</Global>
        <Phase number="0">
        <Node id="IN" type="SUBGRAPH_INPUT"/>
        <Node id="STEP" %s/>
        <Node id="OUT" type="SUBGRAPH_OUTPUT"/>
        <Edge id="in" fromNode="IN:0" toNode="STEP:0"/>
        <Edge id="out" fromNode="STEP:0" toNode="OUT:0"/>
        </Phase></Graph>
        """.formatted(globals, step));
    }

    private static String parameter(String name, String value) {
        return "<GraphParameter name='" + name + "' value='" + value + "'/>";
    }

    private static String append(String expression) {
        return "type='MAP' transform='function transform() { $out[0].name = $in[0].name + " + expression
                + "; return ALL; }'";
    }

    private void callOnce(String file, String... settings) {
        job.read("R", "name\nann\nbo\n")
                .node("A", "SUBGRAPH", "jobURL", file)
                .set("A", settings)
                .edge("R", "A")
                .write("A");
    }

    private void callTwice(String file, String... settingsOfFirst) {
        job.read("R", "name\nann\nbo\n")
                .node("A", "SUBGRAPH", "jobURL", file)
                .set("A", settingsOfFirst)
                .node("B", "SUBGRAPH", "jobURL", file)
                .edge("R", "A")
                .edge("A", "B")
                .write("B");
    }

    /** Runs the job, and then its export with the subgraph files gone. */
    private void assertRows(String output, String... rows) throws IOException {
        job.run();
        assertThat(job.rows(output)).containsExactly(rows);
        Graph exported = GraphReader.read(
                GraphExport.selfContained(job.plan().graph(), job.plan().project())
                        .toString());
        Files.delete(job.outputFile(output));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(each -> each.toString().matches(".*\\.(sgrf|js)"))
                    .toList()) {
                Files.delete(file);
            }
        }
        RunResult result = Job.await(Engine.embedded()
                .start(Plan.of(exported, Project.of(exported, null, folder, Map.of())), new RunOptions()));
        assertThat(result.message()).isEmpty();
        assertThat(job.rows(output)).containsExactly(rows);
    }

    @Test
    void eachUseHasItsOwnParametersAlsoInItsCodeFile() throws IOException {
        step("tag.sgrf", parameter("MARK", "?"), "type='MAP' transformURL='tag.js'");
        job.file("tag.js", "function transform() { $out[0].name = $in[0].name + \"${MARK}${ALL}\"; return ALL; }");
        job.global("Property", "name", "MARK", "value", "outer")
                .global("Property", "id", "all", "name", "ALL", "value", "-${MARK}");
        callTwice("tag.sgrf", "__MARK", "${MARK}!");
        assertThat(job.run().edges()).containsEntry("A/in", 2L).containsEntry("B/out", 2L);
        assertRows("B", "annouter!-outer?-outer", "boouter!-outer?-outer");
    }

    @Test
    void nestedSubgraphsPassParametersDown() throws IOException {
        step("tag.sgrf", parameter("MARK", "?"), append("\"${MARK}\""));
        step("twice.sgrf", parameter("MARK", "x"), "type='SUBGRAPH' jobURL='tag.sgrf' __MARK='${MARK}${MARK}'");
        callTwice("twice.sgrf", "__MARK", "y");
        assertThat(job.run().edges()).containsEntry("A/STEP/out", 2L);
        assertRows("B", "annyyxx", "boyyxx");
    }

    @Test
    void sequencesAndTablesDoNotClashWithTheCallersOrWithEachOther() throws IOException {
        step(
                "own.sgrf",
                parameter("V", "b") + "<Sequence id='S' start='1'/>"
                        + "<Metadata id='M'><Record name='Pair' fieldDelimiter=',' recordDelimiter=';'><Field name='k'/><Field name='v'/></Record></Metadata>"
                        + "<LookupTable id='T' metadata='M' key='k' data='x,${V};'/>",
                append("sequence(S).next() + lookup(T).get(\"x\").v"));
        job.global("Sequence", "id", "S", "start", "100")
                .metadata("M", Job.schema("other string"))
                .global("LookupTable", "id", "T", "metadata", "M", "key", "other");
        callTwice("own.sgrf", "__V", "a");
        assertRows("B", "ann1a1b", "bo2a2b");
    }

    @Test
    void portsKeepTheirNumbersAndAnOpenOutputIsCounted() throws IOException {
        job.file("join.sgrf", """
        <Graph><Phase number="7">
        <Node id="IN" type="SUBGRAPH_INPUT"/>
        <Node id="J" type="HASH_JOIN" joinKey="id"/>
        <Node id="OUT" type="SUBGRAPH_OUTPUT"/>
        <Edge id="m" fromNode="IN:1" toNode="J:0"/>
        <Edge id="l" fromNode="IN:0" toNode="J:1"/>
        <Edge id="hit" fromNode="J:0" toNode="OUT:1"/>
        <Edge id="miss" fromNode="J:1" toNode="OUT:0"/>
        </Phase></Graph>
        """);
        job.read("L", "id,city\n1,Oslo\n")
                .read("M", "id\n1\n2\n3\n")
                .node("A", "SUBGRAPH", "jobURL", "join.sgrf")
                .edge("L", "A:0")
                .edge("M", "A:1")
                .write("A:1");
        assertThat(job.run().losses().get("A").unconnected()).containsEntry(0, 2L);
        assertRows("A:1", "1,1,Oslo");
    }

    @Test
    void aConnectionIsTheSubgraphsOwnOrElseTheCallers() throws IOException {
        String query =
                "<Phase><Node id='Q' type='DB_READER' dbConnection='DB' sqlQuery='select name from t'/><Node id='OUT' type='SUBGRAPH_OUTPUT'/><Edge id='q' fromNode='Q:0' toNode='OUT:0'/></Phase></Graph>";
        job.file("inherits.sgrf", "<Graph>" + query)
                .file(
                        "own.sgrf",
                        "<Graph><Global>" + parameter("F", "b.db")
                                + "<Connection id='DB' dbURL='jdbc:sqlite:${F}'/></Global>" + query);
        job.global("Connection", "id", "DB", "dbURL", "jdbc:sqlite:a.db")
                .node(
                        "MAKE_A",
                        "DB_EXECUTE",
                        "dbConnection",
                        "DB",
                        "sqlQuery",
                        "drop table if exists t; create table t(name text); insert into t values ('a')")
                .phase(1)
                .node(
                        "MAKE_B",
                        "DB_EXECUTE",
                        "dbConnection",
                        "jdbc:sqlite:b.db",
                        "sqlQuery",
                        "drop table if exists t; create table t(name text); insert into t values ('b')")
                .phase(2)
                .node("A", "SUBGRAPH", "jobURL", "inherits.sgrf")
                .node("B", "SUBGRAPH", "jobURL", "own.sgrf")
                .write("A", "B")
                .run();
        assertThat(job.rows("A")).containsExactly("a");

        assertRows("B", "b");
    }

    @Test
    void aProblemNamesThePathTheFileAndItsLine() {
        step("bad.sgrf", "", append("$in[0].nmae"));
        callOnce("bad.sgrf");
        assertThat(job.problems()).singleElement().asString().contains("A/STEP: bad.sgrf:4: transform", "nmae");
    }

    @Test
    void aMisspeltArgumentIsAnError() {
        step("tag.sgrf", parameter("MARK", "?"), append("\"${MARK}\""));
        callOnce("tag.sgrf", "__MRAK", "!");
        assertThat(job.plan().isRunnable()).isFalse();
        assertThat(job.problems()).singleElement().asString().contains("__MRAK: tag.sgrf has no parameter MRAK");
    }

    @Test
    void aValueOfTheUserThatASubgraphHidesIsAWarning() {
        step("tag.sgrf", parameter("MARK", "?"), append("\"${MARK}${FREE}\""));
        callOnce("tag.sgrf");
        Graph graph = job.plan().graph();
        Plan plan = Plan.of(graph, Project.of(graph, null, folder, Map.of("MARK", "!", "FREE", "1")), Set.of("FREE"));
        assertThat(plan.problems()).singleElement().asString().contains("warning", "tag.sgrf keeps its own value");
    }

    @Test
    void aDisabledCallPassesRowsWithoutReadingItsFile() {
        callOnce("missing.sgrf", "enabled", "disabled");
        assertThat(job.problems()).isEmpty();
        job.run();
        assertThat(job.rows("A")).containsExactly("ann", "bo");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        type='SUBGRAPH' jobURL='s.sgrf'    | a subgraph cannot call itself: s.sgrf -> s.sgrf
        type='SUBGRAPH' jobURL='gone.sgrf' | gone.sgrf: no such file
        type='SUBGRAPH' jobURL='.'         | is not a file
        type='SUBGRAPH_INPUT'              | only one SUBGRAPH_INPUT
        type='MAP' enabled='discard'       | is not connected
        type='MAP' <                       | s.sgrf:4:
        type='SIMPLE_COPY'/></Phase><Phase number='1'><Node id='X' type='TRASH' | must be in one phase
        """)
    void refuses(String node, String message) {
        step("s.sgrf", "", node);
        callOnce("s.sgrf");
        assertThat(job.plan().isRunnable()).isFalse();
        assertThat(job.problems()).anySatisfy(problem -> assertThat(problem).contains(message));
    }

    @Test
    void edgesMustFitThePorts() {
        step("s.sgrf", "", "type='SIMPLE_COPY'");
        job.read("R", "a\n1\n")
                .node("A", "SUBGRAPH", "jobURL", "s.sgrf")
                .edge("R", "A:1")
                .write("A:1");
        assertThat(String.join("\n", job.problems()))
                .contains(
                        "input 0 (STEP) is not connected",
                        "input 1, which s.sgrf does not have",
                        "output 1, which s.sgrf does not have");
    }

    @Test
    void aGapInThePortsGivesAFewProblems() {
        job.file(
                "s.sgrf",
                "<Graph><Phase><Node id='IN' type='SUBGRAPH_INPUT'/><Node id='OUT' type='SUBGRAPH_OUTPUT'/><Edge id='e' fromNode='IN:9999' toNode='OUT:9999'/></Phase></Graph>");
        callOnce("s.sgrf");
        assertThat(job.problems())
                .hasSizeLessThan(6)
                .anySatisfy(problem -> assertThat(problem).contains("A/IN: s.sgrf:1: output 1 is not connected"));
    }

    @Test
    void theFieldsThatAPivotFindsReachTheCaller() throws IOException {
        step("wide.sgrf", "", "type='PIVOT' aggregateKey='$k' pivotField='$c' measure='sum($v)'");
        job.read("R", "k,c,v\na,x,1\na,y,2\na,x,3\n")
                .node("A", "SUBGRAPH", "jobURL", "wide.sgrf")
                .edge("R", "A")
                .write("A");
        assertRows("A", "a,4,2");
    }

    @Test
    void aFailureInARunHasBothPlaces() {
        step("s.sgrf", "", append("str2integer($in[0].name)"));
        callOnce("s.sgrf");
        assertThat(job.failure()).startsWith("A/STEP: ");
        assertThat(job.plan().placeOf("A/STEP", "job.grf")).matches("job.grf:\\d+: s.sgrf:4");
    }

    @Test
    void depthIsLimited() {
        IntStream.range(0, 20)
                .forEach(level -> step(level + ".sgrf", "", "type='SUBGRAPH' jobURL='" + (level + 1) + ".sgrf'"));
        callOnce("0.sgrf");
        assertThat(job.problems()).singleElement().asString().contains("deeper than the limit of 16");
    }

    @Test
    void aTrillionNodesAreRefusedWithoutBeingMade() {
        for (int level = 0; level < 12; level++) {
            String call = "<Node id='N%d' type='SUBGRAPH' jobURL='" + (level + 1) + ".sgrf'/>";
            job.file(
                    level + ".sgrf",
                    IntStream.range(0, 10)
                            .mapToObj(call::formatted)
                            .collect(Collectors.joining("", "<Graph><Phase>", "</Phase></Graph>")));
        }
        job.file("12.sgrf", "<Graph/>").node("A", "SUBGRAPH", "jobURL", "0.sgrf");
        assertThat(job.problems()).singleElement().asString().contains("more than the limit of 10000 nodes");
    }

    @Test
    void secretsOfASubgraphAreMaskedAndNotExported() {
        step(
                "s.sgrf",
                "<GraphParameter name='KEY' value='own-word' secure='true'/>" + parameter("PASSWORD", ""),
                append("\"${KEY}${PASSWORD}\""));
        callOnce("s.sgrf", "__PASSWORD", "given-word");
        Plan plan = job.plan();
        assertThat(plan.secrets().mask("own-word given-word")).isEqualTo("**** ****");
        assertThat(GraphExport.selfContained(plan.graph(), plan.project()).toString())
                .contains("${A_KEY}")
                .doesNotContain("-word");
    }

    @Test
    void insideItsCallerASubgraphKeepsItsIdsAndGetsTheCallersRows() {
        step("tag.sgrf", parameter("MARK", "?"), append("\"${MARK}\""));
        callTwice("tag.sgrf", "__MARK", "!");
        Plan caller = job.plan();
        Graph inner = GraphReader.read(job.path("tag.sgrf"));
        Plan plan = Plan.of(
                inner,
                caller.project().inside(caller.graph(), caller.graph().node("B").orElseThrow(), inner));
        Sample sample = Preview.exact(plan, new PortRef("STEP", 0), 5, new RunOptions())
                .result()
                .join()
                .sample()
                .orElseThrow();
        assertThat(UTF_8.decode(new CsvFormatter(sample.schema(), ",").format(sample.rows()))
                        .toString())
                .isEqualTo("ann!?\nbo!?\n");
    }

    @Test
    void aloneASubgraphPassesTheCheckButDoesNotRun() {
        step("s.sgrf", "", append("1"));
        Plan plan = Plan.load(job.path("s.sgrf"), Map.of());
        assertThat(plan.problems()).isEmpty();
        assertThat(Job.await(Engine.embedded().start(plan, new RunOptions())).message())
                .contains("run a graph that calls this one");
    }

    @Test
    void aParameterFileYieldsOnlyToOverridesAndKeepsItsSecrets() {
        job.file(
                "prod.prm",
                "<GraphParameters>" + parameter("A", "file")
                        + "<GraphParameter name='B' value='file' secure='true'/></GraphParameters>");
        Graph graph =
                job.global("Property", "name", "B", "value", "graph").plan().graph();
        Project project = Project.of(graph, folder, Map.of("A", "user"), List.of(job.path("prod.prm")), Map.of());
        assertThat(project.expand("${A} ${B}")).isEqualTo("user file");
        assertThat(project.isSecure("B")).isTrue();
        assertThat(Project.of(graph, folder, Map.of(), List.of(job.path("gone.prm")), Map.of())
                        .faults())
                .singleElement()
                .asString()
                .contains("no such file");
    }
}
