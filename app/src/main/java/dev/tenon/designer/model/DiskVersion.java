package dev.tenon.designer.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.data.TenonException;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphFormatException;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a graph's file held at some moment. A draft keeps its fingerprint, to tell whether the file has changed since. */
final class DiskVersion {
    /** Differs from whatever a file holds. */
    static final DiskVersion UNKNOWN = withFingerprint("");

    private final @Nullable Graph graph;
    private volatile @Nullable String fingerprint;

    private DiskVersion(@Nullable Graph graph, @Nullable String fingerprint) {
        this.graph = graph;
        this.fingerprint = fingerprint;
    }

    static DiskVersion of(Graph graph) {
        return new DiskVersion(graph, null);
    }

    /** A file whose text is no graph. */
    static DiskVersion ofText(String text) {
        return withFingerprint(fingerprintOf(text));
    }

    static DiskVersion withFingerprint(String fingerprint) {
        return new DiskVersion(null, fingerprint);
    }

    /** Empty if there is no such file. Call it off the UI thread. */
    static Optional<DiskVersion> read(Path file) {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            try {
                return Optional.of(of(GraphReader.read(file)));
            } catch (GraphFormatException notAGraph) {
                return Optional.of(ofText(GraphReader.text(file)));
            }
        } catch (TenonException unreadable) {
            return Optional.of(ofText(unreadable.getMessage()));
        }
    }

    String fingerprint() {
        String known = fingerprint;
        if (known == null) {
            known = fingerprintOf(GraphWriter.write(requireNonNull(graph)));
            fingerprint = known;
        }
        return known;
    }

    boolean isSameAs(DiskVersion other) {
        return (graph != null && other.graph != null)
                ? graph.equals(other.graph)
                : fingerprint().equals(other.fingerprint());
    }

    private static String fingerprintOf(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
