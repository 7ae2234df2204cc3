package dev.tenon.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One file of a {@link Staging}. */
public final class StagedFile {
    private final Path target;
    private final Path staged;
    private final @Nullable FileVersion continued;

    /**
     * The owner and permissions of the file that is replaced; null if there is none, or the system has no such
     * attributes.
     */
    private @Nullable PosixFileAttributes rights;

    StagedFile(Path target, Path staged, @Nullable FileVersion continued) {
        this.target = target;
        this.staged = staged;
        this.continued = continued;
    }

    /** Gives a file new text, whole or not at all. */
    public static void replace(Path target, String text) {
        replace(target, text.getBytes(UTF_8));
    }

    public static void replace(Path target, byte[] content) {
        Staging staging = new Staging();
        try {
            try (OutputStream out = staging.stage(target, null).open()) {
                out.write(content);
            }
            staging.prepare();
            staging.commit();
        } catch (IOException e) {
            throw Failures.writing(target, e);
        } finally {
            staging.rollBack();
        }
    }

    public Path path() {
        return staged;
    }

    /** Opens it for writing from its start; a device, a pipe or a descriptor, from where it stands. */
    public OutputStream open() throws IOException {
        if (!staged.equals(target)) {
            return new SyncingOutput(staged);
        }
        if (target.equals(FileIdentity.STANDARD_OUTPUT)) {
            return keptOpen(FileDescriptor.out);
        }
        return FileIdentity.isDescriptor(target)
                ? openDescriptor(FileIdentity.realName(target))
                : Files.newOutputStream(target);
    }

    /**
     * Standard output and error are written through the process's own descriptors. Opened again by name they would get
     * a file position of their own, and whatever the shell wrote next would overwrite our rows.
     */
    private static OutputStream openDescriptor(Path descriptor) throws IOException {
        Path own = FileIdentity.realName(
                Path.of("/dev/fd", descriptor.getFileName().toString()));
        boolean isOwn = descriptor.equals(own)
                || descriptor.startsWith(requireNonNull(own.getParent()).resolveSibling("task"));
        if (isOwn && (descriptor.endsWith("1") || descriptor.endsWith("2"))) {
            return keptOpen(descriptor.endsWith("1") ? FileDescriptor.out : FileDescriptor.err);
        }
        // A number that the caller did not open may be one of Java's own files.
        if (!Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
                .contains(PosixFilePermission.OWNER_WRITE)) {
            throw new IOException("it is not open for writing");
        }
        return Files.newOutputStream(descriptor, StandardOpenOption.APPEND);
    }

    private static OutputStream keptOpen(FileDescriptor descriptor) {
        return new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        };
    }

    /**
     * Creates the empty file with the target's group and permissions, so that it never shows rows to someone who may
     * not read the target.
     */
    void create() throws IOException {
        Files.createFile(staged);
        PosixFileAttributeView view = Files.getFileAttributeView(staged, PosixFileAttributeView.class);
        if (view != null && Files.exists(target)) {
            PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
            rights = old;
            ifAllowed(() -> view.setGroup(old.group()));
            Set<PosixFilePermission> writable = EnumSet.of(PosixFilePermission.OWNER_WRITE);
            writable.addAll(old.permissions());
            view.setPermissions(writable);
        }
    }

    /** Syncs the bytes to the disk, and then gives the file the target's permissions and owner. */
    void seal() {
        try {
            try (FileChannel channel = FileChannel.open(staged, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            PosixFileAttributes old = rights;
            if (old != null) {
                Files.setPosixFilePermissions(staged, old.permissions());
                ifAllowed(() -> Files.setOwner(staged, old.owner()));
            }
        } catch (IOException e) {
            throw Failures.writing(target, e);
        }
    }

    boolean appends() {
        return continued != null;
    }

    void requireSameTarget() {
        if (continued != null && !continued.isCurrent()) {
            throw new TenonException("cannot append to " + target + ": another run or program has changed it meanwhile."
                    + " Its changes are kept and this phase's rows were not added; run again");
        }
    }

    void rename() {
        try {
            Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failures.writing(target, e);
        }
    }

    private static void ifAllowed(OwnerChange change) throws IOException {
        try {
            change.make();
        } catch (FileSystemException notAllowed) {
            // Only root may give a file away, and only a member of a group may give it to the group.
        }
    }

    private interface OwnerChange {
        void make() throws IOException;
    }
}
