package dev.tenon.builtin.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.data.FileVersion;
import dev.tenon.data.StagedFile;
import dev.tenon.testkit.Job;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileInputTest {
    private static final String TEXT = "0123456789".repeat(100);

    @TempDir
    Path folder;

    private interface Change {
        void make(Path file) throws IOException;
    }

    private String readAround(Change change) throws IOException {
        Path file = Files.writeString(folder.resolve("in"), TEXT);
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        try (InputStream in = FileInput.open(file, UTF_8)) {
            String start = new String(in.readNBytes(500), UTF_8);
            change.make(file);
            return start + new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void aFileThatIsCutOrRewrittenFails() {
        for (String text : List.of(
                "", TEXT.substring(0, 700), "x" + TEXT.substring(1), TEXT.substring(0, 999) + "x", "x" + TEXT)) {
            assertThatThrownBy(() -> readAround(file -> Files.writeString(file, text)))
                    .hasMessageContaining("cut or rewritten");
        }
    }

    @Test
    void aFileMayGrowOrBeReplacedWhole() throws IOException {
        assertThat(readAround(file -> Files.writeString(file, "more", StandardOpenOption.APPEND)))
                .isEqualTo(TEXT + "more");
        assertThat(readAround(file -> StagedFile.replace(file, "other"))).isEqualTo(TEXT);
    }

    @Test
    void aReaderThatStopsEarlyOrFollowsNoticesToo() throws IOException {
        Path file = Files.writeString(folder.resolve("in"), TEXT);
        try (InputStream part = FileInput.open(file, UTF_8);
                InputStream followed = FileInput.open(file, UTF_8)) {
            assertThat(part.readNBytes(10)).hasSize(10);
            assertThat(followed.readAllBytes()).hasSize(1000);
            Files.writeString(file, "ab", StandardOpenOption.APPEND);
            assertThat(followed.readAllBytes()).asString(UTF_8).isEqualTo("ab");
            Files.writeString(file, "x".repeat(2000));
            assertThatThrownBy(part::close).hasMessageContaining("cut or rewritten");
            assertThatThrownBy(followed::read).hasMessageContaining("cut or rewritten");
        }
    }

    @Test
    void aVersionShowsAChangeToOtherReaders() throws IOException {
        Path file = Files.writeString(folder.resolve("in"), TEXT);
        FileVersion version = FileVersion.of(file);
        version.requireUnchanged();
        Files.writeString(file, "x");
        assertThatThrownBy(version::requireUnchanged).hasMessageContainingAll(file.toString(), "cut or rewritten");
    }

    @Test
    void aGzipFileCanEndOnlyWhereAMemberEnds() throws IOException {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        Map<Integer, String> whole = new HashMap<>();
        for (String line : List.of("a\n", "b\n")) {
            try (OutputStream out = new GZIPOutputStream(members)) {
                out.write(line.getBytes(UTF_8));
            }
            whole.put(members.size(), whole.isEmpty() ? line : "a\n" + line);
        }
        members.writeBytes("tail".getBytes(UTF_8));
        for (int length = 0; length <= members.size(); length++) {
            Path file = Files.write(folder.resolve("in.gz"), Arrays.copyOf(members.toByteArray(), length));
            if (whole.containsKey(length)) {
                assertThat(read(file)).isEqualTo(whole.get(length));
            } else {
                assertThatThrownBy(() -> read(file)).as("%d bytes", length).hasMessageContaining("gzip");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"CSV_READER", "JSON_READER", "FLAT_FILE_READER"})
    void anEmptyGzipFileIsExplained(String type) {
        Job job = new Job(folder)
                .file("in.gz", "")
                .node("R", type, "fileURL", "in.gz")
                .write("R")
                .declare("R", Job.schema("a"));
        assertThat(job.failure())
                .contains("in.gz", "empty or not in gzip format")
                .doesNotContain("Exception");
    }

    private static String read(Path file) throws IOException {
        try (InputStream in = FileInput.open(file, UTF_8)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
