package dev.tenon.designer.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTextsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            999                    | 999
            -123456.50             | -123,456.50
            1234567                | 1,234,567
            0.66666666             | 0.6666…
            2.5000000              | 2.5000
            0.00000123456          | 0.000001234…
            -0.00001               | -0.00001
            """)
    void numbersAreGroupedAndALongFractionIsCutAndMarked(BigDecimal number, String shown) {
        assertThat(ValueTexts.of(number)).isEqualTo(shown);
    }

    @Test
    void aYearIsNotGroupedAndAHugeSumIsMarkedAsRounded() {
        assertThat(ValueTexts.of(Field.of("Fiscal Year", FieldType.INTEGER), 2025))
                .isEqualTo("2025");
        assertThat(ValueTexts.of(0.1 + 0.2)).isEqualTo("0.3000…");
        assertThat(ValueTexts.of(1e300)).isEqualTo("1.0E300");
        assertThat(ValueTexts.brief(new BigDecimal("11364965000000.25"))).isEqualTo("≈11.36T");
    }
}
