package dev.tenon.graph;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One port of one node. Ports count from 0. */
public record PortRef(String node, int port) {
    private static final int HIGHEST_PORT = 9_999;

    /** Reads {@code ID:port}; empty if the text is anything else. */
    public static Optional<PortRef> parse(String text) {
        int colon = text.lastIndexOf(':');
        if (colon <= 0) {
            return Optional.empty();
        }
        try {
            int port = Integer.parseInt(text.substring(colon + 1).trim());
            return port < 0 || port > HIGHEST_PORT
                    ? Optional.empty()
                    : Optional.of(new PortRef(text.substring(0, colon), port));
        } catch (NumberFormatException notANumber) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return node + ":" + port;
    }

    // These two are written out, since a record's own take some 20 ms to link at every start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PortRef that && port == that.port && node.equals(that.node);
    }

    @Override
    public int hashCode() {
        return 31 * node.hashCode() + port;
    }
}
