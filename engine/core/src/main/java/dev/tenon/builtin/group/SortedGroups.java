package dev.tenon.builtin.group;

import dev.tenon.data.Batch;
import dev.tenon.data.key.GroupStarts;

/** Aggregates sorted rows, and holds only the groups of one batch. */
final class SortedGroups {
    private final Aggregation aggregation;
    private final GroupStarts starts;
    private Groups groups;

    SortedGroups(Aggregation aggregation) {
        this.aggregation = aggregation;
        this.starts = new GroupStarts(aggregation.key(), aggregation.nullsEqual());
        this.groups = new Groups(aggregation);
    }

    /** Adds the rows, and gives the results of the groups that have ended. */
    Batch add(Batch batch) {
        boolean[] marks = starts.mark(batch);
        int open = marks.length - 1;
        while (open >= 0 && !marks[open]) {
            open--;
        }
        if (open < 0) {
            groups.add(batch, true);
            return groups.results(0, 0);
        }
        groups.add(batch.slice(0, open), true);
        Batch ended = rest();
        groups.add(batch.slice(open, batch.size()), true);
        return ended;
    }

    /** The results of the groups in hand, which are then forgotten. */
    Batch rest() {
        Batch results = groups.results(0, groups.size());
        groups = new Groups(aggregation);
        return results;
    }
}
