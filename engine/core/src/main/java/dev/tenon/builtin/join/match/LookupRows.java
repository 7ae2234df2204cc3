package dev.tenon.builtin.join.match;

import dev.tenon.data.Batch;
import java.util.function.Supplier;

/** Some rows of a lookup, with what has become of each. They may lie in a temporary file. */
public record LookupRows(Supplier<Batch> source, byte[] marks) {
    public static final byte UNUSED = 0;
    public static final byte USED = 1;
    /** It lost to another row under {@code slaveDuplicates}. */
    public static final byte DISCARDED = 2;

    public static LookupRows of(Batch rows) {
        return new LookupRows(() -> rows, new byte[rows.size()]);
    }

    public Batch batch() {
        return source.get();
    }
}
