package dev.tenon.data.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.LongColumn;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SortedKeysTest {
    @Test
    void findsWhatCountingFindsHoweverTheKeysAreSpread() {
        Random random = new Random(1);
        for (int trial = 0; trial < 300; trial++) {
            int narrowest = random.nextInt(64);
            long[] values = LongStream.generate(() -> random.nextInt(20) == 0
                            ? random.nextBoolean() ? Long.MAX_VALUE : Long.MIN_VALUE
                            : random.nextLong() >> Math.max(narrowest, random.nextInt(64)))
                    .limit(random.nextInt(random.nextBoolean() ? 5 : 200))
                    .sorted()
                    .toArray();
            int from = random.nextInt(values.length / 4 + 1);
            SortedKeys sorted = new SortedKeys(Keys.of(new LongColumn(values.length, values, null)), from);
            long[] wanted = LongStream.concat(LongStream.of(0), LongStream.of(values))
                    .map(value -> value + random.nextInt(3) - 1)
                    .toArray();
            Keys others = Keys.of(new LongColumn(wanted.length, wanted, null));
            for (int row = 0; row < wanted.length; row++) {
                long limit = wanted[row];
                boolean orEqual = random.nextBoolean();
                assertThat(sorted.firstGreater(others, row, orEqual) - from)
                        .isEqualTo(LongStream.of(values)
                                .skip(from)
                                .filter(value -> orEqual ? value < limit : value <= limit)
                                .count());
            }
        }
    }
}
