package dev.tenon.builtin.group;

import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.Values;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps an object for each group, and gives it the values that are not null. */
final class FoldAccumulator extends Accumulator {
    /** One group's state. */
    interface Fold {
        /** Returns the bytes by which the state grew. */
        int add(Object value);

        @Nullable
        Object result();
    }

    private static final int FOLD_BYTES = 96;

    private final Field field;
    private final Supplier<Fold> maker;
    private @Nullable Fold[] folds = {};
    private long bytes;

    FoldAccumulator(Field field, Supplier<Fold> maker) {
        this.field = field;
        this.maker = maker;
    }

    @Override
    void grow(int groups) {
        folds = Arrays.copyOf(folds, groups);
    }

    @Override
    void add(Column column, int row, int group) {
        Object value = Values.get(field, column, row);
        if (value != null) {
            Fold fold = Objects.requireNonNullElseGet(folds[group], maker);
            folds[group] = fold;
            bytes += fold.add(value);
        }
    }

    @Override
    @Nullable
    Object value(int group) {
        return Objects.requireNonNullElseGet(folds[group], maker).result();
    }

    @Override
    long bytesHeld() {
        return bytes + (long) FOLD_BYTES * folds.length;
    }
}
