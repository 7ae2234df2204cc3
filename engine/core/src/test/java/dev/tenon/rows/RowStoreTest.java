package dev.tenon.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Values;
import dev.tenon.graph.PortRef;
import dev.tenon.runtime.RunResult;
import dev.tenon.runtime.WatchedRuns;
import dev.tenon.testkit.Job;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowStoreTest {
    private static final long PLENTY = 1L << 40;
    private static final int ORDERS = 60_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyValueComesBackAloneAndInItsBlock(long seed) {
        RandomRows random = new RandomRows(seed, 5000);
        try (RowStore store = new RowStore(RowStore.Limits.of(folder, PLENTY))) {
            Rows rows = random.keepIn(store).rows();
            assertThat(rows.size()).isEqualTo(5000);
            for (int field = 0; field < rows.schema().size(); field++) {
                for (int block = 0; block < rows.blocks(); block++) {
                    var column = rows.column(block, field);
                    for (int row = rows.start(block); row < rows.start(block + 1); row += 7) {
                        Object expected = random.values.get(row)[field];
                        assertThat(rows.value(row, field)).isEqualTo(expected);
                        assertThat(Values.get(rows.schema().field(field), column, row - rows.start(block)))
                                .isEqualTo(expected);
                    }
                }
            }
        }
    }

    @Test
    void aRunKeepsEveryOutputAlsoThoseWithoutAnEdge() {
        try (RowStore store = run(RowStore.Limits.of(folder, PLENTY))) {
            RowStore.Kept read = kept(store, "IN", 0);
            assertThat(read.isWhole()).isTrue();
            assertThat(read.rows().value(ORDERS - 1, 1)).isEqualTo("customer number " + ORDERS);
            assertThat(kept(store, "BIG", 1).rows().size()).isEqualTo(10);
            assertThat(kept(store, "SUM", 0).rows().value(0, 0)).hasToString("59990");
        }
    }

    @Test
    void columnsThatANodePassesOnAreWrittenOnce() {
        Job job = orders().node("COPY", "SIMPLE_COPY").edge("IN", "COPY").write("COPY", "COPY:1");
        try (RowStore copied = run(job, RowStore.Limits.of(folder, PLENTY));
                RowStore plain = run(orders().write("IN"), RowStore.Limits.of(folder, PLENTY))) {
            assertThat(kept(copied, "COPY", 1).rows().size()).isEqualTo(ORDERS);
            assertThat(copied.bytesOnDisk()).isLessThan(plain.bytesOnDisk() * 11 / 10);
        }
    }

    @Test
    void theFileHasNoNameThatAKilledProcessCouldLeaveBehind(@TempDir Path temporary) {
        try (RowStore store = run(RowStore.Limits.of(temporary, PLENTY))) {
            assertThat(store.bytesOnDisk()).isGreaterThan(1_000_000);
            assertThat(temporary).isEmptyDirectory();
        }
    }

    @Test
    void atTheCapAnOutputKeepsItsFirstRowsAndASmallResultIsStillWhole() {
        try (RowStore store = run(RowStore.Limits.of(folder, 1 << 20))) {
            assertIsAPart(kept(store, "IN", 0), "a run keeps at most 1 MB of rows");
            assertThat(kept(store, "SUM", 0).isWhole()).isTrue();
        }
    }

    @Test
    void anOutputKeepsNoMoreRowsThanCanBeSorted() {
        try (RowStore store = run(new RowStore.Limits(folder, PLENTY, 50_000, 0, () -> PLENTY))) {
            assertIsAPart(kept(store, "IN", 0), "this much memory can sort at most 50,000 rows");
        }
    }

    @Test
    void whenTheDiskFillsUpTheStoreGivesSpaceBack() {
        AtomicLong looks = new AtomicLong();
        RandomRows random = new RandomRows(1, 20_000);
        try (RowStore store = new RowStore(new RowStore.Limits(
                folder, PLENTY, 1_000_000, 100_000, () -> looks.incrementAndGet() == 8 ? 0 : PLENTY))) {
            RowStore.Kept kept = random.keepIn(store);
            assertThat(kept.shortfall()).isEqualTo("the disk of " + folder + " is nearly full");
            assertThat(kept.sent()).isEqualTo(20_000);
            int last = kept.rows().size() - 1;
            assertThat(last).isBetween(1000, 19_000);
            assertThat(kept.rows().value(last, 9)).isEqualTo(random.values.get(last)[9]);
        }
    }

    @Test
    void aRunSucceedsWhenNothingCanBeKept() {
        Path missing = folder.resolve("missing");
        try (RowStore store = run(new RowStore.Limits(missing, PLENTY, 1_000_000, 0, () -> PLENTY))) {
            RowStore.Kept read = kept(store, "IN", 0);
            assertThat(read.rows().size()).isZero();
            assertThat(read.sent()).isEqualTo(ORDERS);
            assertThat(read.shortfall()).startsWith("no more could be written to " + missing);
        }
    }

    private static void assertIsAPart(RowStore.Kept kept, String reason) {
        int size = kept.rows().size();
        assertThat(kept.isWhole()).isFalse();
        assertThat(kept.sent()).isEqualTo(ORDERS);
        assertThat(kept.shortfall()).isEqualTo(reason);
        assertThat(kept.rows().value(size - 1, 0)).isEqualTo(size);
    }

    private static RowStore.Kept kept(RowStore store, String node, int port) {
        return store.of(new PortRef(node, port)).orElseThrow();
    }

    private Job orders() {
        return new Job(folder)
                .read("IN", Job.lines("id,name", ORDERS, row -> (row + 1) + ",customer number " + (row + 1)));
    }

    private RowStore run(RowStore.Limits limits) {
        Job job = orders().node("BIG", "FILTER", "filterExpression", "$id > 10")
                .node("SUM", "AGGREGATE", "mapping", "$n:=count()")
                .edge("IN", "BIG")
                .edge("BIG", "SUM")
                .write("SUM");
        RowStore store = run(job, limits);
        assertThat(job.rows("SUM")).containsExactly("59990");
        return store;
    }

    private static RowStore run(Job job, RowStore.Limits limits) {
        RowStore store = new RowStore(limits);
        RunResult result = Job.await(WatchedRuns.start(job.plan(), job.options(), store));
        assertThat(result.message()).isEmpty();
        return store;
    }
}
