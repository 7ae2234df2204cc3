package dev.tenon.data.spill;

/** The bytes that one run may hold in rows that outlast a step. Thread-safe. */
public final class MemoryBudget {
    private final long limit;
    private long used;

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    /** A claim that may grow to the whole budget. */
    public Reservation reserve() {
        return new Reservation(this, limit);
    }

    /** A claim that stops at a share of the budget, for rows that are cheap to spill. */
    public Reservation reserveShare(int parts) {
        return new Reservation(this, limit / parts);
    }

    synchronized boolean tryTake(long bytes) {
        if (used + bytes > limit) {
            return false;
        }
        used += bytes;
        return true;
    }

    synchronized void giveBack(long bytes) {
        used -= bytes;
    }
}
