package dev.tenon.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of Windows for paths, on a file system in memory that has them. */
class WindowsPathsTest {
    private final FileSystem windows = Jimfs.newFileSystem(Configuration.windows().toBuilder()
            .setRoots("C:\\", "D:\\", "\\\\nas\\share\\")
            .build());
    private final Project project = projectIn(windows.getPath("C:\\jobs\\sales"));

    @BeforeEach
    void makeFiles() throws IOException {
        for (String name : List.of(
                "C:\\jobs\\sales\\in\\b.csv",
                "C:\\jobs\\sales\\in\\A.CSV",
                "C:\\jobs\\sales\\in\\notes.txt",
                "D:\\2025\\jan\\day1.csv",
                "D:\\2025\\feb\\day22.csv",
                "\\\\nas\\share\\drop\\x.csv")) {
            Path file = windows.getPath(name);
            Files.createDirectories(file.getParent());
            Files.createFile(file);
        }
    }

    @AfterEach
    void close() throws IOException {
        windows.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in/*.csv                        | C:\\jobs\\sales\\in\\A.CSV;C:\\jobs\\sales\\in\\b.csv
            ..\\sales\\in\\?.csv            | C:\\jobs\\sales\\in\\A.CSV;C:\\jobs\\sales\\in\\b.csv
            D:/2025/*/day?.csv              | D:\\2025\\jan\\day1.csv
            \\\\?\\D:\\2025\\feb\\*         | D:\\2025\\feb\\day22.csv
            \\\\nas\\share\\*\\*.csv        | \\\\nas\\share\\drop\\x.csv
            //nas/share/drop/x.csv          | \\\\nas\\share\\drop\\x.csv
            \\\\?\\UNC\\nas\\share\\drop\\* | \\\\nas\\share\\drop\\x.csv
            """)
    void aGlobFindsItsFiles(String glob, String files) {
        assertThat(Globs.existingFiles(project.resolve(glob)))
                .extracting(Path::toString)
                .containsExactly(files.split(";"));
    }

    @Test
    void messagesShowTheWildcardsAsTheyWereWritten() {
        assertThatThrownBy(() -> Globs.existingFiles(project.resolve("in/*.xls?")))
                .hasMessage("no file matches C:\\jobs\\sales\\in\\*.xls?");
        assertThatThrownBy(() -> new Staging().stage(project.resolve("out/*.csv"), null))
                .hasMessage("cannot write C:\\jobs\\sales\\out\\*.csv: Windows allows no * or ? in a name");
        assertThatThrownBy(() -> project.resolve("a|b.csv")).hasMessageStartingWith("\"a|b.csv\" is not a valid path");
    }

    @ParameterizedTest
    @ValueSource(strings = {"C:\\out\\a.csv", "d:/out/a.csv", "\\\\nas\\share\\a.csv"})
    void elsewhereAPathOfWindowsIsRefusedAndNotTakenForAName(String path) throws IOException {
        try (FileSystem unix = Jimfs.newFileSystem(Configuration.unix())) {
            assertThatThrownBy(() -> projectIn(unix.getPath("/jobs")).resolve(path))
                    .hasMessageContaining("it names a drive or a server of Windows");
        }
    }

    @Test
    void aFileThatStaysOpenIsFoundBeforeAnythingIsCommitted(@TempDir Path folder) throws IOException {
        Path workbook = Files.writeString(folder.resolve("report.xlsx"), "earlier");
        Staging staging = new Staging(file -> OpenFiles.requireClosed(file, open -> true, 0));
        staging.stage(workbook, null);
        assertThatThrownBy(staging::prepare).hasMessageContaining("another program, such as Excel, has it open");
        staging.rollBack();
        assertThat(workbook).hasContent("earlier");

        AtomicInteger looks = new AtomicInteger();
        OpenFiles.requireClosed(workbook, briefly -> looks.incrementAndGet() < 3, 0);
        assertThat(looks).hasValue(3);
    }

    private static Project projectIn(Path folder) {
        return Project.of(Graph.empty("job"), null, folder, Map.of());
    }
}
