package dev.tenon.builtin.files;

import dev.tenon.data.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IdentityHashMap;

/** Standard input as a temporary file, so that a reader can pass over it more than once, as over any other file. */
final class StandardInput {
    /** By stream, since a program that embeds Tenon may set another. */
    private static final IdentityHashMap<InputStream, Path> COPIES = new IdentityHashMap<>();

    private StandardInput() {}

    /** The first call waits for the end of the input. The file is deleted when the process ends. */
    static synchronized Path file() {
        return COPIES.computeIfAbsent(System.in, StandardInput::copy);
    }

    private static Path copy(InputStream in) {
        try {
            Path folder = Files.createTempDirectory("tenon-");
            Path file = folder.resolve("stdin");
            folder.toFile().deleteOnExit();
            file.toFile().deleteOnExit();
            Files.copy(in, file);
            return file;
        } catch (IOException e) {
            throw Failures.reading("standard input into a temporary file", e);
        }
    }
}
