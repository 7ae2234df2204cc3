package dev.tenon.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @ParameterizedTest
    @CsvSource({"Regoin,Region", "region,Region", "Qyt,Qty", "Unit,Unit Price", "Margin,", "parse,", "x,"})
    void onlyANearMissIsSuggested(String wrong, String meant) {
        assertThat(Names.nearest(wrong, List.of("Region", "Qty", "Unit Price", "json2xml", "y")))
                .isEqualTo(Optional.ofNullable(meant));
    }
}
