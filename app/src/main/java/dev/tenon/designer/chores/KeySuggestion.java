package dev.tenon.designer.chores;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Values;
import dev.tenon.designer.edit.KeyPairs;
import dev.tenon.runtime.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Guesses the fields on which two inputs join, from their names and from the values that they share. */
public final class KeySuggestion {
    private static final double CONVINCING = 1.0;
    private static final Pattern WORD = Pattern.compile("\\p{L}{3,}");
    private static final Pattern KEY_NAME = Pattern.compile(".*(id|key|code|no|nr|number|sku|ref)");

    /** @param uniqueness the share of the values that are distinct */
    private record Candidate(Field field, String name, String record, Set<String> values, double uniqueness) {
        boolean isWhole() {
            return field.type() == FieldType.INTEGER || field.type() == FieldType.LONG;
        }
    }

    private KeySuggestion() {}

    /** The most likely pair whose fields are not yet in the key; empty if none is convincing. */
    public static Optional<KeyPairs.Pair> best(Sample master, Sample lookup, List<KeyPairs.Pair> taken) {
        return highest(master, lookup, taken, CONVINCING, (left, right) -> true);
    }

    /**
     * The pair to add when the user asks for one more: the most likely of those that can be equal, however unlikely that
     * is. Fields of different types can be equal only if they share values.
     */
    public static Optional<KeyPairs.Pair> next(Sample master, Sample lookup, List<KeyPairs.Pair> taken) {
        return highest(
                master,
                lookup,
                taken,
                -1,
                (left, right) -> areComparable(left, right) || !Collections.disjoint(left.values, right.values));
    }

    /** For a join by likeness: the pair of text fields that share the most different words. */
    public static Optional<KeyPairs.Pair> alike(Sample master, Sample lookup) {
        KeyPairs.Pair best = null;
        long most = 0;
        List<Candidate> rights = candidates(lookup, List.of());
        List<Set<String>> rightWords = rights.stream().map(KeySuggestion::words).toList();
        for (Candidate left : candidates(master, List.of())) {
            Set<String> words = words(left);
            for (int right = 0; right < rights.size(); right++) {
                long shared =
                        rightWords.get(right).stream().filter(words::contains).count();
                if (shared > most) {
                    most = shared;
                    best = new KeyPairs.Pair(
                            left.field.name(), rights.get(right).field.name(), false);
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private static Set<String> words(Candidate field) {
        return field.values.stream()
                .flatMap(value -> WORD.matcher(value.toLowerCase(Locale.ROOT)).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    private static Optional<KeyPairs.Pair> highest(
            Sample master,
            Sample lookup,
            List<KeyPairs.Pair> taken,
            double least,
            BiPredicate<Candidate, Candidate> allowed) {
        KeyPairs.Pair best = null;
        double bestScore = least;
        List<Candidate> rights =
                candidates(lookup, taken.stream().map(KeyPairs.Pair::lookup).toList());
        for (Candidate left :
                candidates(master, taken.stream().map(KeyPairs.Pair::master).toList())) {
            for (Candidate right : rights) {
                double score = score(left, right);
                if (score > bestScore && allowed.test(left, right)) {
                    bestScore = score;
                    best = new KeyPairs.Pair(left.field.name(), right.field.name(), false);
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private static double score(Candidate left, Candidate right) {
        long shared = left.values.stream().filter(right.values::contains).count();
        double overlap = (double) shared / Math.max(1, Math.min(left.values.size(), right.values.size()));
        // Small whole numbers overlap by chance, and a field with few values would multiply the rows.
        double evidence = overlap * (left.isWhole() && right.isWhole() ? 0.9 : 1.5);
        double distinctness = 0.25 + 0.75 * Math.max(right.uniqueness, 0.8 * left.uniqueness);

        double keyLike = KEY_NAME.matcher(left.name).matches()
                        && KEY_NAME.matcher(right.name).matches()
                ? 0.4
                : 0;
        return (likeness(left, right) + evidence + keyLike) * distinctness * (areComparable(left, right) ? 1 : 0.7);
    }

    private static boolean areComparable(Candidate left, Candidate right) {
        return left.field.type() == right.field.type()
                || (left.field.type().isNumeric() && right.field.type().isNumeric());
    }

    private static double likeness(Candidate left, Candidate right) {
        if (refersTo(left, right) || refersTo(right, left)) {
            return 1.8;
        }
        if (left.name.equals(right.name)) {
            // Unrelated tables often both have an id or a name, so those count for less.
            return left.name.equals("id") || left.name.equals("name") ? 0.7 : 1.6;
        }
        return extendsName(left.name, right.name) || extendsName(right.name, left.name) ? 0.6 : 0;
    }

    private static boolean extendsName(String longer, String shorter) {
        return longer.startsWith(shorter) || longer.endsWith(shorter);
    }

    /** Whether one name points at the other field, as {@code customer_id} points at the {@code id} of {@code customers}. */
    private static boolean refersTo(Candidate from, Candidate to) {
        String stem =
                from.name.endsWith(to.name) ? from.name.substring(0, from.name.length() - to.name.length()) : from.name;
        return stem.length() > 2
                && KEY_NAME.matcher(to.name).matches()
                && to.record.startsWith(stem.replaceFirst("y$", ""));
    }

    private static List<Candidate> candidates(Sample sample, List<String> taken) {
        List<Candidate> candidates = new ArrayList<>();
        for (int index = 0; index < sample.schema().size(); index++) {
            Field field = sample.schema().field(index);
            Set<String> values = new HashSet<>();
            int rows = sample.rows().size();
            for (int row = 0; row < rows; row++) {
                Object value = Values.get(field, sample.rows().column(index), row);
                if (value != null) {
                    values.add(
                            Values.text(value).strip().toLowerCase(Locale.ROOT).replaceFirst("^0+", ""));
                }
            }
            if (!taken.contains(field.name())) {
                candidates.add(new Candidate(
                        field,
                        plain(field.name()),
                        plain(sample.schema().name()),
                        values,
                        rows == 0 ? 1 : (double) values.size() / rows));
            }
        }
        return candidates;
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
    }
}
