package dev.tenon.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Field;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyPart;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters, sorts and profiles of stored rows agree with plain Java on the same values. */
class RowQueryPropertyTest {
    private static final int ROWS = 4000;

    @TempDir
    Path folder;

    private RandomRows random;
    private Rows rows;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void everyFieldAgrees(long seed) {
        random = new RandomRows(seed, ROWS);
        Random picks = new Random(seed);
        try (RowStore store = new RowStore(RowStore.Limits.of(folder, 1L << 40))) {
            rows = random.keepIn(store).rows();
            for (int field = 0; field < rows.schema().size(); field++) {
                List<Object> present = present(field);
                Object one = present.get(picks.nextInt(present.size()));
                Object other = present.get(picks.nextInt(present.size()));
                checkFilters(field, one, other);
                checkSort(field, picks.nextBoolean());
                checkProfile(field, seed % 2 == 0 ? 20_000 : 1L << 30);
            }
        }
    }

    private void checkFilters(int field, Object one, Object other) {
        Predicate<Object[]> listed = row -> row[field] == null || Objects.deepEquals(row[field], one);
        expect(new RowFilter.OneOf(field, Arrays.asList(one, null), false), listed);
        expect(new RowFilter.OneOf(field, Arrays.asList(one, null), true), listed.negate());
        String text = Values.text(one);
        String part = text.substring(0, Math.min(text.length(), 4)).toUpperCase(Locale.ROOT);
        expect(new RowFilter.Contains(field, part), row -> holds(row[field], part));
        expect(
                new RowFilter.Contains(RowFilter.ANY_FIELD, part),
                row -> Arrays.stream(row).anyMatch(value -> holds(value, part)));
        assertThat(places(matching(new RowFilter.Holds(text))))
                .containsAll(placesWhere(row -> Objects.deepEquals(row[field], one)));
        Field declared = rows.schema().field(field);
        if (!declared.name().matches("text|flag|raw")) {
            // A typed day stands for all of that day, so the end is given with its time.
            String end = declared.name().equals("day") ? other.toString() : Values.text(other);
            expect(
                    RowFilter.Between.typed(field, declared, text, end),
                    row -> row[field] != null && compare(row[field], one) >= 0 && compare(row[field], other) <= 0);
        }
    }

    private void checkSort(int field, boolean descending) {
        Comparator<Integer> rising = Comparator.comparing(
                row -> random.values.get(row)[field], Comparator.nullsFirst(RowQueryPropertyTest::compare));
        Rows odd = matching(ColumnProfile.is(6, false));
        RowView view = RowView.sorted(odd, List.of(new KeyPart(field, descending)), new Progress());
        assertThat(IntStream.range(0, view.size()).map(view::place).boxed().toList())
                .isEqualTo(places(odd).stream()
                        .sorted(descending ? rising.reversed() : rising)
                        .toList());
    }

    private void checkProfile(int field, long memory) {
        List<Object> present = present(field);
        ColumnProfile profile = ColumnProfile.of(rows, field, memory, new Progress());
        Map<String, Long> counts = present.stream().collect(Collectors.groupingBy(Values::text, Collectors.counting()));
        assertThat(profile.nulls()).isEqualTo(ROWS - present.size());
        assertThat(profile.distinct()).isEqualTo(counts.size());
        assertThat(profile.least()).isEqualTo(Collections.min(present, RowQueryPropertyTest::compare));
        assertThat(profile.greatest()).isEqualTo(Collections.max(present, RowQueryPropertyTest::compare));
        assertThat(profile.commonest().stream().map(ColumnProfile.Bar::rows).toList())
                .isEqualTo(counts.values().stream()
                        .sorted(Comparator.reverseOrder())
                        .limit(ColumnProfile.MOST_VALUES)
                        .toList());
        if (rows.schema().field(field).type().isNumeric()) {
            assertThat(new BigDecimal(profile.sum().toString()))
                    .isEqualByComparingTo(present.stream()
                            .map(value -> new BigDecimal(value.toString()))
                            .reduce(BigDecimal.ZERO, BigDecimal::add));
        }
        if (!rows.schema().field(field).name().matches("text|flag|raw")) {
            assertThat(profile.histogram().stream()
                            .mapToLong(ColumnProfile.Bar::rows)
                            .sum())
                    .isEqualTo(present.size());
        }
        for (ColumnProfile.Bar bar :
                profile.histogram().isEmpty() ? profile.commonest().subList(0, 2) : profile.histogram()) {
            assertThat((long) matching(bar.filter()).size()).as("%s", bar).isEqualTo(bar.rows());
        }
    }

    private void expect(RowFilter filter, Predicate<Object[]> oracle) {
        assertThat(places(matching(filter))).as("%s", filter).isEqualTo(placesWhere(oracle));
    }

    private Rows matching(RowFilter filter) {
        return MatchingRows.of(rows, List.of(filter), new Progress());
    }

    private static List<Integer> places(Rows some) {
        return IntStream.range(0, some.size()).map(some::place).boxed().toList();
    }

    private List<Integer> placesWhere(Predicate<Object[]> oracle) {
        return IntStream.range(0, ROWS)
                .filter(row -> oracle.test(random.values.get(row)))
                .boxed()
                .toList();
    }

    private List<Object> present(int field) {
        return random.values.stream()
                .map(row -> row[field])
                .filter(Objects::nonNull)
                .toList();
    }

    private static boolean holds(Object value, String part) {
        return value != null && Values.text(value).toUpperCase(Locale.ROOT).contains(part);
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object first, Object second) {
        return first instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) second)
                : ((Comparable<Object>) first).compareTo(second);
    }
}
