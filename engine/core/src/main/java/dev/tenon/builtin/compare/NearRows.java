package dev.tenon.builtin.compare;

import java.math.BigDecimal;

/** Rows of numbers, each of which can be taken once. */
interface NearRows {
    /** Up to this many rows are tried one by one. */
    int FEW = 8;

    /** Takes the first free row whose numbers all lie within the tolerance of these, and returns it; or returns -1. */
    int takeFirstNear(Amount[] numbers);

    static NearRows of(Amount[][] rows, BigDecimal tolerance) {
        if (rows.length > FEW) {
            return new NearTree(rows, tolerance);
        }
        boolean[] taken = new boolean[rows.length];
        return numbers -> {
            for (int row = 0; row < rows.length; row++) {
                boolean near = !taken[row];
                for (int field = 0; near && field < numbers.length; field++) {
                    near = rows[row][field].isNear(numbers[field], tolerance);
                }
                if (near) {
                    taken[row] = true;
                    return row;
                }
            }
            return -1;
        };
    }
}
