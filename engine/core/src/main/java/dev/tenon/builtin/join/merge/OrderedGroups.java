package dev.tenon.builtin.join.merge;

import dev.tenon.builtin.sort.Sorter;
import dev.tenon.component.Feed;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A sorted input with the rows of each key put in their {@code lookupOrder}. The rows of the latest key are held back,
 * since the next batch may have more of them. If they grow many, they go through a {@link Sorter}, which can spill.
 */
final class OrderedGroups implements Feed {
    private static final long MOST_HELD_BYTES = 4 << 20;

    private final int port;
    private final Function<Batch, Keys> check;
    private final KeyEncoder keyThenOrder;
    private final OperatorContext context;
    private @Nullable Batch held;

    /** The keys of the latest batch, whose last is that of the rows held back. */
    private @Nullable Keys latest;

    /** Takes the place of {@link #held} for a key with many rows. */
    private @Nullable Sorter filling;

    /** A finished key with many rows. They go out first, and then {@link #ready}. */
    private @Nullable Sorter draining;

    private @Nullable Batch ready;
    private Step awaited = Step.AGAIN;
    private long bytesSpilled;

    /** @param check gives the keys of each batch as it is read */
    OrderedGroups(int port, Function<Batch, Keys> check, KeyEncoder keyThenOrder, OperatorContext context) {
        this.port = port;
        this.check = check;
        this.keyThenOrder = keyThenOrder;
        this.context = context;
    }

    @Override
    public @Nullable Batch poll() {
        awaited = Step.AGAIN;
        if (draining != null) {
            Batch sorted = draining.poll();
            if (sorted != null || !draining.ended()) {
                awaited = Step.AFTER_FORKS;
                return sorted;
            }
            bytesSpilled += draining.bytesSpilled();
            draining.close();
            draining = null;
        }
        if (ready == null) {
            read();
        }
        Batch next = draining == null ? ready : null;
        ready = next == null ? ready : null;
        return next;
    }

    @Override
    public boolean ended() {
        return context.input(port).ended() && held == null && filling == null && draining == null && ready == null;
    }

    /** The step to take after {@link #poll} gave null. */
    Step await() {
        return awaited;
    }

    long bytesSpilled() {
        return bytesSpilled;
    }

    private void read() {
        Batch batch = context.input(port).poll();
        if (batch == null) {
            if (context.input(port).ended()) {
                release(new ArrayList<>());
            } else {
                awaited = Step.needs(port);
            }
            return;
        }
        Keys keys = check.apply(batch);
        int continued = latest == null ? 0 : keys.firstAfter(0, latest, latest.size() - 1);
        latest = keys;
        hold(batch.slice(0, continued));
        if (continued < batch.size()) {
            int lastKey = keys.firstNotBefore(continued, keys, batch.size() - 1);
            release(new ArrayList<>(List.of(batch.slice(continued, lastKey))));
            hold(batch.slice(lastKey, batch.size()));
        }
    }

    private void hold(Batch rows) {
        if (filling != null) {
            filling.add(rows);
        } else if (rows.size() > 0) {
            held = held == null ? rows : Batch.concat(List.of(held, rows));
            if (held.size() > 2 * context.batchRows() || held.bytesHeld() > MOST_HELD_BYTES) {
                filling = new Sorter(context, keyThenOrder);
                filling.add(held);
                held = null;
            }
        }
    }

    /** Sends on the rows that were held back, and after them these whole keys. */
    private void release(List<Batch> keys) {
        if (held != null) {
            keys.add(0, held);
        }
        keys.removeIf(rows -> rows.size() == 0);
        if (!keys.isEmpty()) {
            Batch all = Batch.concat(keys);
            ready = all.gather(keyThenOrder.order(all), all.size());
        }
        draining = filling;
        filling = null;
        held = null;
    }
}
