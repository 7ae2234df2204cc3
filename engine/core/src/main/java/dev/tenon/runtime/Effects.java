package dev.tenon.runtime;

import dev.tenon.component.Transaction;
import dev.tenon.data.StagedFile;
import java.util.ArrayDeque;
import java.util.Deque;

/** What a phase does to the world. It all happens when the phase succeeds, or not at all. Thread-safe. */
public final class Effects {
    private final Deque<Transaction> transactions = new ArrayDeque<>();
    private final Deque<StagedFile> files = new ArrayDeque<>();
    private boolean rolledBack;

    public synchronized void add(Transaction transaction) {
        transactions.add(transaction);
        if (rolledBack) {
            rollBack();
        }
    }

    public synchronized void add(StagedFile file) {
        files.add(file);
        if (rolledBack) {
            rollBack();
        }
    }

    /** Databases go first: a commit can be refused, where a rename hardly can. After a failure, roll back. */
    public synchronized void commit() {
        for (; !transactions.isEmpty(); transactions.remove()) {
            transactions.element().commit();
        }
        for (; !files.isEmpty(); files.remove()) {
            files.element().commit();
        }
    }

    /** Undoes what is not committed, and whatever is added later. */
    public synchronized void rollBack() {
        rolledBack = true;
        files.forEach(StagedFile::rollBack);
        files.clear();
        transactions.forEach(Transaction::rollBack);
        transactions.clear();
    }
}
