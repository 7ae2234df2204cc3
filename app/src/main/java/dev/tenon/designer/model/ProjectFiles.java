package dev.tenon.designer.model;

import dev.tenon.designer.edit.Subgraphs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The subgraphs and the parameter files of a project, each in the order of their paths. */
public record ProjectFiles(List<Path> subgraphs, List<Path> parameterFiles) {
    static final ProjectFiles NONE = new ProjectFiles(List.of(), List.of());

    /** The search is bounded, since a graph's folder may be a home folder or hold years of data. */
    private static final int DEPTH = 3;

    private static final int MOST_FOLDERS = 200;

    /** Looks at the nearest folders first. {@code workspace.prm} is no choice, since it marks the project. */
    public static ProjectFiles in(Path folder) {
        Set<Path> files = new TreeSet<>();
        Deque<Path> folders = new ArrayDeque<>(List.of(folder));
        for (int seen = 0; seen < MOST_FOLDERS && !folders.isEmpty(); seen++) {
            for (Path entry : entries(folders.remove())) {
                String name = String.valueOf(entry.getFileName());
                if (name.endsWith(Subgraphs.ENDING) || (name.endsWith(".prm") && !name.equals("workspace.prm"))) {
                    files.add(entry);
                } else if (!name.contains(".")
                        && entry.getNameCount() - folder.getNameCount() < DEPTH
                        && Files.isDirectory(entry)) {
                    folders.add(entry);
                }
            }
        }
        return new ProjectFiles(ending(files, Subgraphs.ENDING), ending(files, ".prm"));
    }

    private static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException | UncheckedIOException unreadable) {
            return List.of();
        }
    }

    private static List<Path> ending(Set<Path> files, String ending) {
        return files.stream().filter(file -> file.toString().endsWith(ending)).toList();
    }
}
