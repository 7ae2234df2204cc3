package dev.tenon.data.fuzzy;

/** The memory and the time that building an index may take. Each method throws to end the work. */
public interface Room {
    /** Called before this many bytes are taken. */
    void claim(long bytes);

    void release(long bytes);

    void checkCancelled();
}
