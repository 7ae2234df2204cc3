package dev.tenon.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphExportTest {
    @TempDir
    Path folder;

    @Test
    void anImportOfTheDefaultSpellingIsInlined() throws IOException {
        assertThat(exported(GraphNode.of("N", "MAP").with("transform", "import \"text.txt\"\nfunction transform() {}"))
                        .get("transform"))
                .startsWith("from the file\n")
                .endsWith("function transform() {}");
    }

    @ParameterizedTest
    @CsvSource({
        "MAP,transformURL,transform",
        "ROLLUP,transformURL,transform",
        "EXT_HASH_JOIN,transformURL,transform",
        "DATA_GENERATOR,generateURL,generate",
        "NORMALIZER,normalizeURL,normalize",
        "DENORMALIZER,denormalizeURL,denormalize",
        "PARTITION,partitionURL,partitionSource",
        "DBJOIN,url,sqlQuery",
        "DB_OUTPUT_TABLE,url,sqlQuery",
        "SOME_UNKNOWN_TYPE,transformURL,transform",
        "SOME_UNKNOWN_TYPE,url,sqlQuery"
    })
    void theTextOfAFileTakesThePlaceOfItsName(String type, String file, String text) throws IOException {
        assertThat(exported(GraphNode.of("N", type).with("dbConnection", "DB").with(file, "text.txt")))
                .containsEntry(text, "from the file")
                .doesNotContainKey(file);
    }

    @Test
    void writtenCodeWinsOverItsFileAndAQuerysFileOverTheQuery() throws IOException {
        GraphNode join = GraphNode.of("N", "DBJOIN")
                .with("transform", "written")
                .with("transformURL", "text.txt")
                .with("sqlQuery", "written")
                .with("url", "text.txt");
        assertThat(exported(join))
                .containsEntry("transform", "written")
                .containsEntry("sqlQuery", "from the file")
                .doesNotContainKeys("transformURL", "url");
    }

    @ParameterizedTest
    @CsvSource({"SERVICE_JOIN,url", "SOME_UNKNOWN_TYPE,url", "CSV_READER,fileURL"})
    void otherAddressesStay(String type, String setting) throws IOException {
        assertThat(exported(GraphNode.of("N", type).with(setting, "text.txt"))).containsEntry(setting, "text.txt");
    }

    private Map<String, String> exported(GraphNode node) throws IOException {
        Files.writeString(folder.resolve("text.txt"), "from the file");
        Graph graph = Graph.empty("g").withNode(node);
        return GraphExport.selfContained(graph, Project.of(graph, null, folder, Map.of()))
                .node("N")
                .orElseThrow()
                .settings();
    }
}
