package dev.tenon.plan;

import dev.tenon.component.WrittenFile;
import dev.tenon.data.FileIdentity;
import dev.tenon.data.Globs;
import dev.tenon.data.Values;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows which node writes and reads which file, under whatever name, as the nodes are planned phase by phase. */
final class FileTraffic {
    /** @param real the name without symbolic links; another one for the same file is a hard link */
    private record Write(GraphNode node, WrittenFile file, Path real) {}

    private record Read(GraphNode node, Path path) {}

    private final Graph graph;
    private final Project project;

    /** By {@link FileIdentity}, in the order of the nodes. */
    private final Map<Object, List<Write>> writes = new LinkedHashMap<>();

    private final List<Read> reads = new ArrayList<>();

    FileTraffic(Graph graph, Project project) {
        this.graph = graph;
        this.project = project;
    }

    void add(PlannedNode planned) {
        NamedFiles.inputs(planned, project).forEach(path -> reads.add(new Read(planned.node(), path)));
        for (WrittenFile file : planned.binding() == null
                ? List.<WrittenFile>of()
                : planned.bound().writtenFiles()) {
            writes.computeIfAbsent(FileIdentity.of(file.path()), identity -> new ArrayList<>())
                    .add(new Write(planned.node(), file, FileIdentity.realName(file.path())));
        }
    }

    /** The path may be a glob. */
    boolean isWrittenBefore(int phase, Path path) {
        List<Write> earlier = writes.values().stream()
                .flatMap(List::stream)
                .filter(write -> write.node.phase() < phase)
                .toList();
        return !earlier.isEmpty() && earlier.stream().anyMatch(readsFrom(path));
    }

    /** Call it when all nodes are added. */
    List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        for (List<Write> ofOneFile : writes.values()) {
            for (int i = 1; i < ofOneFile.size(); i++) {
                clash(ofOneFile.subList(0, i), ofOneFile.get(i)).ifPresent(problems::add);
            }
        }
        int firstWriting = writes.values().stream()
                .mapToInt(same -> same.get(0).node.phase())
                .min()
                .orElse(Integer.MAX_VALUE);
        reads.stream()
                .filter(read -> read.node.phase() > firstWriting)
                .forEach(read -> NamedFiles.existing(read.path)
                        .flatMap(file -> writes.getOrDefault(FileIdentity.of(file), List.of()).stream()
                                .filter(write -> write.node.phase() < read.node.phase() && isHardLink(file, write))
                                .map(write -> hardLink(read.node, file, write)))
                        .findFirst()
                        .ifPresent(problems::add));
        return problems;
    }

    private Optional<Problem> clash(List<Write> before, Write write) {
        GraphNode node = write.node;
        Path path = write.file.path();
        boolean stream = FileIdentity.isStream(path);
        for (int i = before.size() - 1; i >= 0; i--) {
            Write other = before.get(i);
            boolean overlaps = other.file.overlaps(write.file);
            String place = (other.file.part().isEmpty() || write.file.part().isEmpty()
                            ? ""
                            : "sheet " + Values.quoted(write.file.part()) + " of ")
                    + path
                    + (other.file.path().equals(path) ? "" : ", under the name " + other.file.path() + ",");
            if (overlaps && other.node.phase() == node.phase() && (!stream || Files.isRegularFile(path))) {
                return Optional.of(Problem.error(
                        node.line(), node.id(), other.node.id() + " also writes " + place + " in this phase"));
            }
            if (isHardLink(path, other)) {
                return Optional.of(hardLink(node, path, other));
            }
            if (overlaps && !stream) {
                return write.file.appends() || isRead(other, node.phase())
                        ? Optional.empty()
                        : Optional.of(Problem.warning(
                                node.line(),
                                node.id(),
                                "it replaces " + place + " although no node has read what " + other.node.id()
                                        + " writes there in phase " + other.node.phase()));
            }
        }
        return Optional.empty();
    }

    /**
     * Whether a node reads this write's result, in a later phase up to {@code lastPhase}. That phase itself counts even
     * if it replaces the file, since a phase reads files as they were when it began.
     */
    private boolean isRead(Write write, int lastPhase) {
        return Stream.concat(
                        reads.stream()
                                .filter(read ->
                                        read.node.phase() > write.node.phase() && read.node.phase() <= lastPhase)
                                .map(Read::path),
                        NamedFiles.linked(graph, project).stream())
                .anyMatch(path -> readsFrom(path).test(write));
    }

    private static Predicate<Write> readsFrom(Path path) {
        Path real = FileIdentity.realName(path);
        Predicate<Path> named = Globs.matcher(path).or(Globs.matcher(real));
        Set<Path> linked = NamedFiles.existing(path).map(FileIdentity::realName).collect(Collectors.toSet());
        return write -> named.test(write.file.path())
                || named.test(write.real)
                || linked.contains(write.real)
                || NamedFiles.mayBeNumbered(write.real, real);
    }

    /** On a file system that ignores letter case, names that differ only in it are one name and no link. */
    private static boolean isHardLink(Path file, Write write) {
        return !FileIdentity.realName(file).toString().equalsIgnoreCase(write.real.toString())
                && !FileIdentity.isStream(file)
                && !FileIdentity.isStream(write.real);
    }

    private static Problem hardLink(GraphNode node, Path file, Write write) {
        return Problem.error(
                node.line(),
                node.id(),
                file + " is a hard link to " + write.file.path() + ", which " + write.node.id()
                        + " replaces, so it would keep the old rows; use one name for both");
    }
}
