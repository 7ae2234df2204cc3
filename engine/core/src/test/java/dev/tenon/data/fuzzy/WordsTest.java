package dev.tenon.data.fuzzy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Müller & Söhne, S.p.A. | muller and sohne spa
            O'Neil’s B2B-Shop      | oneils b 2 b shop
            Fund XIV, unit 007     | fund 14 unit 7
            J. V. Smith            | j v smith
            ΟΔΌΣ 東京商事           | οδος 東京商事
            --                     | ``
            """)
    void aTextIsSplitIntoPlainWords(String text, String words) {
        assertThat(String.join(" ", Words.of(text))).isEqualTo(words);
    }

    @Test
    void theEditsAndTheDeletionsAgreeWithTheirDefinitions() {
        Random random = new Random(1);
        for (int round = 0; round < 600; round++) {
            String a = word(random);
            String b = word(random);
            assertThat(Math.min(3, Spellings.edits(a, b, 2))).as("%s %s", a, b).isEqualTo(Math.min(3, edits(a, b)));
            List<Long> hashes = new ArrayList<>();
            Spellings.deletions(a, hashes::add);
            for (int gap = 0; gap < a.length(); gap++) {
                assertThat(hashes.get(gap + 1))
                        .isEqualTo(Spellings.hash(
                                new StringBuilder(a).deleteCharAt(gap).toString()));
            }
        }
    }

    private static String word(Random random) {
        return random.ints(1 + random.nextInt(6), 'a', 'd')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private static int edits(String a, String b) {
        if (a.isEmpty() || b.isEmpty()) {
            return a.length() + b.length();
        }
        int least = Math.min(
                edits(a.substring(1), b.substring(1)) + (a.charAt(0) == b.charAt(0) ? 0 : 1),
                1 + Math.min(edits(a.substring(1), b), edits(a, b.substring(1))));
        boolean swapped = a.length() > 1 && b.length() > 1 && a.charAt(0) == b.charAt(1) && a.charAt(1) == b.charAt(0);
        return swapped ? Math.min(least, 1 + edits(a.substring(2), b.substring(2))) : least;
    }
}
