package dev.tenon.runtime;

import dev.tenon.component.Transaction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What a phase does to the world. It all happens when the phase succeeds, or not at all. Thread-safe. */
public final class Effects {
    private final Deque<Transaction> transactions = new ArrayDeque<>();
    private final Deque<Transaction> files = new ArrayDeque<>();
    private boolean rolledBack;

    public synchronized void add(Transaction effect) {
        (effect instanceof StagedFile ? files : transactions).add(effect);
        if (rolledBack) {
            rollBack();
        }
    }

    /** Databases go first: a commit can be refused, where a rename hardly can. After a failure, roll back. */
    public synchronized void commit() {
        for (Deque<Transaction> effects : List.of(transactions, files)) {
            for (; !effects.isEmpty(); effects.remove()) {
                effects.element().commit();
            }
        }
    }

    /** Undoes what is not committed, and whatever is added later. */
    public synchronized void rollBack() {
        rolledBack = true;
        for (Deque<Transaction> effects : List.of(files, transactions)) {
            while (!effects.isEmpty()) {
                effects.remove().rollBack();
            }
        }
    }
}
