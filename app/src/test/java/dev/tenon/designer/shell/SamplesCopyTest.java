package dev.tenon.designer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplesCopyTest {
    @Test
    void copiesCanBeWrittenAndKeepTheirEdits(@TempDir Path installed, @TempDir Path own) throws IOException {
        Path graph = Files.createDirectory(installed.resolve("join")).resolve("join.grf");
        assertThat(Files.writeString(graph, "as shipped").toFile().setReadOnly())
                .isTrue();
        Path copy = SampleGraphs.copyMissing(installed, own).resolve("join/join.grf");
        assertThat(copy).hasContent("as shipped");
        assertThat(Files.getPosixFilePermissions(copy)).contains(PosixFilePermission.OWNER_WRITE);

        Files.writeString(copy, "edited");
        SampleGraphs.copyMissing(installed, own);
        assertThat(copy).hasContent("edited");
    }
}
