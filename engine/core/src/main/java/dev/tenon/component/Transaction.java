package dev.tenon.component;

/** An effect that takes place only if its phase succeeds. Exactly one of the two methods completes. */
public interface Transaction {
    void commit();

    /** Undoes what can be undone, without failing and without blocking for long. */
    void rollBack();
}
