package dev.tenon.designer.panels;

import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.runtime.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A sample as values that a table can show, with a profile of each column. Make it off the UI thread. */
record SampleTable(Schema schema, List<Row> rows, List<Profile> profiles) {
    private static final int WIDEST = 40;

    /** @param number counted from 1 */
    record Row(int number, List<@Nullable Object> values, String searchText) {}

    /** @param width the longest value's characters */
    record Profile(long nulls, long distinct, String range, int width) {}

    static SampleTable of(Sample sample) {
        Schema schema = sample.schema();
        List<Row> rows = new ArrayList<>();
        for (int row = 0; row < sample.rows().size(); row++) {
            List<@Nullable Object> values = new ArrayList<>();
            for (int field = 0; field < schema.size(); field++) {
                values.add(Values.get(schema.field(field), sample.rows().column(field), row));
            }
            rows.add(new Row(
                    row + 1,
                    values,
                    values.stream()
                            .map(Values::text)
                            .collect(Collectors.joining("\t"))
                            .toLowerCase(Locale.ROOT)));
        }
        return new SampleTable(
                schema,
                rows,
                IntStream.range(0, schema.size())
                        .mapToObj(field -> profile(rows, field))
                        .toList());
    }

    /** Nulls first. The values of one column have one type. */
    @SuppressWarnings("unchecked")
    static int compare(@Nullable Object first, @Nullable Object second) {
        if (first == null || second == null) {
            return Boolean.compare(first != null, second != null);
        }
        return first instanceof Comparable<?> comparable
                ? ((Comparable<Object>) comparable).compareTo(second)
                : Values.text(first).compareTo(Values.text(second));
    }

    private static Profile profile(List<Row> rows, int field) {
        List<String> texts = rows.stream()
                .map(row -> row.values().get(field))
                .filter(Objects::nonNull)
                .sorted(SampleTable::compare)
                .map(Values::text)
                .toList();
        return new Profile(
                rows.size() - texts.size(),
                texts.stream().distinct().count(),
                texts.isEmpty() ? "no values" : texts.get(0) + " – " + texts.get(texts.size() - 1),
                Math.min(WIDEST, texts.stream().mapToInt(String::length).max().orElse(0)));
    }
}
