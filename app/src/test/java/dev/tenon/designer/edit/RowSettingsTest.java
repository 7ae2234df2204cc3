package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.GraphReader;
import org.junit.jupiter.api.Test;

class RowSettingsTest {
    private static final Graph OPENED = GraphReader.read("""
            <Graph><Global/><Phase>
              <Node id="OWN" type="HASH_JOIN"/>
              <Node id="CLOVER" type="EXT_HASH_JOIN" leftOuterJoin="true"/>
              <Node id="FLAT" type="DATA_READER"/>
              <Node id="WINDOW" type="WINDOW_JOIN" after="2d"/>
            </Phase></Graph>
            """);

    @Test
    void onlyTheEditedNodeGainsItsDefaults() {
        Graph edited = RowSettings.afterEdit(OPENED, OPENED.withSetting("OWN", "joinKey", "$id"));
        assertThat(edited.node("OWN").orElseThrow().settings())
                .containsEntry("joinType", "inner")
                .containsEntry("slaveDuplicates", "true")
                .containsEntry("nullsMatch", "false");
        assertThat(edited.node("CLOVER")).isEqualTo(OPENED.node("CLOVER"));
    }

    @Test
    void anAliasKeepsItsOwnDefaultsAndItsOlderJoinType() {
        assertThat(edited("CLOVER", "joinKey", "$id").settings())
                .containsEntry("slaveDuplicates", "first")
                .doesNotContainKey("joinType");
    }

    @Test
    void aFlatFileGoesOnTakingItsHeaderFromItsMetadata() {
        assertThat(edited("FLAT", "fileURL", "a.txt").settings())
                .containsEntry("dataPolicy", "strict")
                .doesNotContainKey("skipFirstLine");
    }

    @Test
    void movingOrDisablingWritesNothingElse() {
        assertThat(edited("OWN", "guiX", "8").settings()).containsOnlyKeys("id", "type", "guiX");
        assertThat(edited("OWN", "enabled", "disabled").settings()).containsOnlyKeys("id", "type", "enabled");
    }

    @Test
    void aFieldThatWasJustEmptiedStaysEmpty() {
        Graph edited = RowSettings.afterEdit(OPENED, OPENED.withSetting("WINDOW", "after", null));
        assertThat(edited.node("WINDOW").orElseThrow().settings())
                .containsEntry("before", "0s")
                .doesNotContainKey("after");
    }

    private static GraphNode edited(String id, String setting, String value) {
        return RowSettings.afterEdit(OPENED, OPENED.withSetting(id, setting, value))
                .node(id)
                .orElseThrow();
    }
}
