package dev.tenon.data.key;

import dev.tenon.data.Batch;
import dev.tenon.data.TenonException;
import org.jspecify.annotations.Nullable;

/** Verifies, batch by batch, that an input is sorted. */
public final class OrderCheck {
    private final KeyEncoder encoder;
    private final String place;
    private @Nullable Batch last;
    private long records;

    /** @param place such as {@code input 1} */
    public OrderCheck(KeyEncoder encoder, String place) {
        this.encoder = encoder;
        this.place = place;
    }

    /** The keys of the next batch. Disorder fails with the record number and both keys. */
    public Keys check(Batch batch) {
        Keys keys = encoder.encode(batch);
        if (last != null && encoder.encode(last).compare(0, keys, 0) > 0) {
            throw disorder(encoder.describe(last, 0), batch, 0);
        }
        int row = keys.firstDisorder(1);
        if (row > 0) {
            throw disorder(encoder.describe(batch, row - 1), batch, row);
        }
        last = batch.slice(batch.size() - 1, batch.size());
        records += batch.size();
        return keys;
    }

    private TenonException disorder(String before, Batch batch, int row) {
        return new TenonException(place + " is not sorted: record " + (records + row + 1) + " has the key "
                + encoder.describe(batch, row) + ", after " + before);
    }
}
