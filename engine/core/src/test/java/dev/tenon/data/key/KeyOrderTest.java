package dev.tenon.data.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Batch;
import dev.tenon.data.BatchBuilder;
import dev.tenon.data.Schema;
import dev.tenon.testkit.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

/** Keys of several fields, against plain comparison of their values. */
class KeyOrderTest {
    private static final Schema SCHEMA = Job.schema("a:long b:long c");

    @RepeatedTest(40)
    void keysSortAndMatchAsTheirValuesDo(RepetitionInfo repetition) {
        Random random = new Random(repetition.getCurrentRepetition());
        boolean nulls = random.nextBoolean();
        List<List<Object>> rows = new ArrayList<>();
        BatchBuilder builder = new BatchBuilder(SCHEMA);
        for (int row = 0; row < 2000; row++) {
            Object[] values = {
                number(random), number(random), "a\0\1z".repeat(4).substring(random.nextInt(17))
            };
            if (nulls && random.nextInt(5) == 0) {
                values[random.nextInt(3)] = null;
            }
            builder.addValues(values);
            rows.add(Arrays.asList(values));
        }
        int width = 2 + random.nextInt(2);
        List<KeyPart> parts = IntStream.range(0, width)
                .mapToObj(field -> new KeyPart(field, random.nextBoolean()))
                .toList();
        KeyEncoder key = KeyCodec.encoder(SCHEMA, parts, Set.of());
        Batch batch = builder.take();

        Comparator<Integer> plain = (a, b) -> 0;
        for (KeyPart part : parts) {
            Comparator<Object> ascending = Comparator.nullsFirst((a, b) ->
                    a instanceof Long number ? number.compareTo((Long) b) : ((String) a).compareTo((String) b));
            plain = plain.thenComparing(
                    row -> rows.get(row).get(part.field()), part.descending() ? ascending.reversed() : ascending);
        }
        int[] expected = IntStream.range(0, rows.size())
                .boxed()
                .sorted(plain)
                .mapToInt(row -> row)
                .toArray();
        assertThat(key.order(batch)).isEqualTo(expected);
        assertThat(KeySort.order(key.encode(batch))).isEqualTo(expected);

        Keys known = key.encode(batch.slice(0, 500));
        KeyTable table = KeyTable.sizedFor(known, true);
        table.add(known);
        Map<List<Object>, Integer> ids = new HashMap<>();
        rows.subList(0, 500).forEach(row -> ids.putIfAbsent(row.subList(0, width), ids.size()));
        assertThat(table.find(key.encode(batch)))
                .isEqualTo(rows.stream()
                        .mapToInt(row -> ids.getOrDefault(row.subList(0, width), KeyTable.NONE))
                        .toArray());
    }

    /** Of either sign, and beside a change of length in bytes. */
    private static long number(Random random) {
        long edge = random.nextInt(9) == 0 ? Long.MIN_VALUE : 1L << (8 * random.nextInt(8));
        return (edge - random.nextInt(3)) ^ -random.nextInt(2);
    }
}
