package dev.tenon.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusTest {
    @TempDir
    Path folder;

    /** Amber has a hue near 40 degrees, and green one near 130. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,A1,1  | A1,Ada,Oslo | counts are exact                         | done   | 130
            1,A1,1,x | A1,Ada,Oslo | 1 row skipped · counts are exact        | warned | 40
            1,A1,1  | A1,,Oslo    | 1 null became text · counts are exact    | warned | 40
            """)
    void lossTurnsTheStatusAmber(String order, String customer, String text, String state, double hue)
            throws Exception {
        Path file = Shop.graph(
                folder,
                Shop.GRAPH
                        .replace("fileURL=\"orders.csv\"", "fileURL=\"orders.csv\" dataPolicy=\"lenient\"")
                        .replace("$in[1].name", "\"Dear \" + $in[1].name"));
        Files.writeString(
                folder.resolve("orders.csv"), "order_id,customer,amount\n2,B2,2\n3,B2,3\n4,Z9,4\n" + order + "\n");
        Files.writeString(folder.resolve("customers.csv"), "code,name,city\nB2,Ben,Lyon\n" + customer + "\n");
        try (Desk desk = new Desk(folder, file)) {
            desk.runToEnd();
            desk.untilText("#status", text);
            Circle dot = desk.get(() -> (Circle) ((Label) desk.find("#status").orElseThrow()).getGraphic());
            assertThat(desk.get(() -> Set.copyOf(dot.getPseudoClassStates())))
                    .containsExactly(PseudoClass.getPseudoClass(state));
            desk.until("the dot has its colour", () -> Math.abs(((Color) dot.getFill()).getHue() - hue) < 15);
        }
    }
}
