package dev.tenon.designer.code;

import java.util.List;
import java.util.function.IntPredicate;

/** Finds the two ends of a bracketed stretch. */
final class Brackets {
    private static final String OPENING = "([{";
    private static final String CLOSING = ")]}";

    private Brackets() {}

    /** The bracket beside the caret and its partner, or nothing. Brackets for which the test fails do not count. */
    static List<Integer> pair(String text, int caret, IntPredicate counts) {
        for (int at : new int[] {caret - 1, caret}) {
            if (at >= 0 && at < text.length()) {
                char own = text.charAt(at);
                int kind = Math.max(OPENING.indexOf(own), CLOSING.indexOf(own));
                if (kind >= 0 && counts.test(at)) {
                    int step = OPENING.indexOf(own) >= 0 ? 1 : -1;
                    char partner = (step > 0 ? CLOSING : OPENING).charAt(kind);
                    int depth = 0;
                    for (int i = at; i >= 0 && i < text.length(); i += step) {
                        char found = text.charAt(i);
                        if ((found == own || found == partner) && counts.test(i)) {
                            depth += found == own ? 1 : -1;
                            if (depth == 0) {
                                return List.of(at, i);
                            }
                        }
                    }
                }
            }
        }
        return List.of();
    }
}
