package dev.tenon.designer.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The graphs that come with Tenon. */
final class Samples {
    private Samples() {}

    /** Reads the folder, so call it off the UI thread. Joins come first. */
    static List<Path> list() throws IOException {
        Path folder = Path.of(System.getProperty("tenon.home", ""), "sample-graphs");
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder, 3)) {
            return files.filter(file -> file.toString().endsWith(".grf"))
                    .sorted(Comparator.comparing(Samples::rank).thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
    }

    private static int rank(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.startsWith("hash-join")
                ? 0
                : name.matches("(large|merge|database)-join.*") ? 1 : name.contains("join") ? 2 : 3;
    }
}
