package dev.tenon.builtin.sort;

import dev.tenon.component.Feed;
import dev.tenon.data.Batch;
import dev.tenon.data.key.Keys;
import dev.tenon.data.key.SortKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted feeds. Among equal keys, the rows of an earlier feed come first.
 *
 * <p>This class compares no rows one by one. It finds the current batch that ends with the least key, and cuts every
 * feed's batch at that key. Those slices come before all remaining rows, so any core can sort them by themselves.
 */
public final class KeyMerger {
    /** Rows of several feeds that lie before all that are still to come. */
    public record Slices(List<Supplier<Batch>> parts, SortKey keys) {
        public Batch merged() {
            Batch all = Batch.concat(parts.stream().map(Supplier::get).toList());
            return parts.size() == 1 ? all : all.gather(keys.order(all), all.size());
        }
    }

    private static final class Head {
        final Batch batch;
        final Keys keys;
        int position;

        Head(Batch batch, Keys keys) {
            this.batch = batch;
            this.keys = keys;
        }
    }

    private final List<? extends Feed> feeds;
    private final List<? extends Function<Batch, Keys>> feedKeys;
    private final SortKey keys;
    private final @Nullable Head[] heads;
    private int awaited = -1;

    public KeyMerger(List<? extends Feed> feeds, SortKey keys) {
        this(feeds, Collections.nCopies(feeds.size(), keys::encode), keys);
    }

    /** @param feedKeys called once for each batch of each feed, so it may also check the order */
    public KeyMerger(List<? extends Feed> feeds, List<? extends Function<Batch, Keys>> feedKeys, SortKey keys) {
        this.feeds = feeds;
        this.feedKeys = feedKeys;
        this.keys = keys;
        this.heads = new Head[feeds.size()];
    }

    /** After {@link #next} gave null: the feed that has no batch ready, or -1 if all have ended. */
    public int awaited() {
        return awaited;
    }

    public @Nullable Slices next() {
        Head bound = null;
        int boundFeed = -1;
        for (int feed = 0; feed < heads.length; feed++) {
            Head head = head(feed);
            if (head == null && !feeds.get(feed).ended()) {
                awaited = feed;
                return null;
            }
            if (head != null
                    && (bound == null
                            || head.keys.compare(head.keys.size() - 1, bound.keys, bound.keys.size() - 1) < 0)) {
                bound = head;
                boundFeed = feed;
            }
        }
        awaited = -1;
        return bound == null ? null : cut(bound.keys, boundFeed);
    }

    private Slices cut(Keys bound, int boundFeed) {
        List<Supplier<Batch>> parts = new ArrayList<>();
        for (int feed = 0; feed < heads.length; feed++) {
            Head head = heads[feed];
            if (head != null) {
                int from = head.position;
                // The feed that sets the bound may have more rows of that key in its next batch. Those must come first,
                // so later feeds keep their rows of that key for now.
                int to = feed <= boundFeed
                        ? head.keys.firstAfter(from, bound, bound.size() - 1)
                        : head.keys.firstNotBefore(from, bound, bound.size() - 1);
                if (to > from) {
                    parts.add(() -> head.batch.slice(from, to));
                }
                head.position = to;
                heads[feed] = to == head.batch.size() ? null : head;
            }
        }
        return new Slices(parts, keys);
    }

    private @Nullable Head head(int feed) {
        Batch batch = heads[feed] == null ? feeds.get(feed).poll() : null;
        if (batch != null) {
            heads[feed] = new Head(batch, feedKeys.get(feed).apply(batch));
        }
        return heads[feed];
    }
}
