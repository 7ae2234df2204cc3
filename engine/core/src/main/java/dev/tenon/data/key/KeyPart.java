package dev.tenon.data.key;

import java.util.Arrays;
import java.util.List;

/** One field of a key. */
public record KeyPart(int field, boolean descending) {
    public static List<KeyPart> ascending(int... fields) {
        return Arrays.stream(fields)
                .mapToObj(field -> new KeyPart(field, false))
                .toList();
    }
}
