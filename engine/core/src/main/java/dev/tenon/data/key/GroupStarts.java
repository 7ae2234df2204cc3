package dev.tenon.data.key;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Batch;
import dev.tenon.data.TenonException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds where groups of equal keys start in sorted input. Each key field may ascend or descend; the first two values
 * that differ fix its direction.
 */
public final class GroupStarts {
    private final KeyEncoder encoder;
    private final List<KeyEncoder> fields;
    private final int[] directions;
    private final boolean nullsEqual;
    private @Nullable Batch last;
    private long records;

    /** @param nullsEqual if not, each row with a null in its key is a group of its own */
    public GroupStarts(KeyEncoder encoder, boolean nullsEqual) {
        this.encoder = encoder;
        this.fields = encoder.parts().stream()
                .map(part -> KeyCodec.encoder(encoder.schema(), List.of(part), encoder.cleanups()))
                .toList();
        this.directions = new int[fields.size()];
        this.nullsEqual = nullsEqual;
    }

    /** Whether each row of the next batch starts a group. Disorder fails with the record number and both keys. */
    public boolean[] mark(Batch batch) {
        boolean[] starts = new boolean[batch.size()];
        starts[0] = last == null;
        List<Keys> keys = fields.stream().map(field -> field.encode(batch)).toList();
        for (int part = 0; part < directions.length; part++) {
            Keys own = keys.get(part);
            for (int row = 0; row < starts.length; row++) {
                int order = starts[row]
                        ? 0
                        : row > 0
                                ? own.compare(row, own, row - 1)
                                : own.compare(0, fields.get(part).encode(requireNonNull(last)), 0);
                if (order * directions[part] < 0) {
                    throw new TenonException("input 0 is not sorted: record " + (records + row + 1) + " has the key "
                            + encoder.describe(batch, row) + ", after "
                            + (row > 0 ? encoder.describe(batch, row - 1) : encoder.describe(requireNonNull(last), 0)));
                }
                directions[part] = order == 0 ? directions[part] : order;
                starts[row] |= order != 0;
            }
        }
        for (int part = 0; !nullsEqual && part < directions.length; part++) {
            for (int row = 0; row < starts.length; row++) {
                starts[row] |= keys.get(part).hasNull(row);
            }
        }
        last = batch.slice(starts.length - 1, starts.length);
        records += starts.length;
        return starts;
    }
}
