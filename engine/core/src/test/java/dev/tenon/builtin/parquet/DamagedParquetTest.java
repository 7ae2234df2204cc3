package dev.tenon.builtin.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.runtime.RunResult;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DamagedParquetTest {
    @TempDir
    Path folder;

    private Job reading(byte[] bytes) {
        return new Job(folder)
                .file("bad.parquet", bytes)
                .node("R", "PARQUET_READER", "fileURL", "bad.parquet")
                .write("R");
    }

    private byte[] ofDuckDb(String query, String... options) throws SQLException, IOException {
        try (Duck duck = new Duck(folder)) {
            duck.write("good.parquet", query, options);
        }
        return Files.readAllBytes(folder.resolve("good.parquet"));
    }

    @Test
    void whatIsNoWholePlainFileSaysWhatItIs() throws SQLException, IOException {
        byte[] good = ofDuckDb("select 1 as id");
        assertThat(reading(new byte[0]).failure()).contains("bad.parquet: it is empty");
        assertThat(reading("id,name\n1,Ida\n".getBytes(UTF_8)).failure()).contains("it is not a Parquet file");
        assertThat(reading(Arrays.copyOf(good, good.length - 1)).failure()).contains("cut off");
        byte[] longFooter = good.clone();
        ByteBuffer.wrap(longFooter).order(ByteOrder.LITTLE_ENDIAN).putInt(good.length - 8, Integer.MAX_VALUE);
        assertThat(reading(longFooter).failure()).contains("its footer is longer than the file");
        byte[] encrypted = good.clone();
        encrypted[3] = 'E';
        encrypted[good.length - 1] = 'E';
        assertThat(reading(encrypted).failure()).contains("it is encrypted");
    }

    @Test
    void aChangedValueInTenonsOwnFileIsNoticed() throws IOException {
        new Job(folder)
                .read("R", "name\nIda\n")
                .node("W", "PARQUET_WRITER", "fileURL", "good.parquet", "compression", "none")
                .edge("R", "W")
                .run();
        byte[] bytes = Files.readAllBytes(folder.resolve("good.parquet"));
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("Ida")] = 'A';
        assertThat(reading(bytes).failure()).contains("field \"name\", from row 1", "checksum");
    }

    /** Without checksums a change may give other values, but never a crash. */
    @ParameterizedTest
    @CsvSource({"uncompressed,v1", "uncompressed,v2", "snappy,v1", "zstd,v2"})
    void randomDamageIsReadOrRefusedInWords(String codec, String version) throws SQLException, IOException {
        byte[] good = ofDuckDb(
                "select *, [id, null] as list, map {text: day} as map from (" + Duck.ALL_TYPES
                        + ") where id < 60 and text is not null",
                "compression " + codec,
                "parquet_version " + version);
        Random random = new Random(7);
        int refused = 0;
        for (int trial = 0; trial < Integer.getInteger("trials", 60); trial++) {
            byte[] bytes = good.clone();
            int at = random.nextInt(bytes.length - 4);
            Arrays.fill(bytes, at, at + 1 + random.nextInt(4), (byte) (random.nextBoolean() ? -1 : random.nextInt()));
            RunResult result = Job.await(reading(bytes).start());
            if (!result.isOk()) {
                assertThat(result.message())
                        .as("trial %d", trial)
                        .contains("bad.parquet")
                        .doesNotContain("unexpected failure", "Exception");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
