package dev.tenon.language.machine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stable binary insertion sort that is driven from outside: while {@link #asks} is true, the caller compares
 * {@link #left} with {@link #right} and calls {@link #answer}. The compiler inlines a comparison function into that
 * loop, so generated code needs no function objects.
 */
public final class CallbackSort {
    private final List<@Nullable Object> list;
    private int sorted = 1;
    private int low;
    private int high = 1;

    private CallbackSort(List<@Nullable Object> list) {
        this.list = list;
    }

    public static CallbackSort of(@Nullable List<@Nullable Object> list) {
        return new CallbackSort(Containers.present(list));
    }

    /** Whether another comparison is needed. */
    public boolean asks() {
        if (low == high) {
            list.add(low, list.remove(sorted++));
            low = 0;
            high = sorted;
        }
        return sorted < list.size();
    }

    public @Nullable Object left() {
        return list.get(sorted);
    }

    public @Nullable Object right() {
        return list.get((low + high) >>> 1);
    }

    public void answer(boolean leftComesFirst) {
        if (leftComesFirst) {
            high = (low + high) >>> 1;
        } else {
            low = ((low + high) >>> 1) + 1;
        }
    }
}
