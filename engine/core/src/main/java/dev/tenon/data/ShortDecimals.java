package dev.tenon.data;

import org.jspecify.annotations.Nullable;

/**
 * Values of a decimal field that is stored as text, held as unscaled longs because they happen to be short and of one
 * scale. Only {@link Batch} hands these out, and only on request; every other reader gets {@link #spelled}.
 */
public final class ShortDecimals extends Column {
    private final LongColumn unscaled;
    private final int scale;
    private volatile @Nullable BytesColumn spelled;

    /** @param scale from 0 to 18 */
    ShortDecimals(LongColumn unscaled, int scale) {
        super(unscaled.size, unscaled.nulls);
        this.unscaled = unscaled;
        this.scale = scale;
    }

    public LongColumn unscaled() {
        return unscaled;
    }

    public int scale() {
        return scale;
    }

    @Override
    public Column gather(int[] rows, int count) {
        return new ShortDecimals(unscaled.gather(rows, count), scale);
    }

    @Override
    public Column slice(int from, int to) {
        return new ShortDecimals(unscaled.slice(from, to), scale);
    }

    /** Includes the text, since it may be asked for at any time. */
    @Override
    public long bytesHeld() {
        return unscaled.bytesHeld() + (4L + Decimals.LONGEST_SHORT) * size;
    }

    /** The column as its field stores it. Threads that race make equal ones. */
    BytesColumn spelled() {
        BytesColumn known = spelled;
        if (known == null) {
            known = Decimals.spell(unscaled, scale);
            spelled = known;
        }
        return known;
    }
}
