package dev.tenon.builtin.compare;

import dev.tenon.builtin.sort.Sorter;
import dev.tenon.component.OperatorContext;
import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.data.key.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one side that take part in a round. Add them all, and then read them sorted by the round's key, and within a
 * key in input order. Each row has its record number as a last field.
 */
final class SortedSide {
    /** The two sides are merged at the same time, and their keys can be as large as their rows. */
    private static final int MEMORY_PARTS = 4;

    private final KeyEncoder key;
    private final Sorter sorter;
    private @Nullable Cursor current;

    /** A batch with its keys, and the first of its rows that has not been dealt with. */
    static final class Cursor {
        final Batch rows;
        final Keys keys;
        int position;

        Cursor(Batch rows, Keys keys) {
            this.rows = rows;
            this.keys = keys;
        }

        /** Moves on to {@code end}, and gives the rows that it has passed. */
        Batch takeUpTo(int end) {
            Batch taken = rows.slice(position, end);
            position = end;
            return taken;
        }
    }

    SortedSide(KeyEncoder key, OperatorContext context) {
        List<Field> numbered = new ArrayList<>(key.schema().fields());
        numbered.add(Field.of("", FieldType.LONG));
        this.key = key;
        this.sorter = new Sorter(
                context,
                key.followedBy(KeyCodec.sortEncoder(
                        Schema.of("Numbered", numbered), KeyPart.ascending(numbered.size() - 1), Set.of())),
                MEMORY_PARTS);
    }

    void add(Batch rows) {
        sorter.add(rows);
    }

    Keys keysOf(Batch rows) {
        return key.encode(rows);
    }

    /** The next rows; null at the end, and while they are being sorted in forks. */
    @Nullable
    Cursor next() {
        if (current == null || current.position == current.rows.size()) {
            Batch rows = sorter.poll();
            current = rows == null ? null : new Cursor(rows, keysOf(rows));
        }
        return current;
    }

    /** After {@link #next} gave null: whether that was the end. */
    boolean ended() {
        return sorter.ended();
    }

    long bytesSpilled() {
        return sorter.bytesSpilled();
    }
}
