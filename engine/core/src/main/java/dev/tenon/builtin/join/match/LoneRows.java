package dev.tenon.builtin.join.match;

import dev.tenon.data.key.Keys;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lookup rows that matched nothing and come out alone in a full outer join. */
public final class LoneRows {
    /**
     * The lone rows of one lookup, in order.
     *
     * @param keys the keys of all its rows; null if there is nothing to interleave them with
     */
    public record Of(
            int lookup,
            LookupRows rows,
            int[] chosen,
            @Nullable Keys keys) {}

    private LoneRows() {}

    /**
     * The block with the lone rows merged in among its masters in key order. Where keys are equal, the master comes
     * first.
     */
    public static MatchBlock among(MatchBlock block, @Nullable Keys masterKeys, List<Of> lone) {
        int total = lone.stream().mapToInt(of -> of.chosen.length).sum();
        if (total == 0) {
            return block;
        }
        int masters = block.master().size();
        Matches[] matches = Arrays.stream(block.matches())
                .map(old -> new Matches(
                        old.rows(),
                        Arrays.copyOf(old.from(), masters + total),
                        Arrays.copyOf(old.to(), masters + total),
                        old.order()))
                .toArray(Matches[]::new);
        int[] firstEntry = new int[lone.size()];
        for (int i = 0, entry = masters; i < firstEntry.length; entry += lone.get(i++).chosen.length) {
            firstEntry[i] = entry;
            matches[lone.get(i).lookup] = withLone(matches[lone.get(i).lookup], lone.get(i), entry);
        }
        int[] own = block.entries();
        int[] entries = new int[own.length + total];
        int[] taken = new int[lone.size()];
        for (int out = 0, next = 0; out < entries.length; out++) {
            int least = -1;
            Keys leastKeys = next < own.length ? masterKeys : null;
            int leastRow = next < own.length ? own[next] : -1;
            for (int i = 0; i < taken.length; i++) {
                Of of = lone.get(i);
                if (taken[i] < of.chosen.length
                        && (leastRow < 0
                                || (of.keys != null
                                        && leastKeys != null
                                        && of.keys.compare(of.chosen[taken[i]], leastKeys, leastRow) < 0))) {
                    least = i;
                    leastKeys = of.keys;
                    leastRow = of.chosen[taken[i]];
                }
            }
            entries[out] = least < 0 ? own[next++] : firstEntry[least] + taken[least]++;
        }
        return new MatchBlock(block.master(), entries, entries.length, matches);
    }

    private static Matches withLone(Matches matches, Of lone, int firstEntry) {
        int[] old = matches.order();
        int[] order = old == null ? null : Arrays.copyOf(old, old.length + lone.chosen.length);
        for (int i = 0; i < lone.chosen.length; i++) {
            int position = old == null ? lone.chosen[i] : old.length + i;
            if (order != null) {
                order[position] = lone.chosen[i];
            }
            matches.from()[firstEntry + i] = position;
            matches.to()[firstEntry + i] = position + 1;
        }
        return new Matches(lone.rows, matches.from(), matches.to(), order);
    }
}
