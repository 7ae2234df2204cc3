package dev.tenon.builtin.state;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.spi.RunState;
import dev.tenon.data.Failures;
import dev.tenon.data.FileIdentity;
import dev.tenon.data.FileVersion;
import dev.tenon.data.StagedFile;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The file that {@code incrementalFile} names: JSON with one entry for each key. Thread-safe. */
public final class StateFile implements RunState, Closeable {
    private static final String VERSION = "tenonState";
    private static final String ENTRIES = "entries";

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private final Path file;
    private final FileVersion version;
    private final ObjectNode entries;
    private final Set<String> claimed = new HashSet<>();
    private final @Nullable StateLock lock;

    private StateFile(Path file, @Nullable StateLock lock) {
        this.file = file;
        this.lock = lock;
        this.version = FileVersion.of(file);
        this.entries = Files.notExists(file) ? JSON.createObjectNode() : readEntries(file);
    }

    /** The state as it is now, to look at. */
    public static StateFile peek(Path file) {
        return new StateFile(file, null);
    }

    /** The run's state, which no other run can use until this one ends. A preview takes no lock, and saves nothing. */
    public static StateFile of(Path file, OperatorContext context) {
        Path real = FileIdentity.realName(file);
        return context.shared(StateFile.class, real.toString(), () -> context.isPreview() ? peek(real) : locked(real));
    }

    private static StateFile locked(Path file) {
        StateLock lock = StateLock.take(file);
        try {
            return new StateFile(file, lock);
        } catch (RuntimeException e) {
            try {
                lock.close();
            } catch (IOException closing) {
                e.addSuppressed(closing);
            }
            throw e;
        }
    }

    /** Fails if another reader of this run keeps its state under the same key. */
    public synchronized void claim(String key) {
        if (!claimed.add(key)) {
            throw new TenonException("another reader also keeps its state in " + file
                    + (key.isEmpty() ? "" : " under the key " + Values.quoted(key))
                    + "; give each its own incrementalFile, or its own incrementalKey");
        }
    }

    /** Empty if no run has saved anything under this key. */
    public synchronized <T extends Record> Optional<T> get(String key, Class<T> type) {
        try {
            return entries.has(key) ? Optional.of(JSON.treeToValue(entries.get(key), type)) : Optional.empty();
        } catch (JsonProcessingException e) {
            throw damaged(file, e);
        }
    }

    /** The entry reaches the file only if the whole run succeeds. */
    public synchronized void put(String key, Record entry) {
        entries.set(key, JSON.valueToTree(entry));
    }

    @Override
    public synchronized void save() {
        ObjectNode root = JSON.createObjectNode().put(VERSION, 1);
        root.set(ENTRIES, entries);
        try {
            if (!version.isCurrent()) {
                throw new TenonException("incrementalFile: a writer or another program has changed " + file
                        + " during the run, so the state is not saved");
            }
            StagedFile.replace(file, root.toPrettyString() + "\n");
        } catch (TenonException e) {
            throw new TenonException(
                    e.getMessage() + ". All output is written, but the next run will read the same rows again", e);
        }
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
    }

    private static ObjectNode readEntries(Path file) {
        if (FileIdentity.isStream(file)) {
            throw damaged(file, null);
        }
        try {
            JsonNode root = JSON.readTree(Files.readAllBytes(file));
            if (root.path(VERSION).asInt() == 1
                    && root.path(ENTRIES) instanceof ObjectNode found
                    && found.valueStream().allMatch(JsonNode::isObject)) {
                return found;
            }
            throw damaged(file, null);
        } catch (JsonProcessingException e) {
            throw damaged(file, e);
        } catch (IOException e) {
            throw Failures.reading(file, e);
        }
    }

    private static TenonException damaged(Path file, @Nullable Exception cause) {
        TenonException failure = new TenonException(
                "incrementalFile: " + file
                        + " is damaged, or is not the state of this reader; restore it from a backup, or delete it to read everything again");
        if (cause != null) {
            failure.addSuppressed(cause);
        }
        return failure;
    }
}
