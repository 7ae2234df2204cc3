package dev.tenon.builtin.join.merge;

import static java.util.Objects.requireNonNull;

import dev.tenon.builtin.join.match.BoundSearch;
import dev.tenon.builtin.join.match.LookupRows;
import dev.tenon.component.Feed;
import dev.tenon.component.OperatorContext;
import dev.tenon.data.Batch;
import dev.tenon.data.key.Keys;
import dev.tenon.data.spill.Reservation;
import dev.tenon.data.spill.Spool;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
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

    /** The most that is gathered into one batch, in which each column must fit one array. */
    private static final long MOST_GATHERED_BYTES = 1L << 30;

    private final Feed feed;
    private final MergeWalk.SortedLookup side;
    private final Spool spool;
    private final @Nullable BoundSearch search;

    /** The memory of an overflow that has been gathered. */
    private final Reservation gathered;

    private final int mostRows;
    private final Deque<LookupRows> overflow = new ArrayDeque<>();
    private final Queue<Spool.Kept> overflowKept = new ArrayDeque<>();
    private @Nullable LookupRows rows;
    private @Nullable Keys keys;
    private int position;
    private boolean ended;

    LookupBuffer(MergeWalk.SortedLookup side, Spool spool, OperatorContext context) {
        this.feed = side.feed();
        this.side = side;
        this.spool = spool;
        this.search = side.newSearch();
        this.gathered = context.newReservation();
        this.mostRows = 2 * context.batchRows();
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

    /** Null unless the lookup's condition can be searched. */
    @Nullable
    BoundSearch search() {
        return search;
    }

    /**
     * Brings the overflow back into memory, so that its key is searched through one index. Call it only when all rows of
     * that key have been read. False if there is nothing to search, or no room.
     */
    boolean gatherOverflow() {
        long bytes = overflowKept.stream().mapToLong(Spool.Kept::bytes).sum();
        long count = overflowKept.stream().mapToLong(Spool.Kept::size).sum();
        if (search == null || bytes > MOST_GATHERED_BYTES || !gathered.tryGrow(bytes + search.indexBytes(count))) {
            return false;
        }
        LookupRows rest = rows();
        List<LookupRows> pieces = new ArrayList<>();
        while (!overflow.isEmpty()) {
            pieces.add(takeOverflow());
        }
        Batch tail = rest.batch().slice(position, rest.marks().length);
        pieces.add(new LookupRows(() -> tail, Arrays.copyOfRange(rest.marks(), position, rest.marks().length)));
        show(Batch.concat(pieces.stream().map(LookupRows::batch).toList()));
        ByteBuffer marks = ByteBuffer.wrap(rows().marks());
        pieces.forEach(piece -> marks.put(piece.marks()));
        return true;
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
        gathered.release();
        return true;
    }

    private void show(Batch batch) {
        rows = LookupRows.of(batch);
        keys = side.keys(batch);
        position = 0;
    }
}
