package dev.tenon.component;

import dev.tenon.data.Batch;
import java.util.BitSet;
import java.util.Optional;

/** Says why a node sent a row to an output for rows that are set aside, such as a filter's rejects. */
@FunctionalInterface
public interface Reason {
    /** What the node was given in the run. */
    interface Inputs {
        int count();

        /** The name on the canvas of the node that feeds this input. */
        String name(int input);

        /** All rows of the input, with values in at least these fields. Empty if they were not all kept. */
        Optional<Iterable<Batch>> rows(int input, BitSet fields);
    }

    /**
     * One sentence.
     *
     * @param row a batch of the one row
     */
    String of(Batch row, Inputs inputs);
}
