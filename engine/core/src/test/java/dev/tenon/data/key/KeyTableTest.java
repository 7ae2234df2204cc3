package dev.tenon.data.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.BatchBuilder;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Schema;
import dev.tenon.testkit.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table changes its form when keys stop rising or grow long. Ids must not notice. */
class KeyTableTest {
    @ParameterizedTest
    @ValueSource(strings = {"a:long", "a"})
    void idsCountFirstAppearancesWhateverTheFormOfTheTable(String field) {
        Schema schema = Job.schema(field);
        KeyEncoder key = KeyCodec.encoder(schema, List.of(new KeyPart(0, false)), Set.of());
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            Map<Object, Integer> ids = new HashMap<>();
            KeyTable table = null;
            long rising = -20;
            for (int round = 0; round < 8; round++) {
                List<Object> values = new ArrayList<>();
                BatchBuilder batch = new BatchBuilder(schema);
                for (int row = 0; row < 50; row++) {
                    rising += random.nextInt(3);
                    long number = round < seed % 8 ? rising : random.nextLong() >> (20 + random.nextInt(44));
                    values.add(
                            seed % 3 == 0 && random.nextInt(90) == 0
                                    ? null
                                    : field.equals("a") ? (Object) ("é" + number) : (Object) number);
                    batch.addValues(new Object[] {values.get(row)});
                }
                Keys keys = key.encode(batch.take());
                table = table == null ? KeyTable.like(keys, true) : table;
                assertThat(table.find(keys))
                        .isEqualTo(values.stream()
                                .mapToInt(value -> ids.getOrDefault(value, KeyTable.NONE))
                                .toArray());
                assertThat(table.add(keys))
                        .isEqualTo(values.stream()
                                .mapToInt(value -> {
                                    ids.putIfAbsent(value, ids.size());
                                    return ids.get(value);
                                })
                                .toArray());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 50, 100_000})
    void aLookupFindsItsKeysAndNoOthersHoweverFarApartTheyLie(int spacing) {
        Random random = new Random(spacing);
        long[] known = LongStream.range(-100, 400)
                .map(i -> i * spacing + random.nextInt(spacing))
                .toArray();
        KeyTable table = KeyTable.sizedFor(Keys.of(new LongColumn(known.length, known, null)), true);
        table.add(Keys.of(new LongColumn(known.length, known, null)));
        long[] asked = LongStream.concat(
                        LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE),
                        LongStream.of(known).flatMap(key -> LongStream.of(key - 64, key, key + 1, key + 64, 3 * key)))
                .toArray();
        assertThat(table.find(Keys.of(new LongColumn(asked.length, asked, null))))
                .isEqualTo(LongStream.of(asked)
                        .mapToInt(key -> Math.max(KeyTable.NONE, Arrays.binarySearch(known, key)))
                        .toArray());
    }
}
