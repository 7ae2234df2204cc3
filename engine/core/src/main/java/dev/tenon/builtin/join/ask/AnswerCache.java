package dev.tenon.builtin.join.ask;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tenon.component.Level;
import dev.tenon.component.OperatorContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Caches the rows found for each key, including the keys that had none. It is limited to a number of keys or to a share
 * of the memory budget. One thread uses it.
 */
final class AnswerCache {
    private static final int ENTRY_BYTES = 160;
    private static final int VALUE_BYTES = 48;

    private final Cache<List<@Nullable Object>, List<@Nullable Object[]>> cache;
    private final OperatorContext context;
    private boolean full;

    /** @param maxKeys -1 for what the budget allows */
    AnswerCache(long maxKeys, OperatorContext context) {
        this.context = context;
        this.full = maxKeys == 0;
        this.cache = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(maxKeys < 0 ? context.memoryBudget() / 2 : maxKeys)
                .<List<@Nullable Object>, List<@Nullable Object[]>>weigher(
                        (key, rows) -> maxKeys < 0 ? bytes(key, rows) : 1)
                .evictionListener((key, rows, cause) -> evicted(maxKeys))
                .build();
    }

    @Nullable
    List<@Nullable Object[]> get(List<@Nullable Object> key) {
        return cache.getIfPresent(key);
    }

    void put(List<@Nullable Object> key, List<@Nullable Object[]> rows) {
        cache.put(key, rows);
    }

    private void evicted(long maxKeys) {
        if (!full) {
            full = true;
            context.log(
                    Level.WARNING,
                    "reached cache size"
                            + (maxKeys < 0
                                    ? ", half of the memory budget; raise --memory"
                                    : " of " + maxKeys + " keys; raise maxCached")
                            + " if keys are asked more than once");
        }
    }

    private static int bytes(List<@Nullable Object> key, List<@Nullable Object[]> rows) {
        long bytes = ENTRY_BYTES + bytes(key.toArray());
        for (@Nullable Object[] row : rows) {
            bytes += bytes(row);
        }
        return (int) Math.min(bytes, Integer.MAX_VALUE);
    }

    private static long bytes(@Nullable Object[] values) {
        long bytes = 0;
        for (Object value : values) {
            bytes += VALUE_BYTES
                    + (value instanceof String text ? text.length() : value instanceof byte[] raw ? raw.length : 0);
        }
        return bytes;
    }
}
