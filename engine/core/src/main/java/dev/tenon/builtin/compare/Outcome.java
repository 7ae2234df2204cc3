package dev.tenon.builtin.compare;

/** What becomes of a row. */
enum Outcome {
    SAME(0),
    CHANGED(1),
    ONLY_LEFT(2),
    ONLY_RIGHT(3);

    private final int output;

    Outcome(int output) {
        this.output = output;
    }

    int output() {
        return output;
    }

    /** That of a row of this input which has no partner. */
    static Outcome only(int side) {
        return side == 0 ? ONLY_LEFT : ONLY_RIGHT;
    }
}
