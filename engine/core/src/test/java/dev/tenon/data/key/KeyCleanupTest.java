package dev.tenon.data.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyCleanupTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "punctuation~INV 12/529~INV12529~true",
                "punctuation~O’Brien – Cork~OBrienCork~true",
                "punctuation~Müller~Muller~false",
                "punctuation~Cafe\u0301~Cafe~false",
                "punctuation~a-b~A-B~false",
                "punctuation;leadingZeros~0-07~7~true",
                "accents~Caf\u00E9~Cafe\u0301~true",
                "accents~Łódź~Lodz~true",
                "accents~ﬁn Ａ1~fin A1~true",
                "accents~a-b~ab~false",
                "accents;punctuation~काम~कम~false",
                "accents~バス~ハス~false",
                "accents~バス~ﾊﾞｽ~true",
                "accents;ignoreCase~İSTANBUL~ıstanbul~true",
                "accents;punctuation;ignoreCase~Société Générale, S.A.~SOCIETE GENERALE SA~true"
            })
    void keysAreEqualOnlyIfTheCleanupsCoverTheirDifference(String settings, String one, String other, boolean equal) {
        Set<KeyCleanup> cleanups = KeyCleanup.named(List.of(settings.split(";")));
        BytesColumnBuilder texts = new BytesColumnBuilder(2, 16);
        texts.add(one);
        texts.add(other);
        BytesColumn clean = KeyCleanup.apply(cleanups, texts.build());
        assertThat(clean.text(0).equals(clean.text(1))).isEqualTo(equal);
        assertThat(clean.text(0)).isEqualTo(KeyCleanup.apply(cleanups, one));
    }
}
