package dev.tenon.data;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user probably meant. */
public final class Names {
    private static final int LONGEST_COMPARED = 100;

    private Names() {}

    /** The candidate with the fewest edits from {@code wrong}, ignoring case; empty only without candidates. */
    public static Optional<String> nearest(String wrong, Collection<String> candidates) {
        String best = null;
        int bestDistance = Integer.MAX_VALUE;
        for (String candidate : candidates) {
            int distance = distance(comparable(wrong), comparable(candidate));
            if (distance < bestDistance) {
                best = candidate;
                bestDistance = distance;
            }
        }
        return Optional.ofNullable(best);
    }

    /** The end of a message: {@code ; did you mean "customer"?}, or nothing. */
    public static String didYouMean(String wrong, Collection<String> candidates) {
        return nearest(wrong, candidates)
                .map(name -> "; did you mean \"" + name + "\"?")
                .orElse("");
    }

    /** The first {@code most} items with commas between them, and how many more there are. */
    public static String list(List<String> items, int most) {
        return String.join(", ", items.subList(0, Math.min(most, items.size())))
                + (items.size() > most ? " and " + (items.size() - most) + " more" : "");
    }

    /** Whether two names differ only in letter case or by a slip or two. */
    public static boolean areClose(String a, String b) {
        return distance(comparable(a), comparable(b)) <= Math.min(2, a.length() / 5);
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    }

    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
