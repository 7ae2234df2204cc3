package dev.tenon.builtin.flags;

import dev.tenon.component.KeyText;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a selection such as {@code a and not (b or $"c d")} into a test of a key's flags. */
final class FlagCondition {
    private static final int MAX_DEPTH = 200;
    private static final Pattern TOKEN =
            Pattern.compile("\\s*+(&&|\\|\\||[()!]|\\$?\"(?:[^\"\\\\]|\\\\.)*+\"|[^\\s()!&|\"]++|\\S)");
    private static final Set<String> WORDS = Set.of("and", "or", "not");

    private final Schema flags;
    private final Deque<String> tokens = new ArrayDeque<>();

    private FlagCondition(String text, Schema flags) {
        this.flags = flags;
        TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group(1)));
    }

    /** Every key passes an empty selection. */
    static Predicate<BitSet> parse(String text, List<String> names) {
        FlagCondition parser = new FlagCondition(
                text,
                Schema.of(
                        "",
                        names.stream()
                                .map(name -> Field.of(name, FieldType.INTEGER))
                                .toList()));
        Predicate<BitSet> test = text.isBlank() ? set -> true : parser.any(0);
        if (!parser.tokens.isEmpty()) {
            throw new TenonException("expected and or or before " + Values.quoted(parser.tokens.element()));
        }
        return test;
    }

    /** The selection of the keys that have exactly these flags. */
    static String exactly(BitSet set, List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(flag -> {
                    String reference = KeyText.reference(names.get(flag));
                    boolean bare = !reference.contains("\"")
                            && !WORDS.contains(names.get(flag).toLowerCase(Locale.ROOT));
                    return (set.get(flag) ? "" : "not ") + (bare ? names.get(flag) : reference);
                })
                .collect(Collectors.joining(" and "));
    }

    private Predicate<BitSet> any(int depth) {
        return chain("or", "||", true, () -> chain("and", "&&", false, () -> single(depth)));
    }

    /** @param decisive the value of one part that decides the whole chain: true for or, false for and */
    private Predicate<BitSet> chain(String word, String sign, boolean decisive, Supplier<Predicate<BitSet>> part) {
        List<Predicate<BitSet>> parts = new ArrayList<>();
        do {
            parts.add(part.get());
        } while (take(word) || take(sign));
        return parts.size() == 1
                ? parts.get(0)
                : set -> {
                    for (Predicate<BitSet> test : parts) {
                        if (test.test(set) == decisive) {
                            return decisive;
                        }
                    }
                    return !decisive;
                };
    }

    private Predicate<BitSet> single(int depth) {
        if (depth > MAX_DEPTH) {
            throw new TenonException("it is nested more than " + MAX_DEPTH + " deep");
        }
        if (take("not") || take("!")) {
            return single(depth + 1).negate();
        }
        if (take("(")) {
            Predicate<BitSet> inner = any(depth + 1);
            if (!take(")")) {
                throw new TenonException("a parenthesis is not closed");
            }
            return inner;
        }
        String token = tokens.poll();
        if (token == null) {
            throw new TenonException("it ends where a flag is expected");
        }
        StringBuilder name = new StringBuilder(token.endsWith("\"") ? "" : token.replaceFirst("^\\$", ""));
        if (token.endsWith("\"")) {
            KeyText.readQuoted(token, token.indexOf('"'), name);
        }
        int flag = flags.indexOf(name.toString());
        if (flag < 0) {
            throw new TenonException("there is no flag " + Values.quoted(name.toString())
                    + Names.didYouMean(name.toString(), flags.names()));
        }
        return set -> set.get(flag);
    }

    private boolean take(String token) {
        return token.equalsIgnoreCase(tokens.peek()) && tokens.poll() != null;
    }
}
