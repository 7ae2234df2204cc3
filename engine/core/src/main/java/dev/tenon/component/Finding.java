package dev.tenon.component;

import java.util.List;

/** One line of the designer's insight panel. A component says what it holds, and the designer draws it. */
public sealed interface Finding {
    /** What is known of the node whose report is explained. */
    interface Context {
        Settings settings();

        /** Whether the report covers all input, and not only the sample of a preview. */
        boolean isExact();

        /** The name of the node that feeds this input. */
        String inputName(int input);
    }

    /** A bold line above other findings. */
    record Heading(String text, Action action) implements Finding {}

    /** A number, the words that follow it, and values that illustrate it; {@code examples} may be empty. */
    record Count(long number, String words, String examples, Action action) implements Finding {}

    /**
     * A bar that shows a part of a whole, such as "Orders: 54 matched, 6 unmatched".
     *
     * @param word follows the part's number
     * @param rest describes what is left of the whole
     */
    record Share(String name, long part, long whole, String word, String rest, Action action) implements Finding {}

    /** A value that a click gives to a setting, with a bar that compares its number with those of the other options. */
    record Option(long number, Action.Change change) implements Finding {}

    /** Doubtful pairs for the user to decide. The designer gives it most of the panel. */
    record ToReview(Review review) implements Finding {}

    /** The button or link at the end of a finding. */
    sealed interface Action {
        Action NONE = new None();

        /** See {@link #NONE}. */
        record None() implements Action {}

        /** Shows the rows of one of the node's outputs. */
        record ShowRows(int output) implements Action {}

        /** Changes one of the node's settings. An empty value removes it. */
        record Change(String label, Attribute attribute, String value) implements Action {}

        /**
         * Sends the rows of an output, and those of a lookup's input, to a new fuzzy join with the node's key.
         *
         * @param outer whether the node now keeps its unmatched rows. It then becomes an inner join, so that the output gets
         *     them, and the fuzzy join keeps them instead
         */
        record MatchFuzzily(int output, int lookup, boolean outer) implements Action {}

        /** Adds choices of {@link KeySettings#CLEANUP} to the node, and to the sorts that put its inputs in order. */
        record AddKeyCleanups(List<String> cleanups) implements Action {}
    }
}
