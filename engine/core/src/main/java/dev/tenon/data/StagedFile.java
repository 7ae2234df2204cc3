package dev.tenon.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file that is written beside its target under a hidden name, and takes the target's place in one step. */
public final class StagedFile {
    private static final Pattern NAME = Pattern.compile("\\.tenon-(\\d{1,18})-\\d+\\.tmp");
    private static final AtomicLong COUNT = new AtomicLong();

    private final Path target;
    private final Path staged;

    private StagedFile(Path target, Path staged) {
        this.target = target;
        this.staged = staged;
    }

    /** Makes the empty file and its folders. A device or a pipe cannot be replaced, so it is written directly. */
    public static StagedFile create(Path wanted) {
        try {
            if (Files.isDirectory(wanted)) {
                throw new TenonException("cannot write " + wanted + ": it is a folder");
            }
            boolean exists = Files.exists(wanted);
            if (exists && !Files.isRegularFile(wanted)) {
                return new StagedFile(wanted, wanted);
            }
            if (exists && !Files.isWritable(wanted)) {
                throw new AccessDeniedException(wanted.toString());
            }
            Path target = exists ? wanted.toRealPath() : wanted.toAbsolutePath();
            Path folder = requireNonNull(target.getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            sweep(folder);
            Path staged =
                    folder.resolve(".tenon-" + ProcessHandle.current().pid() + "-" + COUNT.incrementAndGet() + ".tmp");
            Files.deleteIfExists(staged);
            Files.createFile(staged);
            if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(staged, Files.getPosixFilePermissions(target));
            }
            return new StagedFile(target, staged);
        } catch (IOException e) {
            throw Failures.writing(wanted, e);
        }
    }

    /** Gives a file new text, whole or not at all. */
    public static void replace(Path target, String text) {
        replace(target, text.getBytes(UTF_8));
    }

    public static void replace(Path target, byte[] content) {
        StagedFile file = create(target);
        try {
            Files.write(file.path(), content, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
            file.commit();
        } catch (IOException e) {
            throw Failures.writing(target, e);
        } finally {
            file.rollBack();
        }
    }

    public Path path() {
        return staged;
    }

    public void commit() {
        try {
            if (!staged.equals(target)) {
                Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw Failures.writing(target, e);
        }
    }

    public void rollBack() {
        if (!staged.equals(target)) {
            // A file that cannot be deleted now is swept by the next run.
            staged.toFile().delete();
        }
    }

    /** Deletes what killed processes left in the folder. */
    private static void sweep(Path folder) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(
                folder, entry -> entry.getFileName().toString().startsWith(".tenon-"))) {
            for (Path entry : entries) {
                Matcher name = NAME.matcher(entry.getFileName().toString());
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    entry.toFile().delete();
                }
            }
        }
    }
}
