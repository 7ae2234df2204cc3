package dev.tenon.data;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user probably meant. */
public final class Names {
    private static final int LONGEST_COMPARED = 100;

    private Names() {}

    /** Of the candidates that {@code wrong} narrowly misses, the one with the fewest edits from it, ignoring case. */
    public static Optional<String> nearest(String wrong, Collection<String> candidates) {
        String best = null;
        int bestDistance = Integer.MAX_VALUE;
        for (String candidate : candidates) {
            int distance = distance(comparable(wrong), comparable(candidate));
            if (distance < bestDistance && isNearMiss(comparable(wrong), comparable(candidate), distance)) {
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

    /** A few slips for the name's length, the same letters in another order, or one name with a part added. */
    private static boolean isNearMiss(String a, String b, int distance) {
        int shorter = Math.min(a.length(), b.length());
        int longer = Math.max(a.length(), b.length());
        boolean swapped = distance == 2
                && Arrays.equals(
                        a.chars().sorted().toArray(), b.chars().sorted().toArray());
        boolean onlyInsertions = distance == longer - shorter && 5 * shorter >= 3 * longer;
        boolean extended =
                shorter >= 3 && (onlyInsertions || (3 * shorter >= longer && (a.contains(b) || b.contains(a))));
        return (distance < longer && distance <= Math.min(3, Math.max(1, longer / 4))) || swapped || extended;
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
