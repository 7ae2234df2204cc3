package dev.tenon.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.graph.PortRef;
import dev.tenon.runtime.RunWatcher;
import dev.tenon.runtime.WatchedRuns;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTraceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            101  | BIG: 1 row went to “rejected”, which leads nowhere. It does not meet the condition amount > 10: amount is 5.
            103  | JOIN: 1 row went to “unmatched”, which leads nowhere. No row of SHOPS has the key "Z".
            104  | JOIN: 1 row went to “unmatched”, which leads nowhere. Its key is null, which matches nothing.
            105  | JOIN: 1 row went to “unmatched”, which leads nowhere. SHOPS has 1 row for "B", but none meets the condition.
            106  | ONCE: 1 row went to “duplicates”. Another row has the same key, "A".
            Graz | JOIN: 1 row went to “unused 1”, which leads nowhere. No row of BIG has the key "C".
            Oslo | PICK: The value comes in, but does not come out. The node leaves out or changes the field, combines the row with others, or makes no row of it.
            """)
    void theNodeWhereARowLeftIsNamedWithItsReason(String value, String expected) {
        assertThat(trace(value).exits())
                .extracting(exit -> exit.node() + ": " + exit.what() + ". " + exit.why())
                .containsExactly(expected);
    }

    @Test
    void aRowThatReachesTheEndIsCountedOnEveryOutput() {
        ValueTrace trace = trace("102");
        assertThat(trace.exits()).isEmpty();
        assertThat(trace.hits().keySet().stream()
                        .filter(output -> trace.hits().get(output).equals(new ValueTrace.Hits(1, true)))
                        .map(PortRef::toString))
                .containsExactly("ORDERS:0", "BIG:0", "JOIN:0", "PICK:0", "ONCE:0");
    }

    @Test
    void aDryRunOpensNoWriterAndCountsAfterAPivot() {
        Job job = new Job(folder)
                .read("IN", "shop,month,amount\nA,jan,3\nA,jan,4\nB,feb,7\nC,feb,1\n")
                .node("P", "PIVOT", "aggregateKey", "shop", "pivotField", "month", "measure", "sum($amount)")
                .edge("IN", "P")
                .write("P");
        ValueCounter counter = new ValueCounter("7", job.options());
        dryRun(job, counter);
        assertThat(List.of(counter.rows(new PortRef("IN", 0)), counter.rows(new PortRef("P", 0))))
                .containsExactly(1L, 2L);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aDryRunSaysThatItReadAnEarlierPhasesFileAsItWas() {
        Job job = new Job(folder)
                .file("out/IN.csv", "id\n9\n")
                .read("IN", "id\n1\n")
                .write("IN")
                .phase(1)
                .node("AGAIN", "CSV_READER", "fileURL", "out/IN.csv");
        ValueCounter counter = new ValueCounter("9", job.options());
        dryRun(job, counter);
        assertThat(counter.rows(new PortRef("AGAIN", 0))).isEqualTo(1);
        assertThat(WatchedRuns.dryCaveats(job.plan()))
                .containsExactly("AGAIN reads a file that an earlier phase writes, and read it as it is now.");
    }

    @Test
    void aTraceCanBeLimitedToOneFieldAndGivesEachRowItsOwnReason() {
        assertThat(trace(new RowFilter.Holds("20", "id")).exits()).isEmpty();
        assertThat(trace(new RowFilter.Holds("20", "AMOUNT")).exits().get(0).why())
                .startsWith("No row of SHOPS has the key \"Z\". Its key is null");
    }

    private ValueTrace trace(String value) {
        return trace(new RowFilter.Holds(value));
    }

    private ValueTrace trace(RowFilter.Holds value) {
        Job job = new Job(folder)
                .read("ORDERS", "id,shop,amount\n101,A,5\n102,A,20\n103,Z,20\n104,,20\n105,B,20\n106,A,30\n")
                .read("SHOPS", "shop,city,least\nA,Oslo,0\nB,Lyon,50\nC,Graz,0\n")
                .node("BIG", "FILTER", "filterExpression", "$amount > 10")
                .node("JOIN", "HASH_JOIN", "joinKey", "shop", "condition", "$in[0].amount > $in[1].least")
                .node("PICK", "SELECT", "fields", "$id;$shop")
                .node("ONCE", "DEDUP", "dedupKey", "shop")
                .edge("ORDERS", "BIG")
                .edge("BIG", "JOIN")
                .edge("SHOPS", "JOIN:1")
                .edge("JOIN", "PICK")
                .edge("PICK", "ONCE")
                .write("ONCE", "ONCE:1");
        try (RowStore store = new RowStore(RowStore.Limits.of(folder, 1L << 30))) {
            dryRun(job, store);
            return ValueTrace.of(store, value, new Progress());
        }
    }

    private static void dryRun(Job job, RunWatcher watcher) {
        assertThat(Job.await(WatchedRuns.dry(job.plan(), job.options(), watcher))
                        .message())
                .isEmpty();
    }
}
