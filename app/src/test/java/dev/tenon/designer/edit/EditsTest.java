package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.component.Attribute;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.ColumnBuilder;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumnBuilder;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.designer.chores.KeySuggestion;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EditsTest {
    private static final Graph CHAIN = GraphReader.read("""
            <Graph><Global/><Phase>
              <Node id="A" type="CSV_READER" fileURL="data/a.csv"/>
              <Node id="B" type="EXT_SORT" sortKey="id(d);idle(a)"/>
              <Node id="C" type="CSV_WRITER" fileURL="${OUT}/c.csv"/>
              <Node id="D" type="TRASH"/>
              <Edge id="ab" fromNode="A:0" toNode="B:0"/>
              <Edge id="bc" fromNode="B:0" toNode="C:0"/>
            </Phase></Graph>
            """);

    @Test
    void autoLayoutPutsEachNodeRightOfItsSourceAndCoversNone() {
        Map<String, Box> boxes = AutoLayout.of(new CanvasLayout(CHAIN));
        assertThat(boxes.get("A").right()).isLessThan(boxes.get("B").x());
        assertThat(boxes.get("B").right()).isLessThan(boxes.get("C").x());
        assertThat(boxes.values()).filteredOn(boxes.get("D")::overlaps).hasSize(1);
    }

    @Test
    void aSplicedNodeCoversNoOther() {
        Graph graph = GraphReader.read("""
                <Graph><Global/><Phase>
                  <Node id="A" type="CSV_READER" guiX="0" guiY="0"/><Node id="B" type="TRASH" guiX="800" guiY="0"/>
                  <Node id="OTHER" type="TRASH" guiX="400" guiY="0"/><Node id="NEW" type="EXT_SORT" guiX="400" guiY="0"/>
                  <Edge id="ab" fromNode="A:0" toNode="B:0"/>
                </Phase></Graph>
                """);
        Map<String, Box> boxes = new CanvasLayout(Edges.splice(graph, "ab", "NEW")).boxes();
        assertThat(boxes.values()).filteredOn(boxes.get("NEW")::overlaps).hasSize(1);
    }

    @Test
    void aPortIsLabelledWithTheNumberThatCodeGivesIt() {
        CanvasLayout layout = new CanvasLayout(GraphReader.read("""
                <Graph><Global/><Phase>
                  <Node id="G" type="COGROUP"/><Node id="P" type="PARTITION"/><Node id="J" type="HASH_JOIN"/>
                </Phase></Graph>
                """));
        assertThat(layout.shape("G").inputs()).extracting(NodeShape.Slot::label).startsWith("in 0");
        assertThat(layout.shape("P").outputs())
                .extracting(NodeShape.Slot::label)
                .startsWith("part 0");
        assertThat(layout.shape("J").inputs()).extracting(NodeShape.Slot::label).startsWith("master", "lookup 1");
    }

    @Test
    void inferredFieldsAreKeptWhileALookupTableUsesThem() {
        PortRef output = new PortRef("A", 0);
        Graph graph = SavedFields.infer(CHAIN, output, Schema.of("a", List.of(Field.of("id", FieldType.INTEGER))));
        Graph used = Globals.with(Globals.addLookupTable(graph), Globals.LOOKUP_TABLE, "TABLE", "metadata", "a_fields");
        assertThat(SavedFields.detach(graph, output).globals("Metadata")).isEmpty();
        assertThat(SavedFields.detach(used, output).globals("Metadata")).hasSize(1);
    }

    @Test
    void aSecondEdgeFromOneOutputGoesThroughACopy() {
        Graph graph = Edges.connect(CHAIN, new PortRef("B", 0), new PortRef("D", 0));
        assertThat(graph.faults()).isEmpty();
        assertThat(graph.edgesOutOf("COPY"))
                .extracting(edge -> edge.to().node())
                .containsExactly("C", "D");
        Map<String, Box> boxes = new CanvasLayout(graph).boxes();
        Box copy = boxes.get("COPY");
        assertThat(copy.y()).isEqualTo(boxes.get("B").y());
        assertThat(copy.x()).isGreaterThan(boxes.get("B").right());
        assertThat(copy.right())
                .isLessThan(boxes.get("C").x())
                .isLessThan(boxes.get("D").x());
        assertThat(boxes.get("B").height()).isEqualTo(NodeShape.HEADER);
    }

    @Test
    void aLoopIsRefused() {
        Graph open = CHAIN.withoutEdges(List.of("ab", "bc")).withNode(GraphNode.of("E", "EXT_SORT"));
        Graph graph = Edges.connect(open, new PortRef("B", 0), new PortRef("E", 0));
        assertThat(Edges.refusal(graph, new PortRef("E", 0), new PortRef("B", 0)))
                .contains("That would make a loop: B already feeds E");
    }

    @Test
    void pastedNodesGetNewIdsAndKeepTheirEdgesAndFiles(@TempDir Path folder) {
        ClipboardXml.Pasted pasted =
                ClipboardXml.paste(CHAIN, ClipboardXml.copy(CHAIN, Set.of("A", "B"), folder.resolve("other")), folder);
        assertThat(pasted.graph().node("A_2").orElseThrow().setting("fileURL")).isEqualTo("other/data/a.csv");
        assertThat(pasted.ids()).containsExactlyInAnyOrder("A_2", "B_2");
        assertThat(pasted.graph().edgesInto("B_2")).extracting(GraphEdge::from).containsExactly(new PortRef("A_2", 0));
        assertThat(pasted.graph().edgesOutOf("B_2")).isEmpty();
    }

    @Test
    void savingElsewhereKeepsWhatEachPathMeans(@TempDir Path folder) {
        Graph moved = FilePaths.rebased(CHAIN, folder, folder.resolve("jobs"));
        assertThat(moved.node("A").orElseThrow().setting("fileURL")).isEqualTo("../data/a.csv");
        assertThat(moved.node("C").orElseThrow().setting("fileURL")).isEqualTo("${OUT}/c.csv");
        Graph piped = CHAIN.mapNodes(node -> new GraphNode(node.element().with("fileURL", "-"), node.phase()));
        assertThat(FilePaths.rebased(piped, folder, folder.resolve("jobs"))
                        .node("A")
                        .orElseThrow()
                        .setting("fileURL"))
                .isEqualTo("-");
    }

    @Test
    void aRenameStartsWhereTheFieldIsMadeAndSparesLongerNames(@TempDir Path folder) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("data")).resolve("a.csv"), "id,idle\n1,2\n");
        Plan plan = Plan.of(CHAIN, Project.of(CHAIN, null, folder, Map.of("OUT", "out")));
        Graph renamed = FieldRename.apply(plan, new PortRef("B", 0), "id", "key");
        assertThat(renamed.node("B").orElseThrow().setting("sortKey")).isEqualTo("$key(d);idle(a)");
        assertThat(renamed.toString()).contains("<Field name=\"key\" type=\"integer\" label=\"id\"/>");
        assertThatThrownBy(() -> FieldRename.apply(plan, new PortRef("B", 0), "id", "idle"))
                .hasMessage("A already has a field \"idle\".");
    }

    @Test
    void aRenameReachesALookupsOrderAndTheChangedRowsOfAComparison(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.csv"), "id,due\n1,2\n");
        Files.writeString(folder.resolve("b.csv"), "id,paid\n1,2\n");
        Graph graph = GraphReader.read("""
                <Graph><Phase><Node id="A" type="CSV_READER" fileURL="a.csv"/><Node id="B" type="CSV_READER" fileURL="b.csv"/>
                <Node id="M" type="CSV_READER" fileURL="a.csv"/><Node id="C" type="COMPARE" joinKey="id" fields="due=paid"/>
                <Node id="J" type="HASH_JOIN" joinKey="id" lookupOrder1="paid(d)"/><Node id="T" type="TRASH"/>
                <Edge id="a" fromNode="A:0" toNode="C:0"/><Edge id="b" fromNode="B:0" toNode="C:1"/>
                <Edge id="m" fromNode="M:0" toNode="J:0"/><Edge id="c" fromNode="C:1" toNode="J:1"/>
                <Edge id="j" fromNode="J:0" toNode="T:0"/></Phase></Graph>""");
        Graph renamed = FieldRename.apply(
                Plan.of(graph, Project.of(graph, null, folder, Map.of())), new PortRef("B", 0), "paid", "sum");
        assertThat(renamed.node("C").orElseThrow().setting("fields")).isEqualTo("$due=$sum");
        assertThat(renamed.node("J").orElseThrow().setting("lookupOrder1")).isEqualTo("$sum(d)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HASH_KEY  | kind;$a=b#$"x y"=z     | $kind=$kind;$a=$b#$"x y"=$z
            MERGE_KEY | $n(a);$c(d)#$p;$t;     | $n(a);$c(d)#$p(a);$t(d)
            MERGE_KEY | n=p#n=q                | $n(a)#$p(a)#$q(a)
            """)
    void keysSurviveThePickers(Attribute.Kind kind, String written, String shown) {
        Attribute key = Attribute.of("joinKey", "", kind, "");
        assertThat(KeyPairs.parse(written, key).orElseThrow().text(key)).isEqualTo(shown);
    }

    @Test
    void aForeignKeyIsSuggestedRatherThanTwoOwnIds() {
        Sample orders = wholeNumbers("orders", List.of("id", "customer_id"), row -> new int[] {row, row % 5 + 1});
        Sample customers = wholeNumbers("customers", List.of("id", "age"), row -> new int[] {row, 30 + row});
        assertThat(KeySuggestion.best(orders, customers, List.of()))
                .contains(new KeyPairs.Pair("customer_id", "id", false));
        assertThat(KeySuggestion.best(
                        wholeNumbers("a", List.of("width"), row -> new int[] {row}), customers, List.of()))
                .isEmpty();
    }

    private static Sample wholeNumbers(String name, List<String> fields, IntFunction<int[]> values) {
        Schema schema = Schema.of(
                name,
                fields.stream().map(field -> Field.of(field, FieldType.INTEGER)).toList());
        Column[] columns = new Column[fields.size()];
        for (int field = 0; field < columns.length; field++) {
            ColumnBuilder column = new LongColumnBuilder(20);
            for (int row = 1; row <= 20; row++) {
                Values.add(schema.field(field), column, values.apply(row)[field]);
            }
            columns[field] = column.build();
        }
        return new Sample(schema, new Batch(20, columns));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            key | const r = $in[0]; $out[0].x = r.id + r.idle;       | const r = $in[0]; $out[0].x = r.key + r.idle;
            a b | const r = $in[0]; $out[0].x = r.id + r?.id;        | const r = $in[0]; $out[0].x = r["a b"] + r?.["a b"];
            key | let r = $in[0]; r.id = 3; $out[0].x = r['id'];     | let r = $in[0]; r.key = 3; $out[0].x = r["key"];
            key | const all = [$in[0]]; $out[0].x = all[0].id;       | const all = [$in[0]]; $out[0].x = all[0].key;
            key | $out[0].x = [$in[0]].map(r => r.id)[0];            | $out[0].x = [$in[0]].map(r => r.key)[0];
            key | const {id} = $in[0]; $out[0].x = id;               | const {key: id} = $in[0]; $out[0].x = id;
            a b | const r = $in[0], {id: n} = r; $out[0].x = n;      | const r = $in[0], {"a b": n} = r; $out[0].x = n;
            key | const m = {id: 1}; $out[0].x = m.id + $in[0].id;   | const m = {id: 1}; $out[0].x = m.id + $in[0].key;
            """)
    void aRenameFollowsARecordIntoVariables(String name, String before, String after, @TempDir Path folder)
            throws IOException {
        Files.writeString(folder.resolve("a.csv"), "id,idle\n1,2\n");
        String code = "function transform() { %s return ALL; }";
        Graph graph = GraphReader.read("""
                <Graph><Phase><Node id="A" type="CSV_READER" fileURL="a.csv"/><Node id="M" type="MAP"/>
                <Node id="W" type="CSV_WRITER" fileURL="out.csv"/>
                <Edge id="a" fromNode="A:0" toNode="M:0"/><Edge id="b" fromNode="M:0" toNode="W:0"/></Phase></Graph>""").withSetting("M", "transform", code.formatted(before));
        Graph renamed = FieldRename.apply(
                Plan.of(graph, Project.of(graph, null, folder, Map.of())), new PortRef("A", 0), "id", name);
        assertThat(renamed.node("M").orElseThrow().setting("transform")).isEqualTo(code.formatted(after));
        assertThat(Plan.of(renamed, Project.of(renamed, null, folder, Map.of())).problems())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Aa.csv", "name=\"Aa\"", "value=\"Aa\""})
    void editsThatShareAHashCodeStillOutdateTheRows(String edited) {
        String xml = """
                <Graph><Global><Property name="P" value="Aa"/>
                <Metadata id="m"><Record><Field name="Aa" type="string"/></Record></Metadata></Global>
                <Phase><Node id="A" type="CSV_READER" fileURL="Aa.csv"/><Node id="B" type="TRASH"/>
                <Edge id="a" fromNode="A:0" toNode="B:0" metadata="m"/></Phase></Graph>""";
        assertThat(NodeSignatures.of(GraphReader.read(xml.replace(edited, edited.replace("Aa", "BB"))))
                        .get("B"))
                .isNotEqualTo(NodeSignatures.of(GraphReader.read(xml)).get("B"));
    }

    @Test
    void onlyANewAggregateMakesOneGroupOfNullKeys() {
        assertThat(Nodes.create(CHAIN, Nodes.declaration("AGGREGATE").orElseThrow(), "Totals")
                        .setting("equalNULL"))
                .isEqualTo("true");
        assertThat(RowSettings.spelledOut(GraphNode.of("OLD", "AGGREGATE")).setting("equalNULL"))
                .isEqualTo("false");
    }
}
