package dev.tenon.designer.model;

import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a draft of each unsaved graph. A running designer locks its folder of drafts, so the drafts in an unlocked folder were left by a crash.
 */
final class Recovery {
    private static final String ENDING = ".draft";

    private final Path root;
    private final Path own;
    private final Map<Document, Path> drafts = new HashMap<>();
    private @Nullable FileChannel lock;

    Recovery(Path settingsFolder) {
        root = settingsFolder.resolve("recovery");
        own = root.resolve(UUID.randomUUID().toString());
    }

    void watch(OpenGraph open) {
        Path draft = own.resolve(UUID.randomUUID() + ENDING);
        drafts.put(open.document, draft);
        PauseTransition pause = Widgets.delayed(500, () -> keep(open));
        open.document.changed.listen(pause::play);
        open.runner.changed.listen(() -> keep(open));
        keep(open);
    }

    void forget(Document document) {
        Path draft = drafts.remove(document);
        if (draft != null) {
            Background.inOrder(() -> Files.deleteIfExists(draft), gone -> {}, message -> {});
        }
    }

    /** Hands over each draft that a crash has left, and deletes it once this designer has its own copy. */
    void recover(Consumer<Document> receiver, Consumer<String> failed) {
        Background.inOrder(
                this::abandoned,
                found -> found.forEach(file -> Background.inOrder(
                        () -> read(file),
                        document -> {
                            receiver.accept(document);
                            Background.inOrder(() -> Files.deleteIfExists(file), gone -> {}, failed);
                        },
                        message -> failed.accept("Cannot recover " + file + ": " + message))),
                failed);
    }

    private void keep(OpenGraph open) {
        Document document = open.document;
        Path draft = drafts.get(document);
        if (draft == null) {
            return;
        }
        boolean modified = document.isModified();
        Graph graph = document.graph();
        String file = document.file().map(Path::toString).orElse("");
        String folder = document.folder().toString();
        DiskVersion base = document.replaceable();
        Background.inOrder(
                () -> modified
                        ? write(
                                draft,
                                Map.of(
                                        "file",
                                        file,
                                        "folder",
                                        folder,
                                        "base",
                                        base.fingerprint(),
                                        "xml",
                                        GraphWriter.write(graph)))
                        : Files.deleteIfExists(draft),
                done -> {},
                message -> open.report("Unsaved work cannot be kept for recovery: " + message));
    }

    /**
     * A draft is a properties file. Its {@code file} is empty for a graph that was never saved, and its {@code base} is
     * the fingerprint of the version that it may replace.
     */
    private Path write(Path target, Map<String, String> values) throws IOException {
        if (lock == null) {
            lock = FileChannel.open(
                    Files.createDirectories(own).resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            lock.lock();
        }
        Properties draft = new Properties();
        draft.putAll(values);
        Path partial = own.resolve("partial");
        try (OutputStream out = Files.newOutputStream(partial)) {
            draft.store(out, null);
        }
        return Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    }

    private Document read(Path file) throws IOException {
        Properties draft = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            draft.load(in);
        }
        String saved = draft.getProperty("file", "");
        Document document = new Document(
                GraphReader.read(draft.getProperty("xml", "")),
                null,
                saved.isEmpty() ? null : Path.of(saved),
                Path.of(draft.getProperty("folder", "")));
        document.mayReplace(DiskVersion.withFingerprint(draft.getProperty("base", "")));
        return document;
    }

    private List<Path> abandoned() throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path folder : Files.isDirectory(root) ? list(root) : List.<Path>of()) {
            if (!folder.equals(own) && Files.isDirectory(folder) && !isLocked(folder)) {
                List<Path> left = list(folder).stream()
                        .filter(file -> file.toString().endsWith(ENDING))
                        .toList();
                found.addAll(left);
                if (left.isEmpty()) {
                    for (Path file : list(folder)) {
                        Files.delete(file);
                    }
                    Files.delete(folder);
                }
            }
        }
        return found;
    }

    private static boolean isLocked(Path folder) throws IOException {
        try (FileChannel channel =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            return channel.tryLock() == null;
        } catch (java.nio.channels.OverlappingFileLockException heldByThisProcess) {
            return true;
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
