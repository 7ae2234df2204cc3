package dev.tenon.designer.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSeriesTest {
    private static Graph reading(String files) {
        Graph graph = Graph.empty("g");
        for (String file : files.split(";", -1)) {
            graph = graph.withNode(Readers.nodeFor(graph, Path.of("/work", file), Path.of("/work"))
                    .orElseThrow());
        }
        return graph;
    }

    @ParameterizedTest
    @CsvSource({
        "sales-jan.csv;products.csv;sales-February.csv,sales-*.csv",
        "in/sales_2025-01.xlsx;in/sales_2025-02.xlsx,in/sales_*.xlsx",
        "web orders Q1 2025.csv;web orders Q2 2025.csv,web orders *.csv",
        "log1.json.gz;log2.json.gz,log*.json.gz",
        "sales-north.csv;sales-targets.csv,",
        "sales-01.csv;costs-01.csv,",
        "sales-01.csv;sales-02.json,",
        "2025-01.csv;2025-02.csv,"
    })
    void filesThatDifferInANumberOrAMonthAreASeries(String files, String glob) {
        assertThat(FileSeries.among(reading(files).nodes()).map(FileSeries::glob))
                .isEqualTo(Optional.ofNullable(glob));
    }

    @Test
    void oneReaderIsLeftOfASeries() {
        Graph graph = reading("sales-jan.csv;products.csv;sales-feb.csv");
        assertThat(FileSeries.among(graph.nodes()).orElseThrow().stack(graph).nodes())
                .extracting(node -> node.label() + " " + node.setting("fileURL") + " " + node.setting("unionByName"))
                .containsExactly("Sales sales-*.csv true", "Products products.csv ");
    }
}
