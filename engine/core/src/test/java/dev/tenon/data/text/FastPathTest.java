package dev.tenon.data.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Dates;
import dev.tenon.data.Digits;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Values;
import dev.tenon.testkit.Job;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(strings = {"", "yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd'T'HH:mm:ss"})
    void timestampsAreWrittenAsThePlainWayWritesThem(String format) {
        Random moments = new Random(1);
        ColumnFormatter formatter =
                new ColumnFormatter(Field.of("t", FieldType.DATE).withProperty("format", format));
        for (int trial = 0; trial < 3000; trial++) {
            LocalDateTime moment = LocalDate.of(1 + moments.nextInt(9999), 1, 1)
                    .atStartOfDay()
                    .plusDays(moments.nextInt(365))
                    .plusSeconds(trial % 5 == 0 ? 0 : moments.nextInt(86_400))
                    .plusNanos(trial % 7 == 0 ? 999_999_000 : 0);
            List<LocalDateTime> both = List.of(moment, moment.plusSeconds(1));
            BytesColumn texts = formatter.format(
                    new LongColumn(2, both.stream().mapToLong(Dates::toMicros).toArray(), null));
            assertThat(List.of(texts.text(0), texts.text(1)))
                    .isEqualTo(both.stream()
                            .map(value -> format.isEmpty()
                                    ? Values.text(value)
                                    : DateTimeFormatter.ofPattern(format).format(value))
                            .toList());
        }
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

    /** A column of usual cells is read by other loops than a mixed one, so here each column has at most one odd cell. */
    @ParameterizedTest
    @MethodSource("fields")
    void aColumnOfUsualCellsIsReadAsThePlainWayReadsIt(Field field) {
        Random random = new Random(2);
        ValueParser plain = new ValueParser(field, POINT);
        for (int trial = 0; trial < 1500; trial++) {
            List<String> texts = new ArrayList<>();
            for (int row = 0; row < 3; row++) {
                texts.add(
                        field.type() == FieldType.DATE
                                ? LocalDate.ofEpochDay(random.nextInt(96_000) - 27_000)
                                        .toString()
                                : BigDecimal.valueOf(
                                                random.nextInt(1 << 30) >> random.nextInt(30),
                                                Math.max(0, field.scale()))
                                        .toPlainString());
            }
            StringBuilder odd = new StringBuilder(texts.get(1));
            int at = random.nextInt(odd.length());
            texts.set(
                    1,
                    odd.replace(
                                    at,
                                    at + random.nextInt(2),
                                    List.of("", "0", "1", "3", "9", "-", ".", ":", "/", " ", "é")
                                            .get(random.nextInt(11)))
                            .toString());
            Set<Integer> refused = new HashSet<>();
            Column column = new ColumnParser(field, POINT)
                    .parse(Cells.of(texts), 0, true, (row, same, text, reason) -> refused.add(row));
            for (int row = 0; row < texts.size(); row++) {
                try {
                    Object value = plain.parse(texts.get(row));
                    assertThat(column.isNull(row) ? null : ((LongColumn) column).get(row))
                            .as("%s", texts)
                            .isEqualTo(value == null ? null : Values.toLong(field, value));
                    assertThat(refused).doesNotContain(row);
                } catch (BadValue bad) {
                    assertThat(refused).as("%s", texts).contains(row);
                }
            }
        }
    }

    @Test
    void everyUsualDayIsReadAndNoOther() {
        long[] value = new long[1];
        for (int year : new int[] {1899, 1900, 1969, 2000, 2023, 2024, 2100, 2155, 2156}) {
            for (int month = 0; month < 34; month++) {
                for (int day = 0; day < 34; day++) {
                    boolean usual = year >= 1900
                            && year <= 2155
                            && month >= 1
                            && month <= 12
                            && YearMonth.of(year, month).isValidDay(day);
                    String text = String.format("%d-%02d-%02d", year, month, day);
                    assertThat(UsualCells.days(Cells.of(List.of(text)), 0, value))
                            .as(text)
                            .isEqualTo(usual);
                    if (usual) {
                        assertThat(value[0])
                                .isEqualTo(LocalDate.of(year, month, day).toEpochDay() * Dates.MICROS_PER_DAY);
                    }
                }
            }
        }
    }

    @Test
    void theTellingRowsGiveTheSameFieldAsAllRows() {
        Random random = new Random(3);
        int sifted = 0;
        for (int trial = 0; trial < 3000; trial++) {
            int scale = random.nextInt(6);
            int bits = random.nextInt(63);
            List<String> texts = Stream.generate(() -> random.nextInt(9) == 0
                            ? ""
                            : random.nextInt(40) == 0
                                    ? text(random)
                                    : BigDecimal.valueOf(
                                                    (random.nextLong() >> bits)
                                                            / 100
                                                            * (random.nextBoolean() ? 100 : 1),
                                                    scale)
                                            .toPlainString())
                    .limit(1 + random.nextInt(12))
                    .toList();
            Cells cells = Cells.of(texts);
            int[] telling = TellingRows.of(cells, 0);
            sifted += telling == null ? 0 : 1;
            assertThat(inferred(cells, telling)).as("%s", texts).isEqualTo(inferred(cells, null));
        }
        assertThat(sifted).isGreaterThan(1000);
    }

    private static List<Field> inferred(Cells cells, int[] telling) {
        InferredColumns columns = new InferredColumns(Notation.UNKNOWN, false, false);
        do {
            columns.column(0).add(cells, 0, telling);
        } while (columns.needsSecondPass());
        return columns.fields(List.of("a"));
    }
}
