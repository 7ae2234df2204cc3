package dev.tenon.data;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One run's claim on its staged files in one folder: a hidden file with a random name, which the run keeps locked. The
 * system drops the lock when the process ends, however it ends, so any other run can tell live files from left-overs,
 * also from another container or machine.
 */
final class FolderLease {
    private static final Pattern NAME = Pattern.compile("\\.tenon-(\\p{XDigit}{32})(?:\\.lock|-\\d+\\.tmp)");

    /** The byte of the lock file that is locked while its run lives. */
    private static final int ALIVE = 0;

    /** The byte that is locked while its run renames files that it appends to. */
    private static final int APPENDING = 1;

    private static final int ATTEMPTS = 400;
    private static final int LONGEST_PAUSE_MILLIS = 50;

    /**
     * The ids of this process's leases. Their lock files are never opened a second time, because on POSIX closing any
     * channel of a file drops all of the process's locks on it.
     */
    private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final String id = UUID.randomUUID().toString().replace("-", "");
    private final FileChannel channel;
    private long files;

    private FolderLease(Path folder) throws IOException {
        this.folder = folder;
        OWN.add(id);
        try {
            channel = FileChannel.open(lockFile(id), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            OWN.remove(id);
            throw e;
        }
        // The runs of other users must be able to probe it.
        lockFile(id).toFile().setReadable(true, false);
    }

    /** Takes a lease, and deletes what killed runs left in the folder. */
    static FolderLease take(Path folder) throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            FolderLease lease = new FolderLease(folder);
            // Until the file is locked, another run takes it for a left-over and may delete it.
            if (lease.tryLock(ALIVE).isPresent() && Files.exists(lease.lockFile(lease.id))) {
                lease.sweep();
                return lease;
            }
            lease.release();
        }
        throw new IOException("its folder does not keep a lock file");
    }

    Path newName() {
        return folder.resolve(".tenon-" + id + "-" + ++files + ".tmp");
    }

    /**
     * Waits until no other process is committing an append in this folder, and keeps the others out until
     * {@link #release}. Each run locks its own {@link #APPENDING} byte before it tests those of the others. Two runs
     * may so both back off and retry after a random pause, but they can never both proceed.
     */
    void excludeOtherAppends() throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Optional<Closeable> flag = tryLock(APPENDING);
            if (flag.isPresent()) {
                if (filesOfOthers().keySet().stream().noneMatch(this::isAppending)) {
                    return;
                }
                flag.get().close();
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                    1 + ThreadLocalRandom.current().nextInt(LONGEST_PAUSE_MILLIS)));
        }
        throw new IOException("another run has been appending to a file there for too long");
    }

    /** Call it after the staged files are gone. What cannot be deleted now is swept by a later run. */
    void release() {
        try (channel) {
            Files.deleteIfExists(lockFile(id));
        } catch (IOException e) {
            // The lock is gone all the same.
        } finally {
            OWN.remove(id);
        }
    }

    private Optional<Closeable> tryLock(int position) {
        try {
            return Optional.ofNullable(channel.tryLock(position, 1, false)).map(lock -> lock::release);
        } catch (IOException noLocks) {
            // This file system has no locks. Other runs cannot test the lock either, so they will leave our files
            // alone.
            return Optional.of(() -> {});
        }
    }

    private void sweep() {
        filesOfOthers().forEach((other, leftOvers) -> {
            Runnable delete = () -> leftOvers.forEach(file -> file.toFile().delete());
            try {
                ifUnlocked(other, ALIVE, delete);
            } catch (NoSuchFileException ended) {
                delete.run();
            } catch (IOException unknown) {
                // Its run may be alive.
            }
        });
    }

    private boolean isAppending(String other) {
        try {
            return !ifUnlocked(other, APPENDING, () -> {});
        } catch (IOException gone) {
            return false;
        }
    }

    /**
     * Tests a byte of another lease's lock file. If it is not locked, runs the action while holding it, and returns
     * true. Tests within this process take turns, since Java refuses overlapping locks.
     */
    private boolean ifUnlocked(String other, int position, Runnable action) throws IOException {
        synchronized (OWN) {
            try (FileChannel probe = FileChannel.open(lockFile(other))) {
                boolean free = probe.tryLock(position, 1, true) != null;
                if (free) {
                    action.run();
                }
                return free;
            }
        }
    }

    /**
     * The files of other runs in this folder, by the id of their lease. Empty if the folder can be written but not
     * listed.
     */
    private Map<String, List<Path>> filesOfOthers() {
        Map<String, List<Path>> found = new HashMap<>();
        for (String entry : requireNonNullElse(folder.toFile().list(), new String[0])) {
            Matcher name = NAME.matcher(entry);
            if (name.matches() && !OWN.contains(name.group(1))) {
                found.computeIfAbsent(name.group(1), other -> new ArrayList<>()).add(folder.resolve(entry));
            }
        }
        return found;
    }

    private Path lockFile(String lease) {
        return folder.resolve(".tenon-" + lease + ".lock");
    }
}
