package dev.tenon.builtin.db.sql;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** How a statement compares each of its parameters, and ways to rewrite those comparisons. Parameters count from 0. */
public final class ParameterUses {
    /** What is done with a parameter that stands alone on its side of a comparison. */
    public enum Use {
        /** {@code x = ?}, {@code x <> ?} or {@code x in (?)}. */
        EQUALITY,
        /** {@code x >= ?}, {@code x < ?} or the start of a {@code between}: values equal to it go with those above. */
        LOWER_BOUND,
        /** {@code x <= ?}, {@code x > ?} or the end of a {@code between}: values equal to it go with those below. */
        UPPER_BOUND,
        /** {@code like}, and its kin. */
        PATTERN,
        /** It is stored, passed to a function, or part of a longer expression. */
        OTHER
    }

    private static final Set<String> EQUAL = Set.of("=", "==");
    private static final Set<String> UNEQUAL = Set.of("<>", "!=");
    private static final Set<String> PATTERNS = Set.of("like", "glob", "containing", "starting", "with");
    private static final Set<String> CLAUSES =
            Set.of("set", "where", "on", "having", "when", "select", "values", "update");
    private static final Set<String> BEFORE_CONDITION =
            Set.of("where", "on", "having", "when", "and", "or", "not", "(", "select", ",");
    private static final Set<String> AFTER_CONDITION = Set.of(
            "",
            ")",
            ",",
            "and",
            "or",
            "then",
            "as",
            "from",
            "where",
            "order",
            "group",
            "having",
            "limit",
            "rows",
            "fetch",
            "offset",
            "union",
            "except",
            "intersect",
            "join",
            "left",
            "right",
            "full",
            "inner",
            "cross",
            "returning",
            "escape",
            "window");

    private final SqlText statement;
    private final int[] positions;

    public ParameterUses(SqlText statement) {
        this.statement = statement;
        this.positions = statement.parameterPositions().toArray();
    }

    public Use use(int parameter) {
        int at = positions[parameter];
        String before = statement.key(at - 1);
        if (standsFirst(at)) {
            return of(statement.key(at + 1), Use.UPPER_BOUND, Use.LOWER_BOUND);
        }
        if (!AFTER_CONDITION.contains(statement.key(at + 1)) || isAssigned(at)) {
            return Use.OTHER;
        }
        if (before.equals("between") || (before.equals("and") && endsBetween(at - 1))) {
            return before.equals("between") ? Use.LOWER_BOUND : Use.UPPER_BOUND;
        }
        return isInList(at)
                ? Use.EQUALITY
                : PATTERNS.contains(before) ? Use.PATTERN : of(before, Use.LOWER_BOUND, Use.UPPER_BOUND);
    }

    /** The statement in which each parameter of an {@link Use#EQUALITY} stands for this many values, any of which may match. */
    public String withAlternatives(IntUnaryOperator countOfParameter) {
        Map<Integer, String> changes = new HashMap<>();
        for (int parameter = 0; parameter < positions.length; parameter++) {
            int at = positions[parameter];
            int count = countOfParameter.applyAsInt(parameter);
            String marks = String.join(", ", Collections.nCopies(count, "?"));
            if (count > 1 && standsFirst(at)) {
                int last = statement.endOfName(at + 2) - 1;
                changes.putAll(
                        Map.of(at, "", at + 1, "", last, statement.token(last).sql() + in(at + 1) + "(" + marks + ")"));
            } else if (count > 1) {
                changes.putAll(isInList(at) ? Map.of(at, marks) : Map.of(at - 1, in(at - 1), at, "(" + marks + ")"));
            }
        }
        return statement.rewritten(changes);
    }

    /** The statement with other text, such as a cast, in the place of some parameters. */
    public String withParameters(Map<Integer, String> texts) {
        Map<Integer, String> changes = new HashMap<>();
        texts.forEach((parameter, text) -> changes.put(positions[parameter], text));
        return statement.rewritten(changes);
    }

    /** A statement that lets every row pass its comparisons if each parameter is null, by testing that their result is null. */
    public String withoutComparisons() {
        Map<Integer, String> changes = new HashMap<>();
        for (int parameter = 0; parameter < positions.length; parameter++) {
            int at = positions[parameter];
            if (use(parameter) == Use.OTHER) {
                changes.put(at, "coalesce(?, 1)");
            } else if (standsFirst(at)) {
                changes.put(at + 1, " is not ");
            } else {

                int end = isInList(at) ? closing(at) : at;
                boolean openBetween = statement.key(at - 1).equals("between");
                changes.put(
                        end,
                        statement.token(end).sql()
                                + (openBetween || statement.key(at + 1).equals("escape") ? "" : " is null"));
            }
        }
        return statement.rewritten(changes);
    }

    private String in(int operator) {
        return EQUAL.contains(statement.key(operator)) ? " in " : " not in ";
    }

    private static Use of(String operator, Use ifAtLeast, Use ifAtMost) {
        return switch (operator) {
            case ">=", "<" -> ifAtLeast;
            case "<=", ">" -> ifAtMost;
            default -> EQUAL.contains(operator) || UNEQUAL.contains(operator) ? Use.EQUALITY : Use.OTHER;
        };
    }

    /** As in {@code where ? = column}. */
    private boolean standsFirst(int at) {
        int end = statement.endOfName(at + 2);
        return BEFORE_CONDITION.contains(statement.key(at - 1))
                && of(statement.key(at + 1), Use.LOWER_BOUND, Use.UPPER_BOUND) != Use.OTHER
                && end > at + 2
                && AFTER_CONDITION.contains(statement.key(end));
    }

    /** As in {@code set column = ?}. */
    private boolean isAssigned(int at) {
        int clause = at;
        for (int depth = 0; clause >= 0 && (depth > 0 || !CLAUSES.contains(statement.key(clause))); clause--) {
            depth += statement.key(clause).equals(")")
                    ? 1
                    : statement.key(clause).equals("(") && depth > 0 ? -1 : 0;
        }
        return statement.key(clause).equals("set") || statement.key(clause).equals("update");
    }

    private boolean endsBetween(int and) {
        int at = and - 1;
        while (at >= 0
                && !Set.of("between", "and", "or").contains(statement.key(at))
                && !CLAUSES.contains(statement.key(at))) {
            at--;
        }
        return statement.key(at).equals("between");
    }

    private boolean isInList(int at) {
        int open = at - 1;
        while (statement.key(open).equals(",")) {
            open -= 2;
        }
        return statement.key(open).equals("(") && statement.key(open - 1).equals("in");
    }

    private int closing(int from) {
        int at = from;
        while (at < statement.size() - 1 && !statement.key(at).equals(")")) {
            at++;
        }
        return at;
    }
}
