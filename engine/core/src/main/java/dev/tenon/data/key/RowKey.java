package dev.tenon.data.key;

import org.jspecify.annotations.Nullable;

/** One row's key, for the maps of the JDK. */
public record RowKey(Keys keys, int row) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowKey that && keys.compare(row, that.keys, that.row) == 0;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(keys.hash(row));
    }
}
