package dev.tenon.data;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Paths in which {@code *} and {@code ?} stand for any characters of a name. No other character is special. On Windows,
 * letter case does not count. {@link PathTexts} makes them from text.
 */
public final class Globs {
    private Globs() {}

    /** Whether the path has a wildcard and is not itself the name of a file. */
    public static boolean isGlob(Path path) {
        return hasWildcard(path) && !Files.exists(path);
    }

    /** The files of a glob in name order, or the path itself if it is no glob. A wildcard skips hidden names. */
    public static List<Path> files(Path path) {
        if (!isGlob(path)) {
            return List.of(path);
        }
        Path absolute = path.toAbsolutePath();
        List<Path> found = List.of(requireNonNull(absolute.getRoot()));
        for (Path part : absolute) {
            List<Path> deeper = new ArrayList<>();
            for (Path folder : found) {
                deeper.addAll(hasWildcard(part) ? children(folder, part) : List.of(folder.resolve(part)));
            }
            found = deeper;
        }
        return found.stream().filter(Files::isRegularFile).toList();
    }

    /** As {@link #files}, but a glob that matches nothing is an error. */
    public static List<Path> existingFiles(Path path) {
        List<Path> files = files(path);
        if (files.isEmpty()) {
            throw new TenonException("no file matches " + PathTexts.of(path));
        }
        return files;
    }

    public static Predicate<Path> matcher(Path glob) {
        StringBuilder regex = new StringBuilder();
        for (String piece : PathTexts.of(glob).replaceAll("\\*+", "*").split("(?=[*?])|(?<=[*?])", -1)) {
            regex.append(piece.equals("*") ? "[^/\\\\]*" : piece.equals("?") ? "[^/\\\\]" : Pattern.quote(piece));
        }
        Pattern pattern = Pattern.compile(
                regex.toString(), PathTexts.isWindows(glob) ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0);
        return path -> pattern.matcher(path.toString()).matches();
    }

    private static boolean hasWildcard(Path path) {
        String text = PathTexts.of(path);
        return text.contains("*") || text.contains("?");
    }

    private static List<Path> children(Path folder, Path part) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        Predicate<Path> matches = matcher(part);
        boolean hiddenToo = part.toString().startsWith(".");
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(Path::getFileName)
                    .filter(name ->
                            matches.test(name) && (hiddenToo || !name.toString().startsWith(".")))
                    .sorted(Comparator.comparing(Path::toString))
                    .map(folder::resolve)
                    .toList();
        } catch (IOException e) {
            throw Failures.reading(folder, e);
        }
    }
}
