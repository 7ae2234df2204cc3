package dev.tenon.jet;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.hazelcast.core.HazelcastJsonValue;
import dev.tenon.builtin.files.DetectedFormat;
import dev.tenon.builtin.files.ReaderReport;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.component.Losses;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.MergedReport;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.CompareTrial;
import dev.tenon.testkit.Job;
import dev.tenon.testkit.JoinTrial;
import dev.tenon.testkit.Oracle;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two members in this process, reached through a client as a real cluster is. */
class ClusterTest {
    private static ClusterMember first;
    private static ClusterMember second;

    @TempDir
    Path folder;

    static Endpoint freeEndpoint() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return new Endpoint(Endpoint.LOOPBACK, socket.getLocalPort());
        }
    }

    @BeforeAll
    static void startMembers() throws IOException {
        Endpoint one = freeEndpoint();
        Endpoint two = freeEndpoint();
        HazelcastConfigsTest.assertStaysOnLoopback(HazelcastConfigs.member(one, List.of()));
        HazelcastConfigsTest.assertStaysOnLoopback(HazelcastConfigs.member(two, List.of(one)));
        first = ClusterMember.start(one, List.of(), new RunOptions().memory(16 << 20));
        second = ClusterMember.start(two, List.of(one), new RunOptions().memory(4 << 20));
        Job.until(() -> first.clusterSize() == 2
                && first.instance().getPartitionService().isClusterSafe());
    }

    @AfterAll
    static void stopMembers() {
        second.close();
        first.close();
    }

    private Job job() {
        Job job = new Job(folder).on(new JetEngine());
        job.options().cluster(first.address().toString());
        return job;
    }

    @Test
    void aReaderRemembersOnlyARunThatSucceeds() {
        Job job = job().file("in/a.csv", "id\n1\n")
                .node("R", "CSV_READER", "fileURL", "in/*", "incrementalFile", "seen", "parallelism", "2")
                .write("R")
                .phase(1)
                .read("L", "n\nx\n")
                .write("L")
                .declare("L", Job.schema("n:integer"));
        assertThat(job.failure()).startsWith("L: ");
        assertThat(job.path("seen")).doesNotExist();
        job.file("L.csv", "n\n1\n").run();
        assertThat(job.rows("R")).containsExactly("1");
        job.file("in/a.csv", "id\n1\n2\n").file("in/b.csv", "id\n3\n").run();
        assertThat(job.rows("R")).containsExactly("2", "3");
        assertThat(job.set("WR", "fileURL", "-").failure()).contains("a cluster cannot use standard input or output");
    }

    @ParameterizedTest
    @CsvSource({"HASH_JOIN,40", "MERGE_JOIN,8", "CROSS_JOIN,12"})
    void joinsGiveDuckDbsRows(String type, int seeds) throws SQLException {
        Set<String> layouts = new HashSet<>();
        try (Oracle oracle = new Oracle()) {
            for (int seed = 0; seed < seeds; seed++) {
                Job job = job();
                JoinTrial trial = new JoinTrial(seed, type, job, oracle);
                job.set(seed % 2 == 0 ? "R1" : "J", "parallelism", "2");
                try {
                    trial.verify(job.run(), oracle, false);
                } catch (AssertionError e) {
                    throw new AssertionError("seed " + seed + ": " + e.getMessage() + job.log(), e);
                }
                layouts.addAll(job.log());
            }
        }
        assertThat(layouts)
                .contains(
                        switch (type) {
                            case "HASH_JOIN" ->
                                new String[] {
                                    "J: runs on all members, partitioned by key",
                                    "J: runs on all members, with its lookups broadcast"
                                };
                            case "CROSS_JOIN" -> new String[] {"J: runs on all members, with its lookups broadcast"};
                            default -> new String[] {"J: runs on one member, because it cannot be distributed"};
                        });
    }

    @Test
    void aComparisonIsDividedByKeyAndItsFiguresAddUp() {
        for (int seed = 0; seed < 3; seed++) {
            Job job = job();
            CompareTrial trial = new CompareTrial(seed, job);
            job.set("C", "parallelism", "2").options().explains(true);
            Object merged = MergedReport.recordOf(job.run().nodes().get("C"));
            assertThat(job.log()).contains("C: runs on all members, partitioned by key");
            trial.verify(false);
            assertThat(merged)
                    .usingRecursiveComparison()
                    .ignoringFields("differences.examples")
                    .isEqualTo(job.on(Engine.embedded()).run().nodes().get("C"));
        }
    }

    @Test
    void aFuzzyJoinGivesTheSameRowsAndReportAsInTheEmbeddedEngine() {
        Job job = job().read("M", "name\nRiversde Motors\nMeridian Cleaning\nWestbrook\n")
                .read("L", "firm\nRiverside Motors\nMeridian Cleaning North\nMeridian Cleaning South\n")
                .node("J", "FUZZY_JOIN", "joinKey", "name=firm")
                .edge("M", "J")
                .edge("L", "J:1")
                .write("J");
        job.options().explains(true);
        Object merged = MergedReport.recordOf(job.run().nodes().get("J"));
        List<String> rows = job.rows("J");
        assertThat(rows).singleElement().asString().startsWith("Riversde Motors,Riverside Motors,");
        assertThat(merged).isEqualTo(job.on(Engine.embedded()).run().nodes().get("J"));
        assertThat(job.rows("J")).isEqualTo(rows);
    }

    @Test
    void whatFollowsAPivotIsBoundOnAllMembersOnceItsFieldsAreKnown() {
        Job job = job().read(
                        "R", Job.lines("k,p,v", 30_000, n -> n % 2 + ",m" + (2 - n % 3) + ",1"), "parallelism", "2")
                .node("P", "PIVOT", "aggregateKey", "k", "pivotField", "p", "measure", "sum($v)")
                .node("F", "FORMULA", "formulas", "$all = $m0 + $m1 + $m2")
                .node("S", "SELECT", "drop", "m1")
                .node("U", "UNPIVOT", "keep", "k")
                .read("MORE", "K,note\n7,x\n")
                .node("BOTH", "UNION")
                .edge("R", "P")
                .edge("P", "F")
                .edge("F", "S")
                .edge("S", "U")
                .edge("U", "BOTH")
                .edge("MORE", "BOTH:1")
                .write("BOTH");
        job.run();
        assertThat(job.output("BOTH"))
                .isEqualTo(
                        "k,name,value,note\n0,m2,5000,\n0,m0,5000,\n0,all,15000,\n1,m2,5000,\n1,m0,5000,\n1,all,15000,\n7,,,x\n");
    }

    @Test
    void theLossesOfAllMembersAddUp() {
        Job job = job().read(
                        "R",
                        Job.lines("n,t", 30_000, n -> (n % 10 == 0 ? "bad" : n) + ","),
                        "dataPolicy",
                        "lenient",
                        "parallelism",
                        "2")
                .node("F", "FILTER", "filterExpression", "$in[0].n % 10 < 4")
                .node("M", "MAP", "transform", "function transform() { $out[0].t = 'x' + $in[0].t; return ALL; }")
                .edge("R", "F", "n:long t")
                .edge("F", "M")
                .write("M");
        RunResult result = job.run();
        assertThat(job.log()).contains("M: runs on all members");
        assertThat(result.losses())
                .isEqualTo(Map.of(
                        "R",
                        new Losses(3000, 0, Map.of()),
                        "F",
                        new Losses(0, 0, Map.of(1, 18_000L)),
                        "M",
                        new Losses(0, 9000, Map.of())));
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("became the text"));
    }

    @Test
    void theRowGroupsOfParquetAreSharedAmongTheMembers() throws SQLException {
        try (Oracle oracle = new Oracle()) {
            Job job = job().node("R", "PARQUET_READER", "fileURL", "in*.parquet", "parallelism", "2")
                    .node("W", "PARQUET_WRITER", "fileURL", "out.parquet")
                    .edge("R", "W");
            String rows = "select n, 'x' || n as t from range(10000) rows(n)";
            oracle.execute("copy (" + rows + ") to '" + job.path("in1.parquet") + "' (row_group_size 2048)");
            oracle.execute("copy (" + rows + ") to '" + job.path("in2.parquet") + "'");
            job.run();
            assertThat(job.log()).contains("R: reads in splits on all members");
            assertThat(oracle.rows("from '" + job.path("out.parquet") + "' order by n"))
                    .isEqualTo(oracle.rows(rows + " union all " + rows + " order by n"));
        }
    }

    @Test
    void aReadersReportsMergeAndListEachFileOnce() {
        Job job = job().read("R", Job.lines("n;t", 300_000, n -> n + ";x"), "parallelism", "2")
                .write("R");
        Object report = job.run().nodes().get("R");

        assertThat(job.log()).contains("R: reads in splits on all members");
        ReaderReport total = (ReaderReport) MergedReport.recordOf(report);
        assertThat(total.rows()).isEqualTo(300_000);
        assertThat(total.taken()).extracting(DetectedFormat::separator).containsExactly(";");
        JsonNode json = new ObjectMapper().valueToTree(report);
        assertThat(json.at("/rows").asLong()).isEqualTo(300_000);
        assertThat(json.at("/taken/0/headerLine").asLong()).isEqualTo(1);
        assertThat(json.at("/instances/0/rows").asLong()
                        + json.at("/instances/1/rows").asLong())
                .isEqualTo(300_000);
    }

    @Test
    void aJoinWithBroadcastLookupsAddsUpOnlyItsMasters() {
        Job job = job().read("R", Job.lines("k", 30_000, n -> String.valueOf(n % 3)), "parallelism", "2")
                .read("L", "k\n1\n7\n")
                .node("J", "HASH_JOIN", "joinKey", "k")
                .edge("R", "J:0")
                .edge("L", "J:1")
                .write("J");
        JsonNode json = new ObjectMapper().valueToTree(job.run().nodes().get("J"));

        assertThat(job.log()).contains("J: runs on all members, with its lookups broadcast");
        assertThat(json.fieldNames()).toIterable().containsExactly("matched", "unmatched", "spilledBytes", "instances");
        assertThat(json.at("/matched").asLong()).isEqualTo(10_000);
        assertThat(json.at("/unmatched").asLong()).isEqualTo(20_000);
    }

    @Test
    void aUsersReportMergesAsDeclaredAndElseByAddingUp() {
        Job job = job().read("R", Job.lines("k", 30_000, String::valueOf))
                .node("A", "LARGEST", "parallelism", "2")
                .node("B", "LARGEST", "undeclared", "true")
                .edge("R", "A", "k:long")
                .edge("A", "B")
                .write("B");
        Map<String, Object> reports = job.run().nodes();

        assertThat(job.log()).contains("A: runs on all members", "B: runs on all members");
        assertThat(MergedReport.recordOf(reports.get("A"))).isEqualTo(new Largest.Report(30_000, 29_999));
        assertThat(((Map<?, ?>) reports.get("B")).get("rows")).isEqualTo(30_000L);
    }

    @Test
    void writersOfTwoPhasesFillOneWorkbookAndAppend() throws IOException {
        Job job = job().file("log.csv", "b,a")
                .read("A", "a\nx\n")
                .node("WA", "SPREADSHEET_WRITER", "fileURL", "b.xlsx", "sheet", "A")
                .edge("A", "WA")
                .phase(1)
                .read("B", "b\ny\n")
                .node("WB", "SPREADSHEET_WRITER", "fileURL", "b.xlsx", "sheet", "B")
                .edge("B", "WB")
                .phase(2)
                .node("RA", "SPREADSHEET_READER", "fileURL", "b.xlsx", "sheet", "A")
                .node("RB", "SPREADSHEET_READER", "fileURL", "b.xlsx", "sheet", "B")
                .node("X", "CROSS_JOIN")
                .edge("RA", "X")
                .edge("RB", "X:1")
                .node("W", "CSV_WRITER", "fileURL", "log.csv", "append", "true")
                .edge("X", "W");
        job.run();
        assertThat(Files.readString(job.path("log.csv"))).isEqualTo("b,a\ny,x\n");
    }

    @Test
    void aMillionRowsAreSplitRejoinedGroupedAndSorted() {
        Job job = job().read(
                        "R",
                        Job.lines(
                                "id,g,note",
                                1_000_000,
                                i -> i + "," + i % 1000 + (i % 5000 == 0 ? ",\"two\nlines\"" : ",x")))
                .node("C", "SIMPLE_COPY")
                .node("J", "HASH_JOIN", "joinKey", "id")
                .node("G", "AGGREGATE", "aggregateKey", "g_1", "mapping", "$g:=$g_1;$n:=count()")
                .node("S", "EXT_SORT", "sortKey", "g(d)")
                .node("F", "FILTER", "filterExpression", "$in[0].n > 0")
                .edge("R", "C", "id:integer g:integer note")
                .edge("C:0", "J:0")
                .edge("C:1", "J:1")
                .edge("J", "G")
                .edge("G", "S")
                .edge("S", "F")
                .write("F");
        job.options().sampleRows(10);
        Run run = job.start();
        RunResult result = Job.await(run);
        assertThat(result.message()).isEmpty();
        assertThat(result.edges()).containsEntry("R", 1_000_000L).containsEntry("J", 1_000_000L);
        assertThat(((JoinReport) MergedReport.recordOf(result.nodes().get("J")))
                        .lookups()
                        .get(0)
                        .used())
                .isEqualTo(1_000_000);
        assertThat(job.output("F")).isEqualTo(Job.lines("g,n", 1000, i -> (999 - i) + ",1000"));
        assertThat(run.sample("J").orElseThrow().rows().size()).isEqualTo(10);
        assertThat(job.log())
                .contains(
                        "R: reads in splits on all members",
                        "G: runs on all members, partitioned by key",
                        "F: runs on one member, because its rows are sorted");
    }

    @Test
    void aBadValueInASplitNamesItsLineAndLeavesNoOutput() {
        Job job = job().read(
                        "R", Job.lines("k", 100_000, i -> i == 45_000 ? "oops" : String.valueOf(i)), "parallelism", "1")
                .write("R")
                .declare("R", Job.schema("k:integer"));
        assertThat(job.failure()).startsWith("R: ").contains("line 45002", "oops");
        assertThat(job.path("out")).isEmptyDirectory();
    }

    @Test
    void phasesPassRowsOnAndAUsersComponentRuns() {
        Job job = job().read("R", "k\n1\n2\n")
                .phase(1)
                .node("U", "TWICE", "parallelism", "1")
                .edge("R", "U")
                .write("U");
        job.run();
        assertThat(job.rows("U")).containsExactly("1", "2", "1", "2");
    }

    @Test
    void aStreamShowsLiveCountsAndCanBeStoppedOrCancelled() throws IOException {
        Job job = job().read("R", "k\n1\n", "follow", "true").write("R");
        Run stopped = job.start();
        Job.until(() -> stopped.counts().get("R") == 1);
        Files.writeString(job.path("R.csv"), "2\n", StandardOpenOption.APPEND);
        Job.until(() -> stopped.counts().get("R") == 2);
        stopped.stop();
        assertThat(Job.await(stopped).status()).isEqualTo(RunResult.Status.OK);
        assertThat(job.rows("R")).containsExactly("1", "2");
        Run cancelled = job.start();
        Job.until(() -> cancelled.counts().get("R") == 2);
        cancelled.cancel();
        assertThat(Job.await(cancelled).status()).isEqualTo(RunResult.Status.CANCELLED);
        Job.until(() -> first.instance().getJet().getJobs().stream()
                .allMatch(left -> left.getFuture().isDone()));
    }

    @Test
    void aMemberStartsNoProgramWithoutItsOwnLeave() {
        Job job = job().read("R", "k\n1\n")
                .node("P", "PROCESS_MAP", "command", "touch ran")
                .edge("R", "P")
                .write("P");
        job.options().allowsPrograms(true);
        assertThat(job.failure()).contains("--allow-programs");
        assertThat(job.path("ran")).doesNotExist();
    }

    @Test
    void mapsAreJoinedOnBothEngines() {
        first.instance().getMap("shops").put(1L, new HazelcastJsonValue("{\"shop\": \"Velo Nord\", \"vat\": 0.20}"));
        first.instance().getMap("shops").put(2L, new HashMap<>(Map.of("shop", "Kolo Servis")));
        first.instance().getReplicatedMap("cities").put(2L, "Brno");
        for (boolean embedded : List.of(true, false)) {
            Job job = embedded ? new Job(folder) : job();
            String cluster = embedded ? first.address().toString() : "";
            job.metadata("Shop", Job.schema("id:long shop vat:decimal(3,2)"))
                    .metadata("City", Job.schema("id:long city"))
                    .global(
                            "LookupTable",
                            "id",
                            "S",
                            "type",
                            "imap",
                            "mapName",
                            "shops",
                            "cluster",
                            cluster,
                            "metadata",
                            "Shop",
                            "key",
                            "id")
                    .global(
                            "LookupTable",
                            "id",
                            "C",
                            "type",
                            "replicatedMap",
                            "mapName",
                            "cities",
                            "cluster",
                            cluster,
                            "metadata",
                            "City",
                            "key",
                            "id")
                    .read("R", "k\n2\n3\n1\n")
                    .node("A", "LOOKUP_JOIN", "lookupTable", "S", "joinKey", "k")
                    .node("B", "LOOKUP_JOIN", "lookupTable", "C", "joinKey", "k", "joinType", "leftOuter")
                    .edge("R", "A")
                    .edge("A", "B")
                    .write("B", "A:1")
                    .run();
            assertThat(job.rows("B")).containsExactly("2,2,Kolo Servis,,2,Brno", "1,1,Velo Nord,0.20,,");
            assertThat(job.rows("A:1")).containsExactly("3");
        }
    }

    @Test
    void withoutAClusterARunHasAMemberOfItsOwn() {
        HazelcastConfigsTest.assertStaysOnLoopback(HazelcastConfigs.privateMember());
        Job job = new Job(folder)
                .on(Engine.named("jet").orElseThrow())
                .read("R", "k\n2\n1\n")
                .write("R");
        job.run();
        assertThat(job.rows("R")).containsExactly("2", "1");
    }

    @Test
    void bothOutputsOfASubgraphCanMeetInAJoin() {
        Job job = job().file("split.sgrf", """
        <Graph><Global><Property name="N" value="2"/></Global><Phase>
        <Node id="IN" type="SUBGRAPH_INPUT"/><Node id="OUT" type="SUBGRAPH_OUTPUT"/>
        <Node id="F" type="FILTER" filterExpression="$in[0].id % ${N} != 0"/>
        <Edge id="in" fromNode="IN:0" toNode="F:0"/>
        <Edge id="most" fromNode="F:0" toNode="OUT:0"/><Edge id="few" fromNode="F:1" toNode="OUT:1"/>
        </Phase></Graph>""");
        job.options().batchRows(16);
        job.read("R", Job.lines("id,ten", 20_000, id -> id + "," + id / 10))
                .node("S", "SUBGRAPH", "jobURL", "split.sgrf", "__N", "10")
                .node("J", "HASH_JOIN", "joinKey", "ten")
                .edge("R", "S")
                .edge("S:0", "J:0")
                .edge("S:1", "J:1")
                .write("J");
        assertThat(job.run().edges()).containsEntry("S/few", 2_000L);
        assertThat(job.rows("J")).hasSize(18_000).contains("19999,1999,19990,1999");
    }
}
