package dev.tenon.language;

import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the graph declares and code may name. The compiler asks only for what the code mentions. */
public interface Resources {
    Resources NONE = new Resources() {};

    /** The metadata with this record name or id. */
    default Optional<Schema> metadata(String name) {
        return Optional.empty();
    }

    /** The sequence with this name or id. */
    default Optional<Counter> sequence(String name) {
        return Optional.empty();
    }

    /** The lookup table with this name or id. */
    default Optional<Table> lookupTable(String name) {
        return Optional.empty();
    }

    /** The entry of the graph's dictionary with this name. */
    default Optional<Entry> dictionaryEntry(String name) {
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

    /** A value that the nodes of a run share, with its name and type. */
    record Entry(Field field, @Nullable Object first) {}

    /** @param file where it keeps its place between runs, if it does */
    record Counter(
            String id, long start, long step, @Nullable Path file) {}

    /**
     * @param key positions in the schema
     * @param duplicates whether a key may have several records
     * @param contents reads the records that it starts with
     */
    record Table(String id, Schema schema, List<Integer> key, boolean duplicates, Supplier<List<Batch>> contents) {}
}
