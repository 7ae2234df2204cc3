package dev.tenon.builtin.join.match;

import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Keeps the few keys that have the most matches in one lookup. */
final class MultiplyingKeys {
    static final int KEPT = 5;

    private static final class Entry {
        final String key;
        final Keys keys;
        final long matches;
        long masters;

        Entry(String key, Keys keys, long matches) {
            this.key = key;
            this.keys = keys;
            this.matches = matches;
        }
    }

    private final KeyEncoder encoder;
    private final List<Entry> entries = new ArrayList<>();

    MultiplyingKeys(KeyEncoder encoder) {
        this.encoder = encoder;
    }

    /** The fewest matches that a master needs for its key to be among those kept. */
    long threshold() {
        return entries.size() < KEPT ? 2 : entries.get(KEPT - 1).matches;
    }

    void add(Batch master, Keys keys, int row, long matches) {
        for (Entry entry : entries) {
            if (entry.matches == matches && entry.keys.compare(0, keys, row) == 0) {
                entry.masters++;
                return;
            }
        }
        if (entries.size() < KEPT || matches > threshold()) {
            Entry entry = new Entry(encoder.describe(master, row), encoder.encode(master.slice(row, row + 1)), matches);
            entry.masters = 1;
            entries.add(entry);
            entries.sort(Comparator.comparingLong(kept -> -kept.matches));
            entries.subList(Math.min(KEPT, entries.size()), entries.size()).clear();
        }
    }

    List<JoinReport.Multiplier> report() {
        return entries.stream()
                .map(entry -> new JoinReport.Multiplier(entry.key, entry.masters, entry.matches))
                .toList();
    }
}
