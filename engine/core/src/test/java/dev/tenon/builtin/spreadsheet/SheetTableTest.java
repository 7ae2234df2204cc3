package dev.tenon.builtin.spreadsheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.builtin.files.TableShape;
import dev.tenon.testkit.Job;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SheetTableTest {
    @TempDir
    Path folder;

    @Test
    void aWorkbookThatIsRewrittenWhileItIsReadFails() throws IOException {
        Job job = new Job(folder)
                .read("R", "v\n1\n")
                .node("W", "SPREADSHEET_WRITER", "fileURL", "t.xlsx")
                .edge("R", "W");
        job.run();
        Path book = job.path("t.xlsx");
        try (SheetTable table = SheetTable.open(book, new SheetTable.Choice("", false, TableShape.USUAL), null)) {
            assertThat(table.next(true)).containsExactly(BigDecimal.ONE);
            Files.write(book, new byte[1]);
            assertThatThrownBy(() -> table.next(true)).hasMessageContaining("rewritten while it was read");
        }
    }
}
