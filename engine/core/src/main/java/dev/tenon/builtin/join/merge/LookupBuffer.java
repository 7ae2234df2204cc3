package dev.tenon.builtin.join.merge;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.component.Feed;
import dev.tenon.data.Batch;
import dev.tenon.data.key.Keys;
import dev.tenon.data.spill.Spool;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one sorted lookup that have been read and that a master may still match. If a single key has more rows
 * than fit, all but its last row move to a spool. That part is the <em>overflow</em>, and it comes before the rows in
 * memory.
 */
final class LookupBuffer {
    private static final long MOST_BYTES = 4 << 20;

    private final Feed feed;
    private final MergeWalk.SortedLookup side;
    private final Spool spool;
    private final int mostRows;
    private final Deque<LookupRows> overflow = new ArrayDeque<>();
    private final Queue<Spool.Kept> overflowKept = new ArrayDeque<>();
    private @Nullable LookupRows rows;
    private @Nullable Keys keys;
    private int position;
    private boolean ended;

    LookupBuffer(MergeWalk.SortedLookup side, Spool spool, int batchRows) {
        this.feed = side.feed();
        this.side = side;
        this.spool = spool;
        this.mostRows = 2 * batchRows;
    }

    /** Whether rows have been read, or the lookup has turned out to have none. */
    boolean isOpen() {
        return rows != null;
    }

    /** Whether the lookup's last batch has been read. */
    boolean hasEnded() {
        return ended;
    }

    LookupRows rows() {
        return requireNonNull(rows);
    }

    Keys keys() {
        return requireNonNull(keys);
    }

    int position() {
        return position;
    }

    void moveTo(int row) {
        position = row;
    }

    Deque<LookupRows> overflow() {
        return overflow;
    }

    /** Takes the first piece out of the overflow and the spool. */
    LookupRows takeOverflow() {
        Batch batch = overflowKept.remove().take();
        return new LookupRows(() -> batch, overflow.remove().marks());
    }

    /**
     * Appends the next batch. Call it only when the remaining rows all have the same key. False if the feed has nothing
     * yet.
     */
    boolean refill() {
        Batch next = feed.poll();
        if (next == null) {
            ended = feed.ended();
            if (ended && rows == null) {
                show(side.empty());
            }
            return ended;
        }
        side.check(next);
        if (rows == null) {
            show(side.dropDuplicates(next));
            return true;
        }
        Batch all = rows.batch();
        Batch rest = all.slice(position, all.size());
        if (rest.size() > mostRows || (rest.size() > 1 && rest.bytesHeld() > MOST_BYTES)) {
            Spool.Kept kept = spool.keep(rest.slice(0, rest.size() - 1));
            overflowKept.add(kept);
            overflow.add(new LookupRows(kept::get, new byte[kept.size()]));
            rest = rest.slice(rest.size() - 1, rest.size());
        }
        show(side.dropDuplicates(Batch.concat(List.of(rest, next))));
        return true;
    }

    private void show(Batch batch) {
        rows = LookupRows.of(batch);
        keys = side.keys(batch);
        position = 0;
    }
}
