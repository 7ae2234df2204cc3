package dev.tenon.designer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The sample graphs, for tests that may change or run them. */
final class Samples {
    private Samples() {}

    /** Copies a sample with its data, and gives the graph's file. */
    static Path copy(String sample, Path folder) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("..", "sample-graphs", sample))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        return folder.resolve(sample + ".grf");
    }
}
