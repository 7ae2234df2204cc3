package dev.tenon.language.machine;

import static dev.tenon.language.machine.Boxes.NULL;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The local variables of a function that is too long for one method. */
public final class Frame {
    private final long[] longs;
    private final @Nullable Object[] objects;
    private int jump;

    private Frame(int size) {
        longs = new long[size];
        objects = new Object[size];
        Arrays.fill(longs, NULL);
    }

    public static Frame of(int size) {
        return new Frame(size);
    }

    public long getLong(int position) {
        return longs[position];
    }

    public @Nullable Object getObject(int position) {
        return objects[position];
    }

    public void setLong(int position, long value) {
        longs[position] = value;
    }

    public void setObject(int position, @Nullable Object value) {
        objects[position] = value;
    }

    /** Tells the calling method to leave the label with this number, which is above 0. */
    public void jump(int label) {
        jump = label;
    }

    public boolean takeJump(int label) {
        boolean taken = jump == label;
        jump = taken ? 0 : jump;
        return taken;
    }
}
