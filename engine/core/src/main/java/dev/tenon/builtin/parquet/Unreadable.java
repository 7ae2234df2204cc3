package dev.tenon.builtin.parquet;

/** Why the bytes of a file cannot be read. Whoever knows the file and the field adds them to the message. */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unreadable(String reason) {
        super(reason);
    }

    static Unreadable damaged(String detail) {
        return new Unreadable("the file is damaged: " + detail);
    }
}
