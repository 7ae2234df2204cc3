package dev.tenon.data.spill;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Files that last only while they are open, so that even a killed process leaves nothing behind. */
public final class TemporaryFiles {
    private TemporaryFiles() {}

    /** Only the user can read the file. On Linux and macOS it has no name from here on. */
    public static FileChannel open(Path folder, String ending) throws IOException {
        return FileChannel.open(
                Files.createTempFile(folder, "tenon-", ending),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }
}
