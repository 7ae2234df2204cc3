package dev.tenon.builtin.compare;

import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyEncoder;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;

/** Pairs the first left row of each key with the first right row of that key, the second with the second, and so on. */
final class InOrderRound extends Round {
    InOrderRound(
            List<KeyEncoder> keys,
            BiConsumer<Batch, Batch> paired,
            ObjIntConsumer<Batch> leftOver,
            OperatorContext context) {
        super(keys, paired, leftOver, context);
    }

    @Override
    Step step() {
        SortedSide.Cursor lefts = left.next();
        SortedSide.Cursor rights = right.next();
        if ((lefts == null && !left.ended()) || (rights == null && !right.ended())) {
            return Step.AFTER_FORKS;
        }
        if (lefts != null && rights != null) {
            pair(lefts, rights);
        } else if (lefts != null) {
            leftOver.accept(lefts.takeUpTo(lefts.rows.size()), 0);
        } else if (rights != null) {
            leftOver.accept(rights.takeUpTo(rights.rows.size()), 1);
        } else {
            return Step.DONE;
        }
        return Step.AGAIN;
    }

    /** Goes on until one of the two batches is used up. */
    private void pair(SortedSide.Cursor lefts, SortedSide.Cursor rights) {
        RowList pairedLefts = new RowList(lefts.rows);
        RowList pairedRights = new RowList(rights.rows);
        RowList loneLefts = new RowList(lefts.rows);
        RowList loneRights = new RowList(rights.rows);
        while (lefts.position < lefts.rows.size() && rights.position < rights.rows.size()) {
            int order = lefts.keys.compare(lefts.position, rights.keys, rights.position);
            if (order <= 0) {
                (order == 0 ? pairedLefts : loneLefts).add(lefts.position++);
            }
            if (order >= 0) {
                (order == 0 ? pairedRights : loneRights).add(rights.position++);
            }
        }
        paired.accept(pairedLefts.gather(), pairedRights.gather());
        leftOver.accept(loneLefts.gather(), 0);
        leftOver.accept(loneRights.gather(), 1);
    }
}
