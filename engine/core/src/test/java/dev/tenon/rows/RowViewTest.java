package dev.tenon.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyPart;
import dev.tenon.runtime.Sample;
import dev.tenon.testkit.Job;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Typed filters, odd values, and the ways out of a view. */
class RowViewTest {
    private static final Schema SALES = Job.schema("name price:decimal(9,2) day:date");

    private final Rows sales = rows(
            SALES,
            new Object[] {"=1+1", new BigDecimal("1234.50"), LocalDateTime.parse("2025-03-31T14:30")},
            new Object[] {"007", new BigDecimal("7.00"), LocalDateTime.parse("2025-04-01T00:00")},
            new Object[] {"a\t\"b\"", null, null});

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1234.5           | 1
            1,234.50         | 1
            1234.501         | 0
            7                | 1
            007              | 1
            =1+1             | 1
            1                | 0
            2025-04-01       | 1
            2025-03-31       | 0
            2025-03-31 14:30 | 1
            null             | 0
            1e999            | 0
            """)
    void aRowHoldsAValueIfSomeFieldEqualsIt(String value, int expected) {
        assertThat(count(sales, new RowFilter.Holds(value))).isEqualTo(expected);
    }

    @Test
    void aRangeThatEndsOnADayIncludesAllOfIt() {
        assertThat(count(sales, RowFilter.Between.typed(2, SALES.field(2), "", "2025-03-31")))
                .isEqualTo(1);
        assertThat(count(sales, RowFilter.Between.typed(1, SALES.field(1), "7.001", "1e30")))
                .isEqualTo(1);
        assertThatThrownBy(() -> RowFilter.Between.typed(1, SALES.field(1), "1,5", ""))
                .hasMessage("\"1,5\" is no value for price; write it as 1234.5");
    }

    @Test
    void aProfileBearsInfinityAndNoRows() {
        Schema numbers = Job.schema("x:number");
        Rows odd =
                rows(numbers, new Object[] {Double.NaN}, new Object[] {1.5}, new Object[] {Double.NEGATIVE_INFINITY});
        ColumnProfile profile = ColumnProfile.of(odd, 0, new Progress());
        assertThat(profile.distinct()).isEqualTo(3);
        assertThat(profile.least()).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(count(odd, new RowFilter.Holds("NaN"))).isEqualTo(1);
        assertThat(ColumnProfile.of(rows(numbers), 0, new Progress()))
                .isEqualTo(new ColumnProfile(0, 0, 0, null, null, null, List.of(), List.of()));
    }

    @Test
    void aYearOfDaysGetsABarForEachMonth() {
        Object[][] days = IntStream.range(0, 365)
                .mapToObj(day ->
                        new Object[] {LocalDateTime.parse("2025-01-01T00:00").plusDays(day)})
                .toArray(Object[][]::new);
        assertThat(ColumnProfile.of(rows(Job.schema("day:date"), days), 0, new Progress())
                        .histogram())
                .extracting(ColumnProfile.Bar::rows)
                .containsExactly(31L, 28L, 31L, 30L, 31L, 30L, 31L, 31L, 30L, 31L, 30L, 31L);
    }

    @Test
    void aCopyIsQuotedAsSpreadsheetsExpect() {
        RowView view = RowView.sorted(sales, List.of(new KeyPart(1, false)), new Progress());
        assertThat(RowExport.asText(view, new RowExport.Cells(0, 2, 0, 2), true, new Progress()))
                .isEqualTo("name\tprice\n\"a\t\"\"b\"\"\"\t\n007\t7.00");
        assertThatThrownBy(() -> RowExport.asText(view, new RowExport.Cells(0, 3_000_000, 0, 2), true, new Progress()))
                .hasMessageStartingWith("Nothing was copied: a copy holds at most 5,000,000 cells");
    }

    @Test
    void aViewIsSavedFilteredAndSorted() {
        Rows priced = MatchingRows.of(sales, List.of(new RowFilter.Between(1, null, null, true)), new Progress());
        RowView view = RowView.sorted(priced, List.of(new KeyPart(1, false)), new Progress());
        RowExport.save(view, folder.resolve("my rows.CSV"), new Progress());
        assertThat(folder.resolve("my rows.CSV"))
                .hasContent("name,price,day\n007,7.00,2025-04-01\n=1+1,1234.50,2025-03-31 14:30:00\n");
        RowExport.save(view, folder.resolve("rows.xlsx"), new Progress());
        Job job = new Job(folder)
                .node("IN", "SPREADSHEET_READER", "fileURL", "rows.xlsx")
                .write("IN");
        job.run();
        assertThat(job.rows("IN")).extracting(line -> line.split(",", -1)[0]).containsExactly("007", "=1+1");
    }

    @Test
    void aCancelledSaveLeavesTheEarlierFile() throws Exception {
        Path file = Files.writeString(folder.resolve("rows.csv"), "earlier");
        Progress progress = new Progress();
        progress.cancel();
        assertThatThrownBy(() -> RowExport.save(RowView.of(sales), file, progress))
                .isInstanceOf(CancellationException.class);
        assertThat(file).hasContent("earlier");
        assertThatThrownBy(() -> RowExport.save(RowView.of(sales), folder.resolve("rows.xls"), new Progress()))
                .hasMessageContaining("must end in .csv or .xlsx");
    }

    private static int count(Rows rows, RowFilter filter) {
        return MatchingRows.of(rows, List.of(filter), new Progress()).size();
    }

    private static Rows rows(Schema schema, Object[]... values) {
        BatchBuilder rows = new BatchBuilder(schema);
        for (Object[] row : values) {
            rows.addValues(row);
        }
        return Rows.of(new Sample(schema, rows.take()));
    }
}
