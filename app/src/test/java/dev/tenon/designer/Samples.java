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
        Path source = Path.of("..", "sample-graphs", sample);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(path -> Files.isRegularFile(path) && !path.startsWith(source.resolve("out")))
                    .toList()) {
                Path target = folder.resolve(source.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
        return folder.resolve(sample + ".grf");
    }
}
