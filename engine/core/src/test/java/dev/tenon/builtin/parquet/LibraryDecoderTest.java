package dev.tenon.builtin.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.data.Bytes;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.LongColumn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayWriter;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The encodings that DuckDB does not write, and pages that lie about their sizes. */
class LibraryDecoderTest {
    private static final SchemaElement TEXT = new SchemaElement("t").setType(Type.BYTE_ARRAY);

    private static PageBytes page(byte[] bytes) {
        return new PageBytes(Arrays.copyOf(bytes, bytes.length + Bytes.SLACK), 0, bytes.length);
    }

    private static PageBytes page(String hex) {
        return page(HexFormat.ofDelimiter(" ").parseHex(hex));
    }

    @Test
    void valuesShareTheirStarts() throws IOException {
        List<String> words = List.of("axis", "axle", "", "babble", "babyhood");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ValuesWriter writer = new DeltaByteArrayWriter(64, 1024, HeapByteBufferAllocator.getInstance())) {
            words.forEach(word -> writer.writeBytes(Binary.fromString(word)));
            writer.getBytes().writeAllTo(bytes);
        }
        BytesColumn read = (BytesColumn) ValueDecoder.of(Encoding.DELTA_BYTE_ARRAY, TEXT, page(bytes.toByteArray()), 5)
                .read(5);
        assertThat(IntStream.range(0, 5).mapToObj(read::text)).containsExactlyElementsOf(words);
    }

    @Test
    void booleansComeInRuns() {
        SchemaElement flags = new SchemaElement("b").setType(Type.BOOLEAN);
        LongColumn read = (LongColumn) ValueDecoder.of(Encoding.RLE, flags, page("04 00 00 00 04 01 03 02"), 5)
                .read(5);
        assertThat(read.values()).containsExactly(1, 1, 0, 1, 0);
    }

    @Test
    void oldLevelsHaveTheirHighestBitFirst() {
        int[] levels = new int[8];
        new RunDecoder(LibraryDecoder.oldLevelsAsRuns(page("05 39 77"), 7, 8), 3).read(levels, 0, 8);
        assertThat(levels).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    }

    @ParameterizedTest
    @CsvSource({
        "two billion values, 80 01 04 ff ff ff ff 07 00",
        "a block of a billion, 80 80 80 80 04 01 01 00",
        "a shared start of a billion bytes, 80 01 04 01 80 80 80 80 08 80 01 04 01 00"
    })
    void aSizeThatThePageCannotHoldIsRefusedBeforeItIsAllocated(String claim, String hex) {
        assertThatThrownBy(() -> ValueDecoder.of(Encoding.DELTA_BYTE_ARRAY, TEXT, page(hex), Integer.MAX_VALUE))
                .as(claim)
                .hasMessage("the file is damaged: a page is not valid in its encoding, DELTA_BYTE_ARRAY");
    }
}
