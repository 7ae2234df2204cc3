package dev.tenon.component;

import dev.tenon.data.key.KeyEncoder;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a node's work can be divided among the members of a cluster. Without any of these it runs on one. */
public final class Spread {
    /** One of the instances of a node. */
    public record Share(int index, int count) {
        public static final Share WHOLE = new Share(0, 1);
    }

    private final BitSet unordered = new BitSet();
    private List<KeyEncoder> keys = List.of();
    private boolean roundRobin;
    private boolean splits;
    private boolean sorts;
    private @Nullable Path files;

    /**
     * Says that the rows of input 0 may be dealt out to the instances in any way, if each instance gets all rows of the
     * other inputs.
     */
    public Spread roundRobin(boolean holds) {
        roundRobin = holds;
        return this;
    }

    /**
     * Says that the work can be divided if all rows with the same key go to the same instance. It takes the key of each
     * input.
     */
    public Spread byKey(List<KeyEncoder> encoders) {
        keys = encoders;
        return this;
    }

    /** A source whose instances each give their {@link OperatorContext#share} of the rows. */
    public Spread inSplits(boolean holds) {
        splits = holds;
        return this;
    }

    /** Which rows come out does not depend on the order of this input. */
    public Spread ignoringOrder(int input, boolean holds) {
        unordered.set(input, holds);
        return this;
    }

    /** The output is sorted, and must stay so. */
    public Spread sorting() {
        sorts = true;
        return this;
    }

    /** The file or glob whose size tells whether the job is worth dividing. */
    public Spread reading(Path glob) {
        files = glob;
        return this;
    }

    public boolean allowsRoundRobin() {
        return roundRobin;
    }

    public List<KeyEncoder> keys() {
        return keys;
    }

    public boolean isInSplits() {
        return splits;
    }

    public boolean ignoresOrder(int input) {
        return unordered.get(input);
    }

    public boolean isSorting() {
        return sorts;
    }

    public Optional<Path> files() {
        return Optional.ofNullable(files);
    }
}
