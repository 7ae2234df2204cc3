package dev.tenon.data;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Turns the text of a setting into a path and back, on any system. Windows allows no {@code *} or {@code ?} in a path, so
 * there a glob holds two other characters in their place.
 */
public final class PathTexts {
    private static final char ANY_TEXT = '\u2217';
    private static final char ANY_CHARACTER = '\uFE56';

    /** A drive's letter or a server's name. */
    private static final Pattern WINDOWS_ROOT = Pattern.compile("[A-Za-z]:[\\\\/]|\\\\\\\\[^\\\\]");

    private PathTexts() {}

    public static boolean isWindows(Path path) {
        return path.getFileSystem().getSeparator().equals("\\");
    }

    /**
     * The file or glob that a text means if relative paths start at this folder.
     *
     * @throws InvalidPathException also for a path on a drive or a server of Windows, if this is another system
     */
    public static Path resolve(Path folder, String text) {
        if (isWindows(folder)) {
            // Java adds the prefix for long paths by itself, and does not accept it.
            String plain =
                    text.replaceFirst("^\\\\\\\\\\?\\\\UNC\\\\", "\\\\\\\\").replaceFirst("^\\\\\\\\\\?\\\\", "");
            return folder.resolve(plain.replace('*', ANY_TEXT).replace('?', ANY_CHARACTER));
        }
        if (WINDOWS_ROOT.matcher(text).lookingAt()) {
            throw new InvalidPathException(
                    text, "it names a drive or a server of Windows; use a relative path or a parameter");
        }
        return folder.resolve(text);
    }

    /** The path as a user would write it, with its wildcards. */
    public static String of(Path path) {
        return isWindows(path) ? path.toString().replace(ANY_TEXT, '*').replace(ANY_CHARACTER, '?') : path.toString();
    }
}
