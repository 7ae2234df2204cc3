package dev.tenon.builtin.compare;

/** What becomes of a row, in the order of the outputs. */
enum Outcome {
    SAME,
    CHANGED,
    ONLY_LEFT,
    ONLY_RIGHT;

    /** That of a row of this input which has no partner. */
    static Outcome only(int side) {
        return side == 0 ? ONLY_LEFT : ONLY_RIGHT;
    }
}
