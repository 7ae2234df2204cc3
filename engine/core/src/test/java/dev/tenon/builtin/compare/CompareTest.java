package dev.tenon.builtin.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.component.Finding;
import dev.tenon.component.Settings;
import dev.tenon.testkit.CompareTrial;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareTest {
    private static final int SEEDS = Integer.getInteger("seeds", 16);

    @TempDir
    Path folder;

    private Job compare(String left, String right, String... settings) {
        return new Job(folder)
                .read("A", left)
                .read("B", right)
                .node("C", "COMPARE", "joinKey", "k")
                .set("C", settings)
                .edge("A", "C:0")
                .edge("B", "C:1")
                .write(CompareTrial.OUTPUTS.toArray(String[]::new));
    }

    /** Runs, and gives the rows of each output with a space between them. */
    private static List<String> outputs(Job job) {
        job.run();
        return CompareTrial.OUTPUTS.stream()
                .map(output -> String.join(" ", job.rows(output)))
                .toList();
    }

    private static CompareReport report(Job job) {
        return (CompareReport) job.run().nodes().get("C");
    }

    @Test
    void givesThePairsOfTryingEveryPairAndTheSameBytesWithNoMemory() {
        long spilled = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Job job = new Job(folder);
            CompareTrial trial = new CompareTrial(seed, job);
            job.options().explains(true);
            CompareReport roomy = report(job);
            trial.verify(true);
            List<String> inMemory =
                    CompareTrial.OUTPUTS.stream().map(job::output).toList();
            job.options().memory(1).threads(1 + seed % 3).batchRows(1 + seed % 13);
            CompareReport tight = report(job);
            assertThat(CompareTrial.OUTPUTS.stream().map(job::output))
                    .as("seed %d", seed)
                    .isEqualTo(inMemory);
            assertThat(tight)
                    .usingRecursiveComparison()
                    .ignoringFields("spilledBytes")
                    .isEqualTo(roomy);
            assertThat(List.of(tight.same(), tight.changed(), tight.onlyLeft(), tight.onlyRight()))
                    .isEqualTo(CompareTrial.OUTPUTS.stream()
                            .map(output -> (long) job.rows(output).size())
                            .toList());
            spilled += tight.spilledBytes();
        }
        assertThat(spilled).isPositive();
    }

    @Test
    void equalRowsPairFirstThenNearOnesAndThenTheRestInOrder() {
        Job job = compare(
                "k,v\n1,9.00\n1,5.00\n1,5.01\n1,7.00\n1,8.00\n",
                "k,v\n1,2.00\n1,7.01\n1,5.01\n1,3.00\n",
                "tolerance",
                "0.01");
        assertThat(outputs(job)).containsExactly("1,5.01 1,7.00", "1,9.00,1,2.00,v 1,5.00,1,3.00,v", "1,8.00", "");
    }

    /** Trying every pair would take over a billion tries. */
    @Test
    void manyRowsOfOneKeyPairWithinTheTolerance() {
        int rows = 50_000;
        Job job = compare(
                Job.lines("k,a,b", rows, i -> "1,1.00," + i + ".00"),
                Job.lines("k,a,b", rows, i -> "1,1.01," + (rows - i) + ".01"),
                "tolerance",
                "0.01");
        assertThat(report(job))
                .extracting(CompareReport::same, CompareReport::changed)
                .containsExactly(rows - 1L, 1L);
        assertThat(job.rows("C:1")).containsExactly("1,1.00,0.00,1,1.01,50000.01,b");
    }

    @Test
    void namesPairInAnyCaseAndSpacingAndFieldsCanPairOthers() {
        Job job = compare("k,Unit Price,due,note\n1,2,5,a\n", "K,paid,unit_price\n1,6,3\n");
        assertThat(outputs(job).get(1)).isEqualTo("1,2,5,a,1,6,3,Unit Price");
        assertThat(report(job.set("C", "fields", "due=paid")))
                .extracting(CompareReport::notComparedLeft, CompareReport::notComparedRight)
                .containsExactly(List.of("Unit Price", "note"), List.of("unit_price"));
        assertThat(job.rows("C:1")).containsExactly("1,2,5,a,1,6,3,due");
    }

    @Test
    void anInputsFieldGivesWayToDifferences() {
        Job job = compare("k,differences\n1,a\n", "k,differences\n1,b\n");
        job.run();
        assertThat(job.output("C:1")).isEqualTo("k,differences_0,k_1,differences_1,differences\n1,a,1,b,differences\n");
    }

    @Test
    void nanAndInfinitiesEqualOnlyThemselvesAndStayOutOfTheTotals() {
        Job job = compare(
                        "k,v,w\n1,NaN,0.1\n2,NaN,0\n3,Infinity,0.1\n4,Infinity,0\n5,-0.0,0\n",
                        "k,v,w\n1,NaN,0.4\n2,0,0\n3,Infinity,0.2\n4,-Infinity,0\n5,0.0,0\n",
                        "tolerance",
                        "0.3")
                .declare("A", Job.schema("k:integer v:number w:number"))
                .declare("B", Job.schema("k:long v:number w:number"));
        job.options().explains(true);
        CompareReport report = report(job);
        assertThat(job.rows("C:0")).extracting(row -> row.charAt(0)).containsExactly('1', '3', '5');
        assertThat(report.differences())
                .extracting(CompareReport.Differences::rows)
                .containsExactly(2L, 0L);
        assertThat(report.totals())
                .extracting(totals -> totals.left().all() + " " + totals.right().all() + " " + totals.notFinite())
                .containsExactly("0 0 7", "0.2 0.6 0");
    }

    @Test
    void aSideMayHaveNoRowsAndAColumnNoValues() {
        assertThat(outputs(compare("k,v\n", "k,v\n1,2.5\n", "tolerance", "1"))).containsExactly("", "", "", "1,2.5");
        assertThat(outputs(compare("k,v\n1,2.5\n2,\n", "k,v\n1,\n2,\n", "tolerance", "9")))
                .containsExactly("2,", "1,2.5,1,,v", "", "");
    }

    @Test
    void anOutputWithoutAnEdgeIsCountedAsLost() {
        Job job = new Job(folder)
                .read("A", "k\n1\n2\n3\n")
                .read("B", "k\n1\n")
                .node("C", "COMPARE", "joinKey", "k")
                .edge("A", "C:0")
                .edge("B", "C:1")
                .write("C:3");
        assertThat(job.run().losses().get("C").unconnected()).isEqualTo(Map.of(0, 1L, 2, 2L));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "k,v/1,2~k,v/1,2~tolerance~-1~tolerance: -1 is less than 0",
                "k,v/1,2~k,v/1,2~tolerance~1e999999999~more than 400 digits",
                "k,v/1,2~k,v/1,2~fields~v;V~it names \"v\" twice",
                "k,due/1,2~k,paid/1,2~fields~due~input 1 has no field \"due\"",
                "k,due/1,2~k,paid/1,2~tolerance~0~share no field beside the key",
                "k,v/1,2025-01-31~k,v/1,2~tolerance~0~\"v\" (date) cannot be compared with \"v\"",
                "k,v/1,2~k,v/1,two~tolerance~0~\"v\" is compared as text, without a tolerance, because input 1",
                "k,v/1,2.5~k,v/1,2.50/2,NA~tolerance~0~set nullValues=\"NA\"",
                "k,a b/1,2~k,a_b,ab/1,2,2~tolerance~0~not clear whether \"a b\" goes with \"a_b\""
            })
    void saysWhatItCannotCompare(String left, String right, String setting, String value, String message) {
        assertThat(compare(left.replace('/', '\n'), right.replace('/', '\n'), setting, value)
                        .problems())
                .filteredOn(problem -> problem.contains("C: "))
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void theInsightHasTheCountsTheDifferencesAndHowTheTotalsAreMadeUp() {
        Job job = compare(
                "k,amount,who,memo\nA,10.00,Ann,x\nB,5.00,Bo,x\nC,1.00,Cy,x\n",
                "k,amount,who\nD,9000.00,Di\nB,6.00,Bo\nA,10.01,Ann\n",
                "tolerance",
                "0.01");
        job.options().explains(true);
        List<Finding> findings = CompareReport.TYPE.findings(report(job), new Finding.Context() {
            @Override
            public Settings settings() {
                return new Settings(Map.of(), Map.of(), job.plan().project());
            }

            @Override
            public boolean isExact() {
                return true;
            }

            @Override
            public String inputName(int input) {
                return input == 0 ? "Bank" : "Ledger";
            }
        });
        assertThat(findings)
                .map(finding -> finding instanceof Finding.Count count
                        ? (count.number() + " " + count.words() + " " + count.examples()).strip()
                        : ((Finding.Heading) finding).text())
                .containsExactly(
                        "1 the same",
                        "1 changed",
                        "1 only in Bank",
                        "1 only in Ledger",
                        "Differences by field",
                        "1 differs in amount \"B\": 5.00 → 6.00",
                        "1 field without differences who",
                        "1 field of Bank not compared memo",
                        "Total of amount: 16.00 in Bank, 9,016.01 in Ledger (+9,000.01)",
                        "1 the same 10.00 → 10.01 (+0.01)",
                        "1 changed 5.00 → 6.00 (+1.00)",
                        "1 only in Bank 1.00 → 0 (-1.00)",
                        "1 only in Ledger 0 → 9,000.00 (+9,000.00)");
        assertThat(((Finding.Count) findings.get(3)).action()).isEqualTo(new Finding.Action.ShowRows(3));
    }
}
