package dev.tenon.builtin.code;

import dev.tenon.data.Batch;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import org.jspecify.annotations.Nullable;

/** Finds where the key of adjacent rows changes, and checks that it keeps to one direction. */
final class GroupBounds {
    /** How the keys must follow each other. */
    enum Order {
        /** Rising or falling, as the first two keys show. */
        AUTO,
        ASC,
        DESC,
        IGNORE
    }

    private final KeyEncoder encoder;
    private final boolean nullsEqual;
    private final String advice;
    private Order order;
    private @Nullable Batch previousBatch;
    private @Nullable Keys keys;
    private int previousRow;

    GroupBounds(KeyEncoder encoder, Order order, boolean nullsEqual, String advice) {
        this.encoder = encoder;
        this.order = order;
        this.nullsEqual = nullsEqual;
        this.advice = advice;
    }

    /** Whether this row starts a new group after an earlier one. Call it for every row, in order. */
    boolean changesAt(Batch batch, int row, long record) {
        Keys previousKeys = keys;
        Batch before = previousBatch;
        int beforeRow = previousRow;
        Keys current = row == 0 || keys == null ? encoder.encode(batch) : keys;
        keys = current;
        previousBatch = batch;
        previousRow = row;
        if (previousKeys == null || before == null) {
            return false;
        }
        int comparison = current.compare(row, previousKeys, beforeRow);
        Order shown = comparison > 0 ? Order.ASC : Order.DESC;
        if (comparison != 0 && order == Order.AUTO) {
            order = shown;
        } else if (comparison != 0 && order != Order.IGNORE && order != shown) {
            throw new TenonException("input 0 is not sorted: record " + record + " has the key "
                    + encoder.describe(batch, row) + ", after " + encoder.describe(before, beforeRow) + "; " + advice);
        }
        return comparison != 0 || (!nullsEqual && current.hasNull(row));
    }
}
