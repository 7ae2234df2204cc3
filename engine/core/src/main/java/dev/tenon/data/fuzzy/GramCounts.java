package dev.tenon.data.fuzzy;

import java.util.Arrays;

/** How many of a lookup's keys have each run of three characters, and so how much each run weighs. */
final class GramCounts {
    private static final int LENGTH = 3;
    private static final int BITS = 18;

    private final int[] counts = new int[1 << BITS];
    private final int keys;

    /** @param grams rising, each a run's slot in the upper half and the bits of its weight in the lower */
    record Vector(long[] grams, float length) {
        float cosine(Vector other) {
            float product = 0;
            for (int i = 0, j = 0; i < grams.length && j < other.grams.length; ) {
                int order = Long.compare(grams[i] >> 32, other.grams[j] >> 32);
                product += order == 0 ? weight(grams[i]) * weight(other.grams[j]) : 0;
                i += order <= 0 ? 1 : 0;
                j += order >= 0 ? 1 : 0;
            }
            return product / (length * other.length);
        }
    }

    GramCounts(LookupNames names, Room room) {
        room.claim(4L << BITS);
        keys = names.size();
        for (int entry = 0; entry < keys; entry++) {
            room.checkCancelled();
            names.name(entry).grams(LENGTH, gram -> counts[slot(gram)]++);
        }
    }

    /**
     * @param shares by how much to scale the runs of each word
     * @param ownUses how many uses of each run to leave out of its count
     */
    Vector vector(Name name, float[] shares, int ownUses) {
        long[] grams =
                new long[Arrays.stream(name.words).mapToInt(String::length).sum()];
        int[] filled = {0};
        for (int at = 0; at < name.size(); at++) {
            float share = shares[at];
            Name.grams(name.words[at], LENGTH, gram -> {
                int slot = slot(gram);
                float weight = share * Rarity.of(counts[slot] - ownUses, keys);
                grams[filled[0]++] = (long) slot << 32 | Float.floatToIntBits(weight);
            });
        }
        Arrays.sort(grams);
        float squares = 0;
        for (long gram : grams) {
            squares += weight(gram) * weight(gram);
        }
        return new Vector(grams, (float) Math.sqrt(squares));
    }

    private static float weight(long gram) {
        return Float.intBitsToFloat((int) gram);
    }

    private static int slot(long gram) {
        return (int) ((gram * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - BITS));
    }
}
