package dev.tenon.data;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stages output. Each file is written beside its target under a hidden name, and at {@link #commit} is synced and takes
 * the target's place in one step. After a commit it can stage the files of the next phase. Thread-safe.
 */
public final class Staging {
    private static final int MOST_NAMED = 20;

    /** Keeps the runs of this process from appending at once, as their leases do for other processes. */
    private static final Object APPENDS = new Object();

    /** By the real name of the target, in the order of their renames. */
    private final Map<Path, StagedFile> pending = new LinkedHashMap<>();

    /** Sorted by folder. All runs so lock folders in the same order, and cannot deadlock. */
    private final Map<Path, FolderLease> leases = new TreeMap<>();

    private final Set<Path> published = new LinkedHashSet<>();
    private final Consumer<Path> replaceable;
    private boolean rolledBack;

    public Staging() {
        this(OpenFiles::requireClosed);
    }

    /** @param replaceable throws if a target cannot be replaced just now */
    Staging(Consumer<Path> replaceable) {
        this.replaceable = replaceable;
    }

    /**
     * Makes the empty file and its folders. A device, a pipe or a descriptor cannot be replaced, so it is written directly.
     *
     * @param continued for a file that is appended to, the version that the new one starts with; the commit fails if the
     *     target is another by then
     */
    public synchronized StagedFile stage(Path wanted, @Nullable FileVersion continued) {
        if (rolledBack) {
            throw new CancellationException();
        }
        if (FileIdentity.isStream(wanted)) {
            return new StagedFile(wanted, wanted, null);
        }
        Path target = FileIdentity.realName(wanted);
        try {
            if (Files.isDirectory(target) || Files.isSymbolicLink(target)) {
                throw new IOException(Files.isDirectory(target) ? "it is a folder" : "its links form a loop");
            }
            if (!PathTexts.of(target).equals(target.toString())) {
                throw new IOException("Windows allows no * or ? in a name");
            }
            if (Files.exists(target) && !Files.isWritable(target)) {
                throw new AccessDeniedException(wanted.toString());
            }
            if (pending.containsKey(target)) {
                throw new IOException("another writer of this phase also writes it");
            }
            StagedFile file = new StagedFile(
                    target, lease(requireNonNull(target.getParent())).newName(), continued);
            pending.put(target, file);
            file.create();
            return file;
        } catch (IOException e) {
            throw Failures.writing(wanted, e);
        }
    }

    /**
     * Does all that can fail before anything has changed: syncs the files, and checks that no other program holds a
     * target open or has changed one that is appended to.
     */
    public synchronized void prepare() {
        pending.values().forEach(StagedFile::seal);
        pending.keySet().forEach(replaceable);
        pending.values().forEach(StagedFile::requireSameTarget);
    }

    /** Call {@link #prepare} first, and {@link #rollBack} after a failure. */
    public synchronized void commit() {
        Set<Path> appendedIn = pending.values().stream()
                .filter(StagedFile::appends)
                .map(file -> requireNonNull(file.path().getParent()))
                .collect(Collectors.toSet());
        if (appendedIn.isEmpty()) {
            publish();
            return;
        }
        synchronized (APPENDS) {
            leases.forEach((folder, lease) -> {
                try {
                    if (appendedIn.contains(folder)) {
                        lease.excludeOtherAppends();
                    }
                } catch (IOException e) {
                    throw Failures.writing("to " + folder, e);
                }
            });
            pending.values().forEach(StagedFile::requireSameTarget);
            publish();
        }
    }

    /** For the message of a failed commit: which outputs are new and which are not. Empty if none is new. */
    public synchronized String progress() {
        return published.isEmpty() || pending.isEmpty()
                ? ""
                : "Already new: " + listed(published) + ". Not written: " + listed(pending.keySet());
    }

    /** Deletes what is not committed, and refuses to stage more. */
    public synchronized void rollBack() {
        rolledBack = true;
        pending.values().forEach(file -> file.path().toFile().delete());
        pending.clear();
        releaseLeases();
    }

    private void publish() {
        for (Iterator<Map.Entry<Path, StagedFile>> files = pending.entrySet().iterator();
                files.hasNext();
                files.remove()) {
            Map.Entry<Path, StagedFile> next = files.next();
            next.getValue().rename();
            published.add(next.getKey());
        }
        leases.keySet().forEach(Staging::syncNames);
        releaseLeases();
    }

    private static void syncNames(Path folder) {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException e) {
            // Not every system syncs a folder. A power cut may then bring back the old file, but whole.
        }
    }

    private FolderLease lease(Path folder) throws IOException {
        FolderLease lease = leases.get(folder);
        if (lease == null) {
            lease = FolderLease.take(Files.createDirectories(folder));
            leases.put(folder, lease);
        }
        return lease;
    }

    private void releaseLeases() {
        leases.values().forEach(FolderLease::release);
        leases.clear();
    }

    private static String listed(Set<Path> files) {
        return Names.list(files.stream().map(Path::toString).toList(), MOST_NAMED);
    }
}
