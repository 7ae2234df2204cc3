package dev.tenon.language;

import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What the graph declares and code may name. The compiler asks only for what the code mentions. */
public interface Resources {
    Resources NONE = new Resources() {};

    /** The metadata with this record name or id. */
    default Optional<Schema> metadata(String name) {
        return Optional.empty();
    }

    /** The id of the sequence with this name or id. */
    default Optional<String> sequence(String name) {
        return Optional.empty();
    }

    /** The lookup table with this name or id. */
    default Optional<Table> lookupTable(String name) {
        return Optional.empty();
    }

    /** The text with each {@code ${NAME}} replaced by the parameter's value. */
    default String resolveParameters(String text) {
        return text;
    }

    /** The folder that relative paths start at. */
    default Path projectFolder() {
        return Path.of("");
    }

    /** The text of an imported file, parameters resolved. Throws {@link TenonException} if it cannot be read. */
    default String importedCode(String url) {
        throw new TenonException("nothing can be imported here");
    }

    /** A lookup table as code sees it; {@code key} holds positions in the schema. */
    record Table(String id, Schema schema, List<Integer> key) {}
}
