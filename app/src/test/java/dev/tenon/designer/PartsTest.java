package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.designer.model.EdgeCount;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Selection;
import dev.tenon.graph.Graph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that are made of several files: subgraphs, code and parameters. */
class PartsTest {
    @TempDir
    Path folder;

    private Path sample() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../sample-graphs/subgraph"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, folder.resolve(file.getFileName().toString()));
            }
        }
        return folder.resolve("subgraph.grf");
    }

    private static void untilCount(Desk desk, OpenGraph open, String edge, long rows, EdgeCount.Kind kind) {
        desk.until(
                edge + " has " + rows + " " + kind,
                () -> open.results
                        .count(open.document.graph().edge(edge).orElseThrow())
                        .equals(Optional.of(new EdgeCount(rows, 0, kind))));
    }

    @Test
    void aSubgraphShowsItsCallersRunAndTheCallerFollowsItsEdits() throws Exception {
        try (Desk desk = new Desk(folder, sample())) {
            OpenGraph caller = desk.get(() -> desk.shell.current());
            desk.untilText("#parameter-file", "No parameter file");
            desk.on(() -> desk.shell.workspace().chooseParameterFile(caller, folder.resolve("prod.prm")));
            desk.runToEnd();
            assertThat(folder.resolve("out/prod/small.csv"))
                    .hasContent("order,customer,amount\nW2,DARA,4.00\nW3,ADA,10.00");

            desk.on(() -> desk.shell.workspace().openSubgraph(caller, "CLEAN_WEB"));
            desk.until("it is open", () -> desk.document().name().equals("clean.sgrf"));
            OpenGraph inner = desk.get(() -> desk.shell.current());
            untilCount(desk, inner, "small", 2, EdgeCount.Kind.EXACT);
            desk.on(() -> inner.document.select(Selection.of("LARGE")));
            desk.until("the run's rows", () -> inner.previewer.rows().note().equals("1 row of the last run"));

            desk.on(() -> inner.document.edit(graph -> graph.withSetting("LARGE", "filterExpression", "true")));
            untilCount(desk, inner, "large", 3, EdgeCount.Kind.PREVIEWED);
            desk.on(() -> caller.document.select(Selection.of("CLEAN_WEB")));
            untilCount(desk, caller, "clean_web", 3, EdgeCount.Kind.PREVIEWED);
            assertThat(desk.get(caller.runner::isFresh)).isFalse();
        }
    }

    @Test
    void aSelectionBecomesASubgraphInOneStepAndParameterFilesOutdateResults() throws Exception {
        try (Desk desk = new Desk(folder, sample())) {
            OpenGraph open = desk.get(() -> desk.shell.current());
            Graph before = desk.get(desk::graph);
            desk.on(() -> open.document.select(Selection.of(Set.of("CLEAN_WEB", "ALL"))));
            desk.answers.add("both");
            desk.press(KeyCode.CONTROL, KeyCode.G);
            desk.untilText("#palette-subgraph-both", "both");
            desk.until(
                    "its ports are drawn",
                    () -> open.document.layout().shape("BOTH").inputs().size() == 2);
            desk.runToEnd();
            untilCount(desk, open, "orders", 4, EdgeCount.Kind.EXACT);

            desk.on(() -> desk.shell.workspace().chooseParameterFile(open, folder.resolve("dev.prm")));
            assertThat(desk.get(open.runner::isFresh)).isFalse();
            desk.select("ORDERS");
            untilCount(desk, open, "orders", 5, EdgeCount.Kind.PREVIEWED);
            Files.writeString(folder.resolve("dev.prm"), "WEB_MINIMUM=100");
            untilCount(desk, open, "orders", 2, EdgeCount.Kind.PREVIEWED);
            desk.on(open.document::undo);
            assertThat(desk.get(desk::graph)).isEqualTo(before);
        }
    }

    @Test
    void codeInAFileIsEditedInPlaceAndAnotherProgramsChangeIsKept() throws Exception {
        sample();
        Path code = folder.resolve("tidy.js");
        Files.writeString(code, "$out[0].n = 1;\r\n");
        Path graph = Files.writeString(folder.resolve("code.grf"), """
        <Graph><Phase number="0">
        <Node id="R" type="CSV_READER" fileURL="web.csv"/><Node id="M" type="MAP" transformURL="tidy.js"/>
        <Edge id="r" fromNode="R:0" toNode="M:0"/></Phase></Graph>
        """);
        try (Desk desk = new Desk(folder, graph)) {
            desk.select("M").untilText("#code-file", "The code of tidy.js");
            desk.click("#setting-transform");
            desk.press(KeyCode.CONTROL, KeyCode.END);
            desk.type("//a");
            desk.untilText("#code-file", "has changes");
            desk.press(KeyCode.CONTROL, KeyCode.S);
            desk.until(
                    "it is saved",
                    () -> Files.readString(code).equals("$out[0].n = 1;\r\n//a")
                            && !desk.document().isModified());

            desk.type("b");
            Files.writeString(code, "$out[0].n = 2;");
            desk.answers.add("Keep mine in the graph");
            desk.press(KeyCode.CONTROL, KeyCode.S);
            desk.until("mine is in the graph", () -> Files.readString(graph).contains("//ab"));
            assertThat(code).hasContent("$out[0].n = 2;");
        }
    }
}
