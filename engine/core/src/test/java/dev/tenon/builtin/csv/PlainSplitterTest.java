package dev.tenon.builtin.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Bytes;
import dev.tenon.data.text.Cells;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlainSplitterTest {
    private static final CsvSyntax SYNTAX = new CsvSyntax(new byte[] {';'}, (byte) '"', new byte[] {'#'}, false);

    @Test
    void whatItTakesIsSplitAsTheGeneralSplitterDoes() {
        Random random = new Random(1);
        Splitter plain = new Splitter(SYNTAX);
        int taken = 0;
        for (int trial = 0; trial < 3000; trial++) {
            int width = 1 + random.nextInt(40);
            String text = table(random, width, trial % 20 == 0 ? 400 : 4);
            byte[] bytes = text.getBytes(UTF_8);
            Chunker.Chunk chunk =
                    new Chunker.Chunk(Arrays.copyOf(bytes, bytes.length + Bytes.SLACK), 0, bytes.length, false, false);
            Cells cells = plain.splitPlain(chunk, width);
            if (cells != null) {
                taken++;
                Splitter general = new Splitter(SYNTAX);
                assertThat(texts(cells)).as(text).isEqualTo(texts(general.split(chunk, width, width)));
                assertThat(general.faults()).isEmpty();
                assertThat(plain.lines()).isEqualTo(general.lines());
                assertThat(plain.wasAscii()).isEqualTo(bytes.length == text.length());
            }
        }
        assertThat(taken).isBetween(1500, 2700);
    }

    /** Half of these have one flaw, such as a line end of the other kind or a cell too many. */
    private static String table(Random random, int width, int mostRows) {
        String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
        int longest = 2 + random.nextInt(12);
        StringBuilder text = new StringBuilder();
        for (int row = random.nextInt(mostRows); row >= 0; row--) {
            text.append(Stream.generate(() -> "x".repeat(random.nextInt(longest)))
                    .limit(width)
                    .collect(Collectors.joining(";", "", lineEnd)));
        }
        if (text.length() > 2 && random.nextBoolean()) {
            int at = random.nextInt(text.length() - 1);
            text.replace(
                    at,
                    at + random.nextInt(2),
                    List.of("", ";", "\n", "\r", "\r\n", "#", "é", "\0").get(random.nextInt(8)));
        }
        return text.toString();
    }

    private static List<String> texts(Cells cells) {
        return IntStream.range(0, cells.rows() * cells.width())
                .mapToObj(i -> cells.text(i / cells.width(), i % cells.width()))
                .toList();
    }
}
