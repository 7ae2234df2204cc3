package dev.tenon.data;

import com.sun.nio.file.ExtendedOpenOption;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** Windows refuses to replace a file while any program has it open, as Excel has for as long as it shows one. */
final class OpenFiles {
    /** A virus scanner or the search index holds a new file for a moment, which is worth waiting for. */
    private static final int ATTEMPTS = 20;

    private static final int PAUSE_MILLIS = 100;

    private OpenFiles() {}

    static void requireClosed(Path file) {
        if (PathTexts.isWindows(file)) {
            requireClosed(file, OpenFiles::isOpen, PAUSE_MILLIS);
        }
    }

    static void requireClosed(Path file, Predicate<Path> isOpen, int pauseMillis) {
        for (int attempt = 1; isOpen.test(file); attempt++) {
            if (attempt == ATTEMPTS) {
                throw new TenonException("cannot write " + file
                        + ": another program, such as Excel, has it open. Close it there and try again");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pauseMillis));
        }
    }

    /** A file can be opened without sharing only if nobody else has it open. */
    private static boolean isOpen(Path file) {
        try {
            FileChannel.open(
                            file,
                            StandardOpenOption.WRITE,
                            ExtendedOpenOption.NOSHARE_READ,
                            ExtendedOpenOption.NOSHARE_WRITE,
                            ExtendedOpenOption.NOSHARE_DELETE)
                    .close();
            return false;
        } catch (IOException e) {
            return Files.exists(file);
        }
    }
}
