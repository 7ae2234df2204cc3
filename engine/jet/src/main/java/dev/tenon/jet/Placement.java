package dev.tenon.jet;

/** Where the instances of a node run, and so how rows reach them. */
enum Placement {
    /** One instance, on the first member. */
    SINGLE,
    /** A source on every member, each with its share. */
    SPLITS,
    /** On every member, with some of the rows of input 0 and all of the others. */
    ROWS,
    /** On every member, with the rows of some keys. */
    KEYS
}
