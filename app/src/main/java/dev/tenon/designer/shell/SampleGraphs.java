package dev.tenon.designer.shell;

import dev.tenon.data.StagedFile;
import dev.tenon.designer.model.Preferences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The graphs that come with Tenon. */
final class SampleGraphs {
    private static final String FOLDER = "sample-graphs";

    private SampleGraphs() {}

    /** Reads the folder, so call it off the UI thread. Joins come first. */
    static List<Path> list() throws IOException {
        Path installed = Path.of(System.getProperty("tenon.home", ""), FOLDER);
        if (!Files.isDirectory(installed)) {
            return List.of();
        }
        // A sample writes its output beside its graph, so samples in a read-only folder are used from a copy.
        Path folder = Files.isWritable(installed)
                ? installed
                : copyMissing(installed, Preferences.defaultFolder().resolve(FOLDER));
        try (Stream<Path> files = Files.walk(folder, 3)) {
            return files.filter(file -> file.toString().endsWith(".grf"))
                    .sorted(Comparator.comparing(SampleGraphs::rank).thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
    }

    /** Leaves the files that the target has, since the user may have edited them. */
    static synchronized Path copyMissing(Path source, Path target) throws IOException {
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = target.resolve(source.relativize(file));
                if (!Files.exists(copy)) {
                    StagedFile.replace(copy, Files.readAllBytes(file));
                }
            }
        }
        return target;
    }

    private static int rank(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.startsWith("hash-join")
                ? 0
                : name.matches("(large|merge|database)-join.*") ? 1 : name.contains("join") ? 2 : 3;
    }
}
