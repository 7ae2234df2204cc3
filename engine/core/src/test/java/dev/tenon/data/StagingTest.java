package dev.tenon.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class StagingTest {
    @TempDir
    Path folder;

    /** In a process of its own: stages a file, says so, and commits when its input ends. */
    public static void main(String[] arguments) throws IOException {
        Staging staging = new Staging();
        write(staging.stage(Path.of(arguments[0]), null), "child\n");
        System.out.println("staged");
        System.in.readAllBytes();
        commit(staging);
    }

    private static ProcessBuilder child(String file) {
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                StagingTest.class.getName(),
                file);
    }

    private static void write(StagedFile file, String text) throws IOException {
        try (OutputStream out = file.open()) {
            out.write(text.getBytes(UTF_8));
        }
    }

    private static void commit(Staging staging) {
        staging.prepare();
        staging.commit();
    }

    private String[] names() {
        return folder.toFile().list();
    }

    @Test
    void sweepsWhatAKilledRunLeftButNothingOfALiveOne() throws Exception {
        Staging own = new Staging();
        write(own.stage(folder.resolve("own"), null), "own");
        StagedFile.replace(folder.resolve("other"), "");
        Process live = child(folder.resolve("live").toString()).start();
        Process killed = child(folder.resolve("killed").toString()).start();
        try {
            assertThat(live.inputReader(UTF_8).readLine()).isEqualTo("staged");
            assertThat(killed.inputReader(UTF_8).readLine()).isEqualTo("staged");
            killed.destroyForcibly().waitFor();
            assertThat(names()).hasSize(7);
            StagedFile.replace(folder.resolve("other"), "");
            assertThat(names()).hasSize(5);
            live.getOutputStream().close();
            assertThat(live.waitFor()).isZero();
        } finally {
            live.destroyForcibly();
            killed.destroyForcibly();
        }
        commit(own);
        assertThat(names()).containsExactlyInAnyOrder("own", "other", "live");
        assertThat(folder.resolve("live")).hasContent("child");
        assertThat(folder.resolve("own")).hasContent("own");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/dev/fd/1", "/dev/stdout"})
    void standardOutputIsWrittenAndNeverReplaced(String name) throws Exception {
        Path log = Files.writeString(folder.resolve("log"), "earlier\n");
        Process process = child(name)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        process.getOutputStream().close();
        assertThat(process.waitFor()).isZero();
        assertThat(log).hasContent("earlier\nchild\nstaged\n");
    }

    @Test
    void ofTwoAppendsAtOnceTheSecondFails() throws IOException {
        Path log = folder.resolve("log");
        for (int round = 0; round < 2; round++) {
            Staging first = new Staging();
            Staging second = new Staging();
            write(first.stage(log, FileVersion.of(log)), "first " + round);
            write(second.stage(folder.resolve("other"), null), "");
            write(second.stage(log, FileVersion.of(log)), "second");
            second.prepare();
            commit(first);
            assertThatThrownBy(second::commit).hasMessageContaining("another run or program has changed it");
            second.rollBack();
            assertThat(log).hasContent("first " + round);
            assertThat(names()).containsExactly("log");
        }
    }

    @Test
    void aFailedRenameSaysWhichOutputsAreNew() throws IOException {
        Path real = folder.toRealPath();
        Staging staging = new Staging();
        for (String name : List.of("a", "b", "c")) {
            write(staging.stage(folder.resolve(name), null), name);
        }
        Files.createDirectories(folder.resolve("b/in-the-way"));
        assertThatThrownBy(() -> commit(staging)).hasMessageStartingWith("cannot write " + real.resolve("b"));
        assertThat(staging.progress())
                .isEqualTo("Already new: " + real.resolve("a") + ". Not written: " + real.resolve("b") + ", "
                        + real.resolve("c"));
        staging.rollBack();
        assertThat(names()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aReplacedFileKeepsItsLinksRightsAndOwner() throws IOException {
        Path file = folder.resolve("file");
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("file"));
        StagedFile.replace(link, "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        if (Files.getAttribute(file, "unix:uid").equals(0)) {
            Files.setAttribute(file, "unix:uid", 4321);
            Files.setAttribute(file, "unix:gid", 4322);
        }
        Map<String, Object> before = Files.readAttributes(file, "unix:uid,gid,mode");
        StagedFile.replace(link, "new");
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("new");
        assertThat(Files.readAttributes(file, "unix:uid,gid,mode")).isEqualTo(before);
    }

    @Test
    void aFileThatIsSyncedAsItGrowsKeepsEveryByte(@TempDir Path scratch) throws IOException {
        Path file = Files.writeString(scratch.resolve("large"), "old");
        byte[] bytes = new byte[40 << 20];
        new Random(1).nextBytes(bytes);
        try (OutputStream out = new SyncingOutput(file)) {
            for (int at = 0; at < bytes.length; at += 1 << 20) {
                out.write(bytes, at, 1 << 20);
            }
        }
        assertThat(Arrays.mismatch(Files.readAllBytes(file), bytes)).isEqualTo(-1);
    }
}
