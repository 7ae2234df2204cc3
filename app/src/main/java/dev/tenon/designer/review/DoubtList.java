package dev.tenon.designer.review;

import dev.tenon.component.Review;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The doubts in view, with what has been decided of each since they were first shown. A newer preview no longer lists
 * decided pairs, but they stay here, so that nothing moves under the user's hands and each decision can be taken back.
 */
final class DoubtList {
    /**
     * @param accepted the place of the accepted candidate, or -1
     * @param rejected whether all candidates were rejected
     */
    record Item(Review.Doubt doubt, int accepted, boolean rejected) {
        Item(Review.Doubt doubt) {
            this(doubt, -1, false);
        }

        boolean isDecided() {
            return accepted >= 0 || rejected;
        }

        Review.Candidate shown() {
            return doubt.candidates().get(Math.max(0, accepted));
        }

        Review.Decision about(int candidate) {
            return rejected
                    ? Review.Decision.REJECT
                    : candidate == accepted ? Review.Decision.ACCEPT : Review.Decision.NONE;
        }
    }

    private DoubtList() {}

    /** The earlier items that were decided or are still in doubt, in their order, and then the new doubts. */
    static List<Item> merged(List<Item> earlier, List<Review.Doubt> doubts) {
        Map<List<String>, Review.Doubt> latest = new LinkedHashMap<>();
        doubts.forEach(doubt -> latest.put(doubt.key(), doubt));
        List<Item> items = new ArrayList<>();
        for (Item item : earlier) {
            Review.Doubt still = latest.get(item.doubt.key());
            // After a rejection, the next preview may have found other candidates for the same master.
            boolean renewed = still != null
                    && item.rejected
                    && !isAmong(still.candidates().get(0), item.doubt);
            if (item.isDecided()) {
                items.add(item);
            } else if (still != null) {
                items.add(new Item(still));
            }
            if (!renewed) {
                latest.remove(item.doubt.key());
            }
        }
        latest.values().forEach(doubt -> items.add(new Item(doubt)));
        return items;
    }

    /** The next one after this place that is not decided, going round; this place if there is none. */
    static int nextOpen(List<Item> items, int place) {
        return IntStream.rangeClosed(1, items.size())
                .map(step -> (place + step) % items.size())
                .filter(other -> !items.get(other).isDecided())
                .findFirst()
                .orElse(place);
    }

    private static boolean isAmong(Review.Candidate candidate, Review.Doubt doubt) {
        return doubt.candidates().stream().anyMatch(other -> other.key().equals(candidate.key()));
    }
}
