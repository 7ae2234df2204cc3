package dev.tenon.builtin.shape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.text.Stacking;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShapingTest {
    private static final String SALES = """
            Region,Month,Qty,Unit Price,Cost
            East,Feb,2,5.00,3.00
            West,Jan,1,4.50,4.00
            East,Jan,3,2.00,1.50
            """;

    @TempDir
    Path folder;

    private Job step(String csv, String type, String... settings) {
        return new Job(folder)
                .read("IN", csv)
                .node("STEP", type, settings)
                .edge("IN", "STEP")
                .write("STEP");
    }

    private static String result(Job job) {
        job.run();
        return job.output("STEP");
    }

    @Test
    void selectKeepsOrdersRenamesAndRepeats() {
        assertThat(result(step(SALES, "SELECT", "fields", "$\"Price; net\":=$\"Unit Price\";month;$Again:=$Month")))
                .isEqualTo("Price; net,Month,Again\n5.00,Feb,Feb\n4.50,Jan,Jan\n2.00,Jan,Jan\n");
        assertThat(result(step(SALES, "SELECT", "drop", "Month;Unit Price;$Cost")))
                .isEqualTo("Region,Qty\nEast,2\nWest,1\nEast,3\n");
        assertThat(result(step(SALES, "SELECT"))).isEqualTo(SALES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT  | fields    | $Qty;$Qty:=$Cost          | two fields are named "Qty"
            SELECT  | fields    | $Regio                    | did you mean "Region"
            SELECT  | fields    | $a:=                      | needs a name on each side
            SELECT  | drop      | Region;Month;Qty;Unit Price;Cost | no field is kept
            FORMULA | formulas  | $Qty + 1                  | a formula is a field, = and a value
            FORMULA | formulas  | $a = $Qty = 1             | write ==
            FORMULA | formulas  | $a = ($Qty = 1) ? 1 : 2   | write ==
            FORMULA | formulas  | $a = $b + 1; $b = 2       | has no field "b"
            FORMULA | formulas  | $a = qty + 1              | did you mean $Qty?
            FORMULA | formulas  | $a = [1]                  | a field cannot hold
            UNPIVOT | keep      | Region                    | "Month" (string) and "Qty" (integer) cannot share
            UNPIVOT | keep      | Region;Month;Qty;Unit Price;Cost | none is left
            UNION   | pairs     | $Qty:=$0.Cost             | two fields of input 0 would go under "Qty"
            UNION   | pairs     | $a:=$1.Cost               | input 1 is not connected
            UNION   | pairs     | $a:=$Cost                 | must name a field and its input
            """)
    void faultySettingsAreNamed(String type, String setting, String value, String message) {
        assertThat(step(SALES, type, setting, value).problems())
                .singleElement()
                .asString()
                .contains("STEP", setting, message);
    }

    @Test
    void laterFormulasSeeEarlierOnesAndMayChangeTheirType() {
        String formulas = """
                // The margin of the whole line.
                $Margin = $Qty * ($"Unit Price" - $Cost)
                $qty = $Qty + " pcs"
                $Qty = $Qty.toUpperCase()
                $"Is good" = $margin > 1 && $in[0].Qty > 2
                $Margin = $"Is good" ? $Margin * 2 : null
                """;
        assertThat(result(step(SALES, "FORMULA", "formulas", formulas))).isEqualTo("""
                Region,Month,Qty,Unit Price,Cost,Margin,Is good
                East,Feb,2 PCS,5.00,3.00,,false
                West,Jan,1 PCS,4.50,4.00,,false
                East,Jan,3 PCS,2.00,1.50,3.00,true
                """);
    }

    @Test
    void aFormulaThatFailsNamesItsLineAndRecord() {
        assertThat(step("a\n1\nx\n", "FORMULA", "formulas", "$b = 1\n$c = str2integer($a)")
                        .failure())
                .contains("STEP", "line 2", "record 2");
    }

    @Test
    void aFaultyFormulaIsReportedOnceAtItsOwnLine() {
        assertThat(step(SALES, "FORMULA", "formulas", "$a = 1\n$b = $Nothing\n$c = $b + 1")
                        .problems())
                .singleElement()
                .asString()
                .contains("line 2, column 6");
    }

    @Test
    void fieldsThatOnlyPassAreStillRead() {
        Job job = new Job(folder)
                .read("IN", SALES)
                .node("F", "FORMULA", "formulas", "$Cost = $Qty * 2")
                .node("STEP", "SELECT", "fields", "Cost;Month")
                .edge("IN", "F")
                .edge("F", "STEP")
                .write("STEP");
        assertThat(result(job)).isEqualTo("Cost,Month\n4,Feb\n2,Jan\n6,Jan\n");
    }

    @Test
    void quotedNamesWorkInAllCode() {
        assertThat(result(step(SALES, "FILTER", "filterExpression", "$\"Unit Price\" > 4.5")))
                .hasLineCount(2);
        assertThat(result(step(
                        SALES,
                        "MAP",
                        "transform",
                        "function transform() { $\"Twice that\" = $\"Unit Price\" * 2; return ALL; }")))
                .isEqualTo("Twice that\n10.00\n9.00\n4.00\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$Qty = 2", "$in[0].Qty = 2", "$Qty > 1 && $\"Unit Price\" = 5", "$Region.trim() = 'East'"})
    void aSingleEqualsSignInAConditionSuggestsTwo(String condition) {
        assertThat(step(SALES, "FILTER", "filterExpression", condition).problems())
                .singleElement()
                .asString()
                .contains("to compare, write ==");
    }

    @Test
    void aFormulaReadsALookupThatMayMiss() {
        Job job = step(SALES, "FORMULA", "formulas", "$Town = lookup(\"T\").get($Region)?.city")
                .file("towns.csv", "East|Hull\n")
                .metadata("Town", Job.schema("region city"))
                .global(
                        "LookupTable",
                        "id",
                        "T",
                        "name",
                        "T",
                        "type",
                        "simpleLookup",
                        "key",
                        "region",
                        "metadata",
                        "Town",
                        "fileURL",
                        "towns.csv");
        job.run();
        assertThat(job.rows("STEP"))
                .extracting(row -> row.substring(row.lastIndexOf(',')))
                .containsExactly(",Hull", ",", ",Hull");
    }

    @Test
    void unionPairsByNameAndByHand() {
        Job job = step("id,qty,none\n1,2,\n", "UNION", "pairs", "$qty:=$1.\"Units sold\"")
                .read("B", "Units sold,\" ID \",none,promo\n2.5,3000000000,2024-01-31,X\n")
                .edge("B", "STEP:1");
        assertThat(result(job)).isEqualTo("id,qty,none,promo\n1,2,,\n3000000000,2.5,2024-01-31,X\n");
    }

    @Test
    void unionKeepsApartWhatOneInputKeepsApart() {
        assertThat(new Stacking(List.of()).stack(List.of(List.of("id", "ID"), List.of("ID", "Id"))))
                .extracting(stack -> stack.name() + stack.sources())
                .containsExactly("id{0=0, 1=1}", "ID{0=1, 1=0}");
    }

    @Test
    void typesThatCannotWidenNameBothInputsAndTheField() {
        Job job = step("id,day\n1,\n", "UNION")
                .read("B", "day\n2024-01-31\n")
                .read("C", "Day\n5\n")
                .edge("B", "STEP:1")
                .edge("C", "STEP:2");
        assertThat(job.failure())
                .contains("\"day\" is of type date on input 1 (B)", "\"Day\" is of type integer on input 2 (C)");
    }

    @Test
    void unpivotWidensAndPassesOverNulls() {
        assertThat(result(step(
                        "Jan,Region,Feb\n3,East,4.25\n,West,\n1,,\n",
                        "UNPIVOT",
                        "keep",
                        "Region",
                        "nameField",
                        "$Month")))
                .isEqualTo("Region,Month,value\nEast,Jan,3\nEast,Feb,4.25\n,Jan,1\n");
    }

    @Test
    void unpivotSuggestsKeepingTheLeadingLabels() {
        assertThat(new Unpivot()
                        .suggestions(List.of(Job.schema("id:integer name jan:integer feb:number")))
                        .values())
                .containsExactly("$id;$name");
    }
}
