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

    /** Those of the file that is replaced, where it has any. */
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
            return Files.newOutputStream(staged, StandardOpenOption.TRUNCATE_EXISTING);
        }
        return FileIdentity.isDescriptor(target)
                ? openDescriptor(FileIdentity.realName(target))
                : Files.newOutputStream(target);
    }

    /** Opening standard output anew would give it a position of its own, which the caller's next write would not follow. */
    private static OutputStream openDescriptor(Path descriptor) throws IOException {
        Path own = FileIdentity.realName(
                Path.of("/dev/fd", descriptor.getFileName().toString()));
        boolean isOwn = descriptor.equals(own)
                || descriptor.startsWith(requireNonNull(own.getParent()).resolveSibling("task"));
        if (isOwn && (descriptor.endsWith("1") || descriptor.endsWith("2"))) {
            return new FileOutputStream(descriptor.endsWith("1") ? FileDescriptor.out : FileDescriptor.err) {
                @Override
                public void close() {}
            };
        }
        // A number that the caller did not open may be one of Java's own files.
        if (!Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
                .contains(PosixFilePermission.OWNER_WRITE)) {
            throw new IOException("it is not open for writing");
        }
        return Files.newOutputStream(descriptor, StandardOpenOption.APPEND);
    }

    /** Makes the empty file, which from the start shows its rows to no one whom the target hides them from. */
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

    /** Puts the bytes on the disk, and then gives the file away to the target's owner. */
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
