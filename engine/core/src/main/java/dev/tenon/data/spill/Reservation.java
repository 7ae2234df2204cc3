package dev.tenon.data.spill;

/** One holder's part of a {@link MemoryBudget}. Thread-safe. */
public final class Reservation {
    private final MemoryBudget budget;
    private final long ceiling;
    private long held;

    Reservation(MemoryBudget budget, long ceiling) {
        this.budget = budget;
        this.ceiling = ceiling;
    }

    /** Claims more, or returns false and claims nothing: the holder should spill. */
    public synchronized boolean tryGrow(long bytes) {
        if (held + bytes > ceiling || !budget.tryTake(bytes)) {
            return false;
        }
        held += bytes;
        return true;
    }

    public synchronized void shrink(long bytes) {
        long freed = Math.min(bytes, held);
        held -= freed;
        budget.giveBack(freed);
    }

    public synchronized long held() {
        return held;
    }

    public void release() {
        shrink(Long.MAX_VALUE);
    }
}
