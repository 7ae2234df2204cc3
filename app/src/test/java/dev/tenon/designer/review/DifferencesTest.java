package dev.tenon.designer.review;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferencesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Harbour Lane Bakery  | BAKERY, Harbor Lane  | Harbo[u]r Lane Bakery
            Northern Steel Works | Northern Glass Works | Northern [Steel] Works
            Fund 1906            | Fund 1902            | Fund 190[6]
            Meridian             | Meridian North       | Meridian
            """)
    void whatTheOtherTextLacksIsMarked(String text, String other, String marked) {
        assertThat(Differences.of(text, other).stream()
                        .map(piece -> piece.differs() ? "[" + piece.text() + "]" : piece.text())
                        .collect(Collectors.joining()))
                .isEqualTo(marked);
    }
}
