package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.RunOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javafx.scene.input.KeyCode;

/** Counts the steps that a job takes in the window: each a drop, a drag, a click, a choice from a menu, or the typing of one box. */
final class Walk {
    private final Desk desk;
    private int steps;

    Walk(Desk desk) {
        this.desk = desk;
    }

    int steps() {
        return steps;
    }

    void step(Runnable action) {
        action.run();
        desk.settle();
        steps++;
    }

    void fill(String query, String text) {
        step(() -> {
            desk.click(query);
            desk.press(KeyCode.CONTROL, KeyCode.A);
            desk.type(text);
            desk.press(KeyCode.ENTER);
        });
    }

    /** A sheet of the folder's {@code out/result.xlsx} as CSV, with numbers in their shortest form. */
    static String sheet(Path folder, String name) throws Exception {
        Path graph = Files.writeString(folder.resolve("sheet.grf"), """
    <Graph><Global/><Phase>
    <Node id="IN" type="SPREADSHEET_READER" fileURL="out/result.xlsx" sheet="${SHEET}"/>
    <Node id="OUT" type="CSV_WRITER" fileURL="sheet.csv"/><Edge id="e" fromNode="IN:0" toNode="OUT:0"/>
    </Phase></Graph>""");
        assertThat(Engine.embedded()
                        .start(Plan.load(graph, Map.of("SHEET", name)), new RunOptions())
                        .await()
                        .message())
                .isEmpty();
        return Files.readString(folder.resolve("sheet.csv")).replaceAll("(\\.\\d*[1-9])0+\\b|\\.0+\\b", "$1");
    }
}
