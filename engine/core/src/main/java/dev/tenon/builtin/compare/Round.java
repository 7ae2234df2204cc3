package dev.tenon.builtin.compare;

import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyEncoder;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;

/** One try at pairing rows. The rows that it leaves over go to the next round. */
abstract class Round {
    final SortedSide left;
    final SortedSide right;

    /** Takes two batches of equal size, whose rows are pairs. */
    final BiConsumer<Batch, Batch> paired;

    /** Takes rows and their side. */
    final ObjIntConsumer<Batch> leftOver;

    /** @param keys for each side, what the two rows of a pair must have in common */
    Round(
            List<KeyEncoder> keys,
            BiConsumer<Batch, Batch> paired,
            ObjIntConsumer<Batch> leftOver,
            OperatorContext context) {
        this.left = new SortedSide(keys.get(0), context);
        this.right = new SortedSide(keys.get(1), context);
        this.paired = paired;
        this.leftOver = leftOver;
    }

    /** All rows must be added before the first step. */
    final void add(Batch rows, int side) {
        (side == 0 ? left : right).add(rows);
    }

    /** Gives {@link Step#DONE} once every row has been paired or left over. */
    abstract Step step();

    long bytesSpilled() {
        return left.bytesSpilled() + right.bytesSpilled();
    }
}
