package dev.tenon.designer;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.ALT;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.DOWN;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.TAB;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import javafx.scene.control.MenuButton;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms of the shaping components and of conditions, filled in without typing a port. */
class ShapingFormsTest {
    @TempDir
    Path folder;

    /** A reader of sales, and these nodes in a line after it. Each is an id, a type and its settings. */
    private Desk open(String... nodes) throws Exception {
        Files.writeString(
                folder.resolve("sales.csv"),
                "Region,Month,Qty,Unit Price\nEast,Feb,2,5.00\nWest,Jan,1,4.50\nEast,Jan,3,2.00\n");
        StringBuilder xml = new StringBuilder(
                "<Graph name='test'><Global/><Phase><Node id='IN' type='CSV_READER' guiX='0' guiY='0' fileURL='sales.csv'/>");
        String previous = "IN";
        for (int i = 0; i < nodes.length; i++) {
            String[] parts = (nodes[i] + " ").split(" ", 3);
            xml.append("<Node id='%s' type='%s' guiX='%d' guiY='0' %s/><Edge id='e%d' fromNode='%s:0' toNode='%s:0'/>"
                    .formatted(parts[0], parts[1], 260 * (i + 1), parts[2], i, previous, parts[0]));
            previous = parts[0];
        }
        return new Desk(folder, Files.writeString(folder.resolve("test.grf"), xml + "</Phase></Graph>"));
    }

    private static void replace(Desk desk, String query, String text) {
        desk.click(query);
        desk.press(CONTROL, A);
        desk.type(text);
    }

    private static void expect(Desk desk, String node, String setting, String value) {
        desk.until(
                setting + " is " + value,
                () -> desk.document()
                        .graph()
                        .node(node)
                        .orElseThrow()
                        .setting(setting)
                        .equals(value));
        desk.settle();
    }

    @Test
    void fieldsAreTickedDraggedAndRenamed() throws Exception {
        try (Desk desk = open("S SELECT", "F FILTER filterExpression='$Qty > 1'")) {
            desk.click("#node-S");
            desk.click("#keep-Month");
            expect(desk, "S", "drop", "$Month");
            desk.click("#pass-new-fields");
            expect(desk, "S", "fields", "$Region;$Qty;$\"Unit Price\"");
            assertThat(desk.setting("S", "drop")).isEmpty();
            assertThat(desk.centre("#keep-Month").getY())
                    .as("an unticked field stays in its place")
                    .isLessThan(desk.centre("#keep-Qty").getY());

            desk.drag("#move-Qty", desk.centre("#move-Region").add(0, -4));
            expect(desk, "S", "fields", "$Qty;$Region;$\"Unit Price\"");
            replace(desk, "#name-Qty", "Units sold");
            desk.press(ENTER);
            expect(desk, "S", "fields", "$\"Units sold\":=$Qty;$Region;$\"Unit Price\"");
            assertThat(desk.setting("F", "filterExpression")).isEqualTo("$\"Units sold\" > 1");
            desk.untilText(".field-choice .label", "was Qty");
            desk.press(ALT, DOWN);
            expect(desk, "S", "fields", "$Region;$\"Units sold\":=$Qty;$\"Unit Price\"");

            desk.click("#keep-none");
            desk.click("#keep-Month");
            expect(desk, "S", "fields", "$Month");
        }
    }

    @Test
    void formulasShowTheirFirstResultsAndTheirOwnFaults() throws Exception {
        try (Desk desk = open("F FORMULA")) {
            desk.click("#node-F");
            replace(desk, "#formula-name-0", "Total");
            desk.press(TAB);
            desk.type("2 * un");
            desk.until(
                    "a field is offered",
                    () -> desk.robot.lookup("$\"Unit Price\"").tryQuery().isPresent());
            desk.press(ENTER);
            expect(desk, "F", "formulas", "$Total = 2 * $\"Unit Price\"");
            desk.untilText("#formula-results-0", "10.00 · 9.00 · 4.00");

            desk.click("#add-formula");
            desk.click("#formula-1");
            desk.type("$Totl > 5");
            desk.untilText(".formula .label", "no field \"Totl\"");
            replace(desk, "#formula-1", "$Total > 5");
            desk.untilText("#formula-results-1", "true · true · false");

            replace(desk, "#formula-name-0", "Twice");
            desk.press(ENTER);
            expect(desk, "F", "formulas", "$Twice = 2 * $\"Unit Price\"\n$result = $Twice > 5");
            desk.click("#remove-formula-1");
            expect(desk, "F", "formulas", "$Twice = 2 * $\"Unit Price\"");
            desk.press(CONTROL, Z);
            desk.untilText("#formula-results-1", "true · true · false");

            desk.on(() -> desk.document().edit(graph -> graph.withSetting("F", "formulas", "// a comment\n$a = $b")));
            desk.untilText(".problem", "line 2");
            assertThat(desk.get(() -> desk.find("#setting-formulas"))).isPresent();
        }
    }

