package dev.tenon.data.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Bytes;
import dev.tenon.data.Column;
import dev.tenon.data.Dates;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import dev.tenon.testkit.Job;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The paths on bytes must agree with the plain ones on strings. */
class FastPathTest {
    private static final Notation POINT = Notation.of(".", "");

    static Stream<Field> fields() {
        return Stream.concat(
                Job.schema(
                        "a:integer b:long c:decimal(12,2) d:decimal(18,9) e:decimal(5,0) f:decimal(18,18) g:number h:date i:time")
                        .fields()
                        .stream(),
                Stream.of("yyyy-MM-dd", "yyyy-MM-dd'T'HH:mm:ss.SSS")
                        .map(format -> Field.of("j", FieldType.DATE).withProperty("format", format)));
    }

    @ParameterizedTest
    @MethodSource("fields")
    void parsingAndFormattingAgreeWithThePlainWay(Field field) {
        Random random = new Random(1);
        List<String> texts = Stream.generate(() -> text(random)).limit(8000).toList();
        Set<Integer> refused = new HashSet<>();
        Column column = new ColumnParser(field, POINT)
                .parse(Cells.of(texts), 0, true, (row, same, text, reason) -> refused.add(row));
        ValueParser plain = new ValueParser(field, POINT);
        int accepted = 0;
        for (int row = 0; row < texts.size(); row++) {
            try {
                Object value = plain.parse(texts.get(row));
                assertThat(column.isNull(row) ? null : ((LongColumn) column).get(row))
                        .as(texts.get(row))
                        .isEqualTo(value == null ? null : Values.toLong(field, value));
                accepted += value == null ? 0 : 1;
                if (value != null && field.property("format") == null) {
                    assertThat(new ColumnFormatter(field)
                                    .format(column.slice(row, row + 1))
                                    .text(0))
                            .isEqualTo(Values.text(Values.get(field, column, row)));
                }
            } catch (BadValue bad) {
                assertThat(refused.contains(row)).as(texts.get(row)).isTrue();
            }
        }
        assertThat(accepted).isGreaterThan(20);
    }

    @Test
    void everyDayOfTheCalendarIsWrittenAndRead() {
        byte[] bytes = new byte[10 + Bytes.SLACK];
        assertThat(LocalDate.of(1, 1, 1)
                        .datesUntil(LocalDate.of(10_000, 1, 1))
                        .filter(day -> {
                            Digits.putDay(bytes, 0, (int) day.toEpochDay());
                            return !new String(bytes, 0, 10, US_ASCII).equals(day.toString())
                                    || Digits.day(bytes, 0) != day.toEpochDay() * Dates.MICROS_PER_DAY;
                        })
                        .limit(3))
                .isEmpty();
    }

    private static String text(Random random) {
        String day = LocalDate.ofEpochDay(random.nextInt(200_000) - 100_000).toString();
        String time = String.format("%02d:%02d:%02d", random.nextInt(25), random.nextInt(61), random.nextInt(61))
                + List.of("", ".5", ".125", ".000001").get(random.nextInt(4));
        long number = random.nextLong() >> random.nextInt(64);
        StringBuilder text = new StringBuilder(List.of(
                        day,
                        day + "T" + time,
                        day + " " + time,
                        time,
                        "" + number,
                        BigDecimal.valueOf(number, random.nextInt(20)).toPlainString(),
                        BigDecimal.valueOf(number, 2).toPlainString())
                .get(random.nextInt(7)));
        if (random.nextInt(3) == 0) {
            text.delete(random.nextInt(text.length()), text.length())
                    .insert(random.nextInt(text.length() + 1), "0-.:/ é9".charAt(random.nextInt(8)));
        } else if (random.nextInt(3) == 0) {
            text.setCharAt(random.nextInt(text.length()), "0-.:/ é9".charAt(random.nextInt(8)));
        }
        return text.toString();
    }
}
