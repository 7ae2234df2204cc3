package dev.tenon.data.fuzzy;

import java.util.function.IntConsumer;
import java.util.function.LongConsumer;

/**
 * For each feature, the items that have it. Features are known only by their hash, so a list may also hold a few items
 * with another feature. A feature that very many items have tells little, and gets no list.
 */
final class Postings {
    interface Features {
        void of(int item, LongConsumer feature);
    }

    private final int shift;
    private final int[] starts;
    private final int[] items;

    /**
     * @param expected about how many different features there are
     * @param longest the most items in a list
     */
    Postings(int count, Features features, long expected, int longest, Room room) {
        int bits = Math.min(26, Math.max(10, Long.SIZE - Long.numberOfLeadingZeros(expected)));
        room.claim(8L << bits);
        shift = Long.SIZE - bits;
        int[] sizes = new int[1 << bits];
        LongConsumer counting = feature -> sizes[slot(feature)]++;
        for (int item = 0; item < count; item++) {
            room.checkCancelled();
            features.of(item, counting);
        }
        starts = new int[sizes.length + 1];
        long total = 0;
        for (int slot = 0; slot < sizes.length; slot++) {
            sizes[slot] = sizes[slot] > longest ? 0 : sizes[slot];
            total += sizes[slot];
            starts[slot + 1] = (int) total;
        }
        room.claim(4 * total);
        items = new int[Math.toIntExact(total)];
        for (int next = 0; next < count; next++) {
            int item = next;
            room.checkCancelled();
            features.of(item, feature -> {
                int slot = slot(feature);
                if (sizes[slot] > 0) {
                    items[starts[slot + 1] - sizes[slot]--] = item;
                }
            });
        }
        room.release(4L << bits);
    }

    /** One feature made of two. */
    static long combined(long first, long second) {
        long mixed = (first ^ (first >>> 31)) * 0x9E3779B97F4A7C15L + second;
        return mixed ^ (mixed >>> 29);
    }

    void forEach(long feature, IntConsumer receiver) {
        int slot = slot(feature);
        for (int at = starts[slot]; at < starts[slot + 1]; at++) {
            receiver.accept(items[at]);
        }
    }

    int slot(long feature) {
        return (int) ((feature * 0xBF58476D1CE4E5B9L) >>> shift);
    }

    int start(int slot) {
        return starts[slot];
    }

    int end(int slot) {
        return starts[slot + 1];
    }

    int item(int position) {
        return items[position];
    }
}
