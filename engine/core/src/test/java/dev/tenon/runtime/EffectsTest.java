package dev.tenon.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.component.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EffectsTest {
    @TempDir
    Path folder;

    @Test
    void aFailedRenameSaysWhatHasAlreadyChanged() throws IOException {
        Path first = folder.toRealPath().resolve("first");
        Path second = first.resolveSibling("second");
        Effects effects = new Effects();
        Files.writeString(effects.files().stage(first, null).path(), "new");
        effects.files().stage(second, null);
        effects.add(new Transaction() {
            @Override
            public void commit() {
                second.toFile().mkdir();
            }

            @Override
            public void rollBack() {}
        });
        assertThatThrownBy(effects::commit)
                .hasMessageStartingWith("cannot write " + second)
                .hasMessageEndingWith("databases are committed. Already new: " + first + ". Not written: " + second);
        effects.rollBack();
        assertThat(first).hasContent("new");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("first", "second");
    }
}