    @Test
    void aFiltersRowsAndItsExpressionFollowEachOther() throws Exception {
        String id = "#setting-filterExpression";
        try (Desk desk = open("F FILTER")) {
            desk.click("#node-F");
            desk.choose(id + "-0-field", "Qty");
            expect(desk, "F", "filterExpression", "$Qty == 0");
            desk.choose(id + "-0-operator", "≥");
            expect(desk, "F", "filterExpression", "$Qty >= 0");
            replace(desk, id + "-0-value", "1.5");
            expect(desk, "F", "filterExpression", "$Qty >= 1.5");

            desk.click(id + "-add");
            desk.choose(id + "-1-field", "Month");
            expect(desk, "F", "filterExpression", "$Qty >= 1.5 && $Month == \"\"");
            MenuButton offers =
                    (MenuButton) desk.get(() -> desk.find(id + "-1-offers").orElseThrow());
            desk.on(offers::show);
            desk.until("the data's values are offered", () -> offers.getItems().size() == 4);
            desk.on(() -> {
                offers.getItems().get(2).fire();
                offers.hide();
            });
            expect(desk, "F", "filterExpression", "$Qty >= 1.5 && $Month == \"Jan\"");
            assertThat(desk.get(() -> desk.texts(".grid-cell")))
                    .contains("2.00")
                    .doesNotContain("5.00", "4.50");
            desk.choose(id + "-joining", "Any");
            expect(desk, "F", "filterExpression", "$Qty >= 1.5 || $Month == \"Jan\"");

            replace(desk, id, "$Region = 'West'");
            desk.untilText(".problem", "write ==");
            replace(desk, id, "$in[0].Region != 'West'");
            desk.untilText(id + "-0-operator .list-cell", "is not");
            desk.untilText(id + "-0-field .list-cell", "Region");
        }
    }

    @Test
    void aJoinsConditionComparesFieldsOfItsTwoSides() throws Exception {
        Path file = Shop.graph(folder);
        Files.writeString(folder.resolve("customers.csv"), "code,name,limit\nA1,Ada,20.00\nB2,Ben,3.00\n");
        try (Desk desk = new Desk(folder, file)) {
            desk.click("#node-JOIN");
            desk.scrollTo(".fold").click(".fold");
            desk.choose("#setting-condition-0-field", "amount");
            expect(desk, "JOIN", "condition", "$in[0].amount == $in[1].limit");
            desk.choose("#setting-condition-0-operator", "≤");
            expect(desk, "JOIN", "condition", "$in[0].amount <= $in[1].limit");
            assertThat(desk.get(() -> desk.texts(".grid-cell"))).contains("Ada").doesNotContain("Ben");
        }
    }

    @Test
    void aUnionShowsWhereFieldsComeFromAndPairsThemByHand() throws Exception {
        Files.writeString(folder.resolve("web.csv"), "region,units\nSouth,70\n");
        try (Desk desk = open("U UNION")) {
            desk.on(() -> desk.document()
                    .edit(graph -> graph.withNode(GraphNode.of("WEB", "CSV_READER")
                                    .with("fileURL", "web.csv")
                                    .with("guiX", "0")
                                    .with("guiY", "120"))
                            .withEdge(GraphEdge.of("web", new PortRef("WEB", 0), new PortRef("U", 1)))));
            desk.settle();
            desk.click("#node-U");
            desk.untilText("#stack-Region .label", "region");
            desk.untilText("#inspector .label", "1 of 5 fields are in every input");
            desk.choose("#pair-1-Qty", "units");
            expect(desk, "U", "pairs", "$Qty:=$1.units");
            desk.untilText("#inspector .label", "2 of 4 fields");

            desk.on(() -> desk.shell.current().renameField(new PortRef("IN", 0), "Region", "Area", Assertions::fail));
            expect(desk, "U", "pairs", "$Qty:=$1.units;$Area:=$1.region");
            desk.choose("#pair-1-Qty", "Do not pair");
            expect(desk, "U", "pairs", "$Area:=$1.region");
        }
    }

    @Test
    void theFormsAfterAPivotKnowTheFieldsThatItsDataGives() throws Exception {
        try (Desk desk = open(
                "P PIVOT aggregateKey='Region'",
                "U UNPIVOT keep='Region'",
                "S SELECT fields='value;name'",
                "OUT CSV_WRITER fileURL='out.csv'")) {
            desk.click("#node-P");
            desk.choose("#setting-pivotField", "Month");
            desk.choose("#setting-measure", "Number of rows");
            expect(desk, "P", "measure", "count()");
            desk.choose("#setting-measure", "Sum of");
            expect(desk, "P", "measure", "sum($\"Unit Price\")");
            desk.choose("#setting-measure-field", "Qty");
            expect(desk, "P", "measure", "sum($Qty)");

            desk.click("#node-U");
            desk.untilText(".grid-cell", "Feb");
            replace(desk, "#setting-valueField", "Sold");
            desk.until(
                    "what follows is checked",
                    () -> desk.shell.current().checker.problems("S").stream()
                            .anyMatch(problem -> problem.message().contains("\"value\"")));
            desk.press(CONTROL, Z);
            expect(desk, "U", "valueField", "");
            desk.on(() -> desk.shell.current().renameField(new PortRef("S", 0), "value", "Sold", Assertions::fail));
            expect(desk, "U", "valueField", "Sold");
            assertThat(desk.setting("S", "fields")).isEqualTo("$Sold;$name");

            Files.writeString(folder.resolve("sales.csv"), "North,Mar,9,1.00\n", StandardOpenOption.APPEND);
            desk.runToEnd();
            assertThat(folder.resolve("out.csv")).hasContent("Sold,name\n2,Feb\n3,Jan\n1,Jan\n9,Mar\n");
        }
    }

    @Test
    void filesThatDifferAreStackedInAClick() throws Exception {
        Files.writeString(folder.resolve("sales2.csv"), "Region,Voucher\nNorth,SPRING\n");
        try (Desk desk = open()) {
            desk.on(() -> desk.document().edit(graph -> graph.withSetting("IN", "fileURL", "sales*.csv")));
            desk.click("#node-IN");
            desk.untilText("#inspector .button", "Stack the files by column name");
            desk.settle();
            desk.robot.clickOn("Stack the files by column name");
            expect(desk, "IN", "unionByName", "true");
            desk.untilText(".grid-cell", "SPRING");
        }
    }
}
