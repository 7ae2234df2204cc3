package dev.tenon.builtin.files;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.FileVersion;
import dev.tenon.data.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A file reader's entry in its state file. The names of these records' components are the file's format.
 *
 * @param files by name, which starts at the project's folder if the file lies within it
 * @param fields those that were last inferred, for a night without files; empty if the edge has metadata
 */
record FilesRead(Map<String, Mark> files, List<SavedField> fields) {
    static final FilesRead NOTHING = new FilesRead(Map.of(), List.of());

    FilesRead {
        // Both copies refuse a null, so that a state file with one counts as damaged.
        files = new TreeMap<>(Map.copyOf(files));
        fields = List.copyOf(fields);
    }

    /**
     * How much of one file has been read.
     *
     * @param length the bytes that were read: of the text, or of the file itself if it cannot grow
     * @param sha256 of those bytes
     * @param lineWaits whether a last line was left for a later run, since it had no line end
     */
    record Mark(long length, String sha256, boolean lineWaits, Stamp stamp) {
        Mark {
            if (length < 0 || !sha256.matches("[0-9a-f]{64}")) {
                throw new IllegalArgumentException("not a length and a checksum");
            }
        }
    }

    /** A {@link FileVersion} as text. While it stays the same, the file need not be opened. */
    record Stamp(long size, String modified, String changed, String key) {
        static Stamp of(FileVersion version) {
            return new Stamp(
                    version.size(),
                    String.valueOf(version.modified()),
                    String.valueOf(version.changed()),
                    version.key() == null ? "" : version.key().toString());
        }
    }

    /** A {@link Field}. */
    record SavedField(String name, FieldType type, int length, int scale, Map<String, String> properties) {
        static SavedField of(Field field) {
            return new SavedField(field.name(), field.type(), field.length(), field.scale(), field.properties());
        }
    }

    Optional<Schema> schema(String name) {
        return fields.isEmpty()
                ? Optional.empty()
                : Optional.of(Schema.of(
                        name,
                        fields.stream()
                                .map(field ->
                                        new Field(field.name, field.type, field.length, field.scale, field.properties))
                                .toList()));
    }
}
