package dev.tenon.component;

import dev.tenon.data.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;

/** Counts the {@link Losses} of one instance of a node. Thread-safe. */
public final class LossCounter {
    private static final int MOST_PLACES = 3;

    private final LongAdder skipped = new LongAdder();
    private final Map<Integer, Long> unconnected = new ConcurrentHashMap<>();
    private final Map<String, LongAdder> nullsByPlace = new ConcurrentSkipListMap<>();

    /** Counts rows that were left out. The caller must also log a warning that says why. */
    public void skipped(long rows) {
        skipped.add(rows);
    }

    /** For an operator that saves itself the work of making a batch for an unconnected output. Emitted rows are counted anyway. */
    public void unconnected(int output, long rows) {
        if (rows > 0) {
            unconnected.merge(output, rows, Long::sum);
        }
    }

    /** The count of the nulls that became text at this place in the code. */
    public LongAdder nullsAsText(String place) {
        return nullsByPlace.computeIfAbsent(place, first -> new LongAdder());
    }

    public Losses total() {
        return new Losses(
                skipped.sum(),
                nullsByPlace.values().stream().mapToLong(LongAdder::sum).sum(),
                unconnected);
    }

    /** Says how many nulls became text, and where. */
    public Optional<String> nullsWarning() {
        long nulls = total().nullsAsText();
        return nulls == 0
                ? Optional.empty()
                : Optional.of(nulls + (nulls == 1 ? " null" : " nulls") + " became the text \"null\" ("
                        + Names.list(List.copyOf(nullsByPlace.keySet()), MOST_PLACES)
                        + "); write value ?? \"\" or nvl(value, \"\") to leave it out");
    }
}
