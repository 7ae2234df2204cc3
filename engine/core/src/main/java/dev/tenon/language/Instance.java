package dev.tenon.language;

import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import org.jspecify.annotations.Nullable;

/**
 * Running code with its own globals and output records. One thread uses it at a time. Faults in the code or its data
 * are {@link CodeException}s; cancelling ends a call with a {@code CancellationException}.
 */
public interface Instance {
    int ALL = Integer.MAX_VALUE;
    int SKIP = -1;
    int STOP = -2;

    /** Sets the globals and calls {@code init} and {@code preExecute}. Call it once, first. */
    void start();

    /** Calls {@code postExecute}. */
    void finish();

    /**
     * Calls {@code transform} for each combination. Gives one batch per output port, which may have no rows.
     *
     * @param firstRecord the number, counted from 1, that messages give the first combination
     */
    Batch[] transform(Combinations input, long firstRecord);

    /** The combinations, in rising order, for which the condition is true. */
    int[] select(Combinations input, long firstRecord);

    /** Sets the combinations that {@link #moveTo} chooses from. */
    void bind(Combinations input, long firstRecord);

    /** Makes the calls that follow read this combination. */
    void moveTo(int combination);

    /** Calls an entry function that the program defines. Arguments and result are boxed; {@code void} gives null. */
    @Nullable
    Object call(String entry, Object... arguments);

    /**
     * Acts on a result of kind {@link Contract.Value#PORTS}: adds the output records to the ports that it names, skips
     * them or fails. Then it clears them.
     */
    void route(@Nullable Object ports);

    /** The number of records that {@link #route} has added to the fullest port since its last {@link #take}. */
    int pending();

    /** Removes and gives what {@link #route} has added, one batch per output port. */
    Batch[] take();

    /** An empty record for {@link Contract.Value#ACCUMULATOR}. */
    Object newAccumulator();

    /** The globals as they are now, for {@link #restoreGlobals}. Lists and maps are shared, not copied. */
    Object saveGlobals();

    void restoreGlobals(Object saved);

    /** Gives the globals new first values, and calls {@code init} and {@code preExecute} on them. */
    void resetGlobals();
}
