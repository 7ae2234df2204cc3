package dev.tenon.runtime;

import dev.tenon.component.Transaction;
import dev.tenon.data.Staging;
import dev.tenon.data.TenonException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The changes that a phase makes to files and databases. They take effect when the phase succeeds, and are undone
 * otherwise. Thread-safe.
 */
public final class Effects {
    private final Deque<Transaction> transactions = new ArrayDeque<>();
    private final Staging files = new Staging();
    private boolean rolledBack;

    public synchronized void add(Transaction transaction) {
        transactions.add(transaction);
        if (rolledBack) {
            rollBack();
        }
    }

    Staging files() {
        return files;
    }

    /** Databases go first: a commit can be refused, where a rename hardly can. After a failure, roll back. */
    public synchronized void commit() {
        boolean committed = false;
        try {
            files.prepare();
            for (; !transactions.isEmpty(); transactions.remove()) {
                transactions.element().commit();
                committed = true;
            }
            files.commit();
        } catch (TenonException e) {
            String databases = !committed
                    ? ""
                    : transactions.isEmpty()
                            ? "The phase's changes to databases are committed"
                            : "The phase's changes to another database are committed";
            throw new TenonException(
                    Stream.of(e.getMessage(), databases, files.progress())
                            .filter(part -> !part.isEmpty())
                            .collect(Collectors.joining(". ")),
                    e);
        }
    }

    /** Undoes what is not committed, and whatever is added later. */
    public synchronized void rollBack() {
        rolledBack = true;
        files.rollBack();
        transactions.forEach(Transaction::rollBack);
        transactions.clear();
    }
}
