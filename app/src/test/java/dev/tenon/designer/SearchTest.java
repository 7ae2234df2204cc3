package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import dev.tenon.designer.canvas.NodeAdder;
import dev.tenon.designer.ui.SearchText;
import dev.tenon.graph.GraphNode;
import java.nio.file.Path;
import java.util.Comparator;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
    @ParameterizedTest
    @CsvSource({
        "vlookup,HASH_JOIN",
        "Excel,SPREADSHEET_READER",
        "excel writ,SPREADSHEET_WRITER",
        "group,AGGREGATE",
        "group by,AGGREGATE",
        "unique,DEDUP",
        "where,FILTER",
        "union,UNION",
        "sort,EXT_SORT",
        "map,MAP",
        "join,HASH_JOIN",
        "stack,UNION",
        "append,UNION",
        "crosstab,PIVOT",
        "rename,SELECT",
        "formula,FORMULA",
        "summarize,AGGREGATE",
        "reconcile,COMPARE",
        "diff,COMPARE",
        "reformat,MAP"
    })
    void aWordFindsItsComponentFirst(String query, String type) {
        assertThat(Catalog.installed()
                        .declarations()
                        .sorted(NodeAdder.BY_GROUP)
                        .min(Comparator.comparing(
                                declaration -> SearchText.of(declaration).fit(query))))
                .map(Declaration::type)
                .contains(type);
    }

    @Test
    void everyBuiltInComponentHasWords() {
        assertThat(Catalog.installed().components())
                .filteredOn(component -> component.getClass().getName().startsWith("dev.tenon.builtin."))
                .isNotEmpty()
                .allSatisfy(component -> assertThat(component.declaration().words())
                        .as(component.declaration().type())
                        .isNotEmpty());
    }

    @Test
    void thePaletteShowsNamesAndWordsAndEnterTakesTheBest(@TempDir Path folder) throws Exception {
        try (Desk desk = new Desk(folder)) {
            desk.click("#search");
            desk.type("group");
            assertThat(desk.get(() -> desk.texts(".palette-item")))
                    .containsExactlyInAnyOrder("Aggregate", "Cogroup", "Sort within groups");
            desk.press(KeyCode.ENTER);
            assertThat(desk.graph().nodes()).extracting(GraphNode::type).containsExactly("AGGREGATE");
        }
    }
}
