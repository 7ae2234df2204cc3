package dev.tenon.builtin.shape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.builtin.sort.ExtSort;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.Sample;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PivotTest {
    private static final String SALES = "Region,Month,Qty\nEast,Feb,2\nWest,Jan,1\nEast,Jan,3\nEast,Feb,1\n";

    @TempDir
    Path folder;

    private Job pivot(String csv, String... settings) {
        return new Job(folder)
                .read("IN", csv)
                .node("P", "PIVOT", "aggregateKey", "Region", "pivotField", "Month", "measure", "sum($Qty)")
                .set("P", settings)
                .edge("IN", "P");
    }

    private static String result(Job job, String node) {
        job.write(node).run();
        return job.output(node);
    }

    @Test
    void aCellWithoutRowsIsNullEvenForACount() {
        assertThat(result(pivot(SALES, "measure", "count()"), "P")).isEqualTo("Region,Feb,Jan\nEast,2,1\nWest,,1\n");
    }

    @Test
    void nullsHaveARowAndAColumnOfTheirOwn() {
        assertThat(result(pivot(SALES + ",Jan,5\n,,6\nWest,,7\n"), "P"))
                .isEqualTo("Region,Feb,Jan,(blank)\nEast,3,3,\nWest,,1,7\n,,5,6\n");
    }

    @Test
    void withoutAKeyThereIsOneRowAndWithoutRowsNone() {
        assertThat(result(pivot(SALES, "aggregateKey", ""), "P")).isEqualTo("Feb,Jan\n3,4\n");
        assertThat(result(pivot("Region,Month,Qty\n"), "P")).isEqualTo("Region\n");
    }

    @Test
    void listedColumnsAreKnownToTheCheckAndAllowNoOthers() {
        Job listed = pivot(SALES, "columns", "Jan; Feb;\"Mar; 1:2\"");
        assertThat(listed.plan().output(new PortRef("P", 0)).orElseThrow().names())
                .containsExactly("Region", "Jan", "Feb", "Mar; 1:2");
        assertThat(result(listed, "P")).isEqualTo("Region,Jan,Feb,Mar; 1:2\nEast,3,3,\nWest,1,,\n");
        assertThat(pivot(SALES, "columns", "Jan").write("P").failure())
                .contains("P: field \"Month\" has the value \"Feb\"");
        assertThat(result(pivot("Region,Month,Qty\nEast,1.50,2\n", "columns", "2;1.5"), "P"))
                .isEqualTo("Region,2,1.5\nEast,,2\n");
    }

    @Test
    void metadataOnTheOutputListsTheColumns() {
        Job job = pivot(SALES).write("P").declare("P", Job.schema("Region Jan:long Feb:long"));
        job.run();
        assertThat(job.output("P")).isEqualTo("Region,Jan,Feb\nEast,3,3\nWest,1,\n");
    }

    @Test
    void whatFollowsIsCheckedOnceTheDataIsKnown() {
        Job job = pivot(SALES)
                .node("F", "FORMULA", "formulas", "$Growth = $Feb - ($Jan ?? 0)")
                .edge("P", "F");
        assertThat(result(job, "F")).isEqualTo("Region,Feb,Jan,Growth\nEast,3,3,0\nWest,,1,\n");
        assertThat(job.problems()).isEmpty();
    }

    @Test
    void aFaultAfterThePivotUndoesWhatWasWrittenBeforeIt() {
        Job job = pivot(SALES)
                .node("F", "FORMULA", "formulas", "$Growth = $Mar")
                .edge("P", "F")
                .read("OTHER", SALES)
                .write("F", "OTHER");
        assertThat(job.failure()).contains("F: ", "no field \"Mar\"");
        assertThat(job.outputFile("OTHER")).doesNotExist();
    }

    @Test
    void pivotsFollowEachOtherAndMeetTheirOwnInputAgain() {
        Job job = new Job(folder)
                .read("IN", SALES)
                .node("COPY", "SIMPLE_COPY")
                .node("P", "PIVOT", "aggregateKey", "Region", "pivotField", "Month", "measure", "sum($Qty)")
                .node("BACK", "UNPIVOT", "keep", "Region", "nameField", "Month", "valueField", "Qty")
                .node("BOTH", "UNION")
                .node("Q", "PIVOT", "aggregateKey", "Month", "pivotField", "Region", "measure", "sum($Qty)")
                .edge("IN", "COPY")
                .edge("COPY", "P")
                .edge("P", "BACK")
                .edge("BACK", "BOTH")
                .edge("COPY:1", "BOTH:1")
                .edge("BOTH", "Q");
        assertThat(result(job.phase(1), "Q")).isEqualTo("Month,East,West\nFeb,6,\nJan,6,2\n");
    }

    @Test
    void aPreviewShowsThePivotAndWhatFollows() {
        Plan plan =
                pivot(SALES).node("S", "SELECT", "drop", "Feb").edge("P", "S").plan();
        assertThat(previewedFields(plan, "P")).containsExactly("Region", "Feb", "Jan");
        assertThat(previewedFields(plan, "S")).containsExactly("Region", "Jan");
    }

    private static List<String> previewedFields(Plan plan, String node) {
        Sample sample = Preview.sampled(plan, new PortRef(node, 0), 10, new RunOptions())
                .result()
                .join()
                .sample()
                .orElseThrow();
        assertThat(sample.rows().size()).isEqualTo(2);
        return sample.schema().names();
    }

    @Test
    void tooManyValuesAndClashingNamesAreRefused() {
        assertThat(pivot(Job.lines("Region,Month,Qty", 20_000, row -> "East,m" + row + ",1"))
                        .write("P")
                        .failure())
                .contains("field \"Month\" has too many different values", "20,000");
        assertThat(pivot(SALES + "East,Region,1\n").write("P").failure()).contains("two fields the name \"Region\"");
        assertThat(pivot(SALES, "aggregateKey", "Month").write("P").failure())
                .contains("both the rows and the columns");
        assertThat(pivot(SALES, "measure", "$Qty").write("P").failure()).contains("measure", "such as sum($amount)");
    }

    @Test
    void spillingChangesNoByte() {
        String csv =
                Job.lines("Region,Month,Qty", 60_000, row -> "r" + row * 7919 % 20_011 + ",m" + row % 7 + "," + row);
        String inMemory = result(pivot(csv), "P");
        Job tight = pivot(csv).write("P");
        tight.options().memory(1 << 18);
        assertThat(((ExtSort.Report) tight.run().nodes().get("P")).spilledBytes())
                .isPositive();
        assertThat(tight.output("P")).isEqualTo(inMemory).hasLineCount(20_012);
    }
}
