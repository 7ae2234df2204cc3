package dev.tenon.builtin.join.bounds;

import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.language.Program;
import dev.tenon.language.Spelling;
import dev.tenon.language.compiler.Compiler;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a join's condition that can be searched. A pair that fails one of them fails the condition.
 *
 * @param port the lookup's input
 * @param masterTest the parts that do not read the lookup; null if there are none
 * @param lookupTest the parts that read only the lookup; null if there are none
 * @param complete whether these parts are the whole condition
 */
public record Bounds(
        List<Schema> inputs,
        int port,
        List<Bound> comparisons,
        @Nullable Program masterTest,
        @Nullable Program lookupTest,
        boolean complete) {
    /** About what an index takes for each row and comparison, while it is built and after. */
    private static final int INDEX_BYTES = 32;

    /**
     * A comparison of a value of the lookup row with one of the master. Its keys are directed so that the row passes if its
     * key is <em>less</em> than the master's.
     *
     * @param orEqual whether it passes with an equal key too
     * @param nullPasses whether a lookup row without the value passes for every master, as an open end of a range does
     */
    public record Bound(Value master, Value lookup, boolean orEqual, boolean nullPasses) {}

    /** One side of a comparison: code that gives it as the only field of output 0, and that field as a key. */
    public record Value(Program code, KeyEncoder key) {}

    /**
     * Empty if the condition bounds no value of the lookup.
     *
     * @param code the text of the condition
     */
    public static Optional<Bounds> of(String code, Program condition, List<Schema> inputs, int port) {
        return condition.hasErrors() || !condition.isStateless() || condition.spelling() != Spelling.DEFAULT
                ? Optional.empty()
                : Compiler.onDeepStack(() -> new BoundsReader(code, inputs, port).read());
    }

    public long indexBytes(long rows) {
        return rows * INDEX_BYTES * comparisons.size();
    }
}
