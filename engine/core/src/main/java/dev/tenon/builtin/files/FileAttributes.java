package dev.tenon.builtin.files;

import dev.tenon.component.Attribute;
import dev.tenon.component.Settings;
import dev.tenon.data.FileIdentity;
import java.nio.file.Path;

/** The settings that file readers and writers have in common. */
public final class FileAttributes {
    public static final Attribute INPUT = Attribute.of(
                    "fileURL",
                    "File",
                    Attribute.Kind.INPUT_FILE,
                    "The file to read, or a glob such as parts/*.csv, read in name order. A - is standard input.")
            .required();
    public static final Attribute OUTPUT = Attribute.of(
                    "fileURL",
                    "File",
                    Attribute.Kind.OUTPUT_FILE,
                    "The file to write. It appears whole when the phase succeeds; folders are made. A - is standard output.")
            .required();
    public static final Attribute CHARSET = Attribute.of(
                    "charset", "Charset", Attribute.Kind.CHARSET, "The file's encoding. It is never guessed.")
            .byDefault("UTF-8");
    public static final Attribute HEADER = Attribute.flag(
                    "header", "Header row", true, "Whether a row names the fields.")
            .decidesRows();
    public static final Attribute SKIP_ROWS = Attribute.of(
                    "skipRows",
                    "Rows to skip",
                    Attribute.Kind.INTEGER,
                    "The number of lines above the header. Without it, title rows are recognised.")
            .advanced();
    public static final Attribute FOLLOW = Attribute.flag(
                    "follow", "Follow", false, "Keeps reading as the file grows, until the run is stopped.")
            .advanced();
    public static final Attribute APPEND = Attribute.flag(
                    "append", "Append", false, "Adds to the file instead of replacing it.")
            .advanced();

    private FileAttributes() {}

    /** The file that a writer's settings name. */
    public static Path output(Settings settings) {
        return settings.isStandardStream(OUTPUT) ? FileIdentity.STANDARD_OUTPUT : settings.path(OUTPUT);
    }
}
