package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits that follow what a component declares, under any of its type names. */
class DeclaredEditsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"EXT_SORT", "SORT", "FAST_SORT", "ext_sort"})
    void aMergeJoinFindsItsSortUnderAnyName(String type) {
        Graph graph = sorted(type, "MERGE_JOIN");
        assertThat(KeyFix.apply(graph, "J", List.of("trim")).nodes())
                .extracting(node -> node.setting("keyCleanup"))
                .containsExactly("trim", "trim");

        Graph keyed = MergeSorts.apply(graph, "J", new KeyPairs(List.of(List.of(new KeyPairs.Pair("id", "no", true)))));
        assertThat(keyed.nodes()).extracting(node -> node.setting("sortKey")).containsExactly("$id(d)", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"HASH_JOIN", "COGROUP"})
    void aNodeThatTakesAnyOrderLeavesItsSortAlone(String type) {
        assertThat(KeyFix.apply(sorted("SORT", type), "J", List.of("trim")).nodes())
                .extracting(node -> node.setting("keyCleanup"))
                .containsExactly("", "trim");
    }

    @ParameterizedTest
    @CsvSource({
        "new_orders.csv,CSV_READER,New orders",
        "a.b.TSV.gz,CSV_READER,A.b",
        "book.xlsm,SPREADSHEET_READER,Book",
        "trips.snappy.parquet,PARQUET_READER,Trips.snappy",
        ".ndjson,JSON_READER,JSON reader"
    })
    void aFileGetsTheReaderOfItsEnding(String name, String type, String label) {
        assertThat(Readers.nodeFor(Graph.empty("g"), folder.resolve(name), folder)
                        .orElseThrow()
                        .settings())
                .containsEntry("type", type)
                .containsEntry("guiName", label)
                .containsEntry("fileURL", name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "notcsv", "photo.png", "a.gz"})
    void anotherFileGetsNone(String name) {
        assertThat(Readers.nodeFor(Graph.empty("g"), folder.resolve(name), folder))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "CSV_READER,strict,1",
        "CSV_READER,Controlled,2",
        "DATA_READER,controlled,2",
        "DATA_GENERATOR,controlled,1"
    })
    void theOutputForBadRowsIsOfferedOnlyIfTheyGoThere(String type, String policy, int outputs) {
        Graph graph = Graph.empty("g").withNode(GraphNode.of("R", type).with("dataPolicy", policy));
        assertThat(new CanvasLayout(graph).shape("R").outputs()).hasSize(outputs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DBJOIN", "SOME_UNKNOWN_TYPE"})
    void aPastedNodeFollowsItsRenamedConnectionAndMetadata(String type) {
        String xml = """
                <Graph><Global><Connection id="DB" dbURL="sqlite:%s.db"/><Metadata id="M" fileURL="/%<s.fmt"/></Global>
                <Phase><Node id="J" type="%s" dbConnection="DB" metadata="M"/></Phase></Graph>
                """;
        String copied = ClipboardXml.copy(GraphReader.read(xml.formatted("one", type)), Set.of("J"), folder);
        Graph pasted = ClipboardXml.paste(GraphReader.read(xml.formatted("two", type)), copied, folder)
                .graph();
        assertThat(pasted.node("J_2").orElseThrow().settings())
                .containsEntry("dbConnection", "DB_2")
                .containsEntry("metadata", "M_2");
    }

    @ParameterizedTest
    @CsvSource({"A,$time,$at", "B,$at,$time"})
    void aRenamedFieldFollowsTheLateRowsOfItsOwnInput(String source, String afterMaster, String afterLookup)
            throws IOException {
        Files.writeString(folder.resolve("a.csv"), "id,at\n1,5\n");
        Graph graph = GraphReader.read("""
                <Graph><Global/><Phase>
                  <Node id="A" type="CSV_READER" fileURL="a.csv"/><Node id="B" type="CSV_READER" fileURL="a.csv"/>
                  <Node id="J" type="WINDOW_JOIN" joinKey="$id" masterTime="$at" lookupTime="$at"/>
                  <Node id="M" type="SORT" sortKey="$at"/><Node id="L" type="SORT" sortKey="$at"/>
                  <Edge id="a" fromNode="A:0" toNode="J:0"/><Edge id="b" fromNode="B:0" toNode="J:1"/>
                  <Edge id="m" fromNode="J:2" toNode="M:0"/><Edge id="l" fromNode="J:3" toNode="L:0"/>
                </Phase></Graph>
                """);
        Plan plan = Plan.of(graph, Project.of(graph, null, folder, Map.of()));
        Graph renamed = FieldRename.apply(plan, new PortRef(source, 0), "at", "time");
        assertThat(renamed.node("M").orElseThrow().setting("sortKey")).isEqualTo(afterMaster);
        assertThat(renamed.node("L").orElseThrow().setting("sortKey")).isEqualTo(afterLookup);
    }

    private static Graph sorted(String sortType, String joinType) {
        return GraphReader.read("""
                <Graph><Global/><Phase>
                  <Node id="S" type="%s"/><Node id="J" type="%s"/><Edge id="e" fromNode="S:0" toNode="J:0"/>
                </Phase></Graph>
                """.formatted(sortType, joinType));
    }
}
