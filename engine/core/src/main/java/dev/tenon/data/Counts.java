package dev.tenon.data;

import java.util.Locale;

/** Numbers of things, as people read them. */
public final class Counts {
    private Counts() {}

    /** Such as {@code 12,500}. */
    public static String of(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Such as {@code 1 row} or {@code 12,500 rows}. */
    public static String of(long number, String noun) {
        return of(number) + " " + noun + (number == 1 ? "" : "s");
    }
}
