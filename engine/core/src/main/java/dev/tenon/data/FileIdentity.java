package dev.tenon.data;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.regex.Pattern;

/** Finds the file behind a name, so that two names of one file are known as such. */
public final class FileIdentity {
    /** The name under which standard output is written, also on a system that has no such file. */
    public static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

    /** Linux gives up on a chain of links at this length. */
    private static final int MOST_LINKS = 40;

    private static final Pattern DESCRIPTORS = Pattern.compile("/dev/fd|/proc/\\d+(/task/\\d+)?/fd");

    private FileIdentity() {}

    /**
     * The path with symbolic links resolved, also for a file that does not exist yet. A name such as {@code /dev/fd/3}
     * is not resolved further: the file behind a descriptor must be written through it, and not replaced.
     */
    public static Path realName(Path file) {
        Path name = file.toAbsolutePath();
        try {
            for (int links = 0; links < MOST_LINKS && name.getParent() != null; links++) {
                name = realFolder(requireNonNull(name.getParent()))
                        .resolve(name.getFileName())
                        .normalize();
                if (isDescriptorName(name) || !Files.isSymbolicLink(name)) {
                    break;
                }
                name = name.resolveSibling(Files.readSymbolicLink(name));
            }
            return name;
        } catch (IOException e) {
            // Whoever opens the file reports this.
            return name;
        }
    }

    /** A value that is equal for all names of one file, hard links included. */
    public static Object of(Path file) {
        try {
            return requireNonNullElse(
                    Files.readAttributes(file, BasicFileAttributes.class).fileKey(), realName(file));
        } catch (IOException missing) {
            return realName(file);
        }
    }

    /** Whether the name stands for a file that the process was given open, as {@code /dev/stdout} does. */
    public static boolean isDescriptor(Path file) {
        return isDescriptorName(realName(file));
    }

    /** Whether it is a device, a pipe or a descriptor, which takes what is written as it comes. */
    public static boolean isStream(Path file) {
        return file.equals(STANDARD_OUTPUT)
                || isDescriptor(file)
                || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
    }

    private static boolean isDescriptorName(Path real) {
        return DESCRIPTORS.matcher(String.valueOf(real.getParent())).matches();
    }

    private static Path realFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        return parent == null || Files.exists(folder)
                ? folder.toRealPath()
                : realFolder(parent).resolve(folder.getFileName());
    }
}
