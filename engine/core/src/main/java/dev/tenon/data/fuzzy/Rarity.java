package dev.tenon.data.fuzzy;

/** How much it tells that two keys share something. */
final class Rarity {
    /** A tiny lookup says little of what is rare, so it counts as having this many more keys, all different. */
    private static final int ASSUMED_KEYS = 20;

    private static final float[] LOGS = new float[4096];

    static {
        for (int number = 1; number < LOGS.length; number++) {
            LOGS[number] = (float) StrictMath.log(number);
        }
    }

    private Rarity() {}

    /** Above 0. Something that no key has counts as if one had it. */
    static float of(int having, int keys) {
        return Math.max(0.1f, log(keys + ASSUMED_KEYS) - log(Math.max(1, having)));
    }

    /** Close enough, and the same on every machine. */
    private static float log(int number) {
        int halvings =
                Math.max(0, Integer.numberOfLeadingZeros(LOGS.length - 1) - Integer.numberOfLeadingZeros(number));
        return LOGS[number >> halvings] + halvings * LOGS[2];
    }
}
