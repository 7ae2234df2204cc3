package dev.tenon.component.text;

import dev.tenon.component.KeyText;
import dev.tenon.data.Names;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of a {@link Attribute.Kind#STACKING}, and the rule by which the fields of several inputs are stacked. */
public record Stacking(List<Pair> pairs) {
    private static final Pattern QUALIFIED = Pattern.compile("(\\d{1,4})\\.(.+)", Pattern.DOTALL);
    private static final Pattern OUTER_SPACE = Pattern.compile("^[\\s\\h]++|(?<![\\s\\h])[\\s\\h]++$");

    /** A field of one input that is stacked as if it had another name. */
    public record Pair(String name, int input, String field) {}

    /** @param sources the position of the field on each input that has it, by the input's number in rising order */
    public record Stack(String name, SortedMap<Integer, Integer> sources) {}

    public Stacking {
        pairs = List.copyOf(pairs);
    }

    /** @throws TenonException if the text is not a list such as {@code $qty:=$1.amount} */
    public static Stacking parse(String text) {
        List<Pair> pairs = new ArrayList<>();
        for (FieldSelection.Item item : FieldSelection.parse(text).items()) {
            Matcher source = QUALIFIED.matcher(item.source());
            if (!item.isRenamed() || !source.matches()) {
                throw new TenonException(
                        "item " + (pairs.size() + 1) + " must name a field and its input, as in $qty:=$1.amount");
            }
            pairs.add(new Pair(item.name(), Integer.parseInt(source.group(1)), source.group(2)));
        }
        return new Stacking(pairs);
    }

    public String text() {
        return pairs.stream()
                .map(pair -> KeyText.reference(pair.name) + ":=$" + pair.input + "."
                        + KeyText.reference(pair.field).substring(1))
                .collect(Collectors.joining(";"));
    }

    /** The same pairs, but with this field under this name. Its own name takes its pair away. */
    public Stacking with(Pair changed) {
        return new Stacking(Stream.concat(
                        pairs.stream().filter(pair -> pair.input != changed.input || !pair.field.equals(changed.field)),
                        Stream.of(changed).filter(pair -> !pair.name.equals(pair.field)))
                .toList());
    }

    /**
     * The output's fields, in order of first appearance and under the name that they first have.
     *
     * @param inputs the names of each input's fields
     * @throws TenonException if a pair names no field, or puts two fields of one input under one name
     */
    public List<Stack> stack(List<List<String>> inputs) {
        pairs.stream().filter(pair -> pair.input >= inputs.size()).findFirst().ifPresent(pair -> {
            throw new TenonException("input " + pair.input + " is not connected");
        });
        List<Stack> stacks = new ArrayList<>();
        Map<String, List<Stack>> byFoldedName = new HashMap<>();
        for (int input = 0; input < inputs.size(); input++) {
            List<String> names = pairedNames(input, inputs.get(input));
            BitSet placed = new BitSet();
            // Exact names go first, in case an input has both "id" and "ID".
            for (boolean exactly : new boolean[] {true, false}) {
                for (int field = placed.nextClearBit(0); field < names.size(); field = placed.nextClearBit(field + 1)) {
                    String name = names.get(field);
                    for (Stack stack : byFoldedName.getOrDefault(folded(name), List.of())) {
                        if ((!exactly || stack.name.equals(name)) && stack.sources.putIfAbsent(input, field) == null) {
                            placed.set(field);
                            break;
                        }
                    }
                }
            }
            for (int field = placed.nextClearBit(0); field < names.size(); field = placed.nextClearBit(field + 1)) {
                Stack stack = new Stack(names.get(field), new TreeMap<>(Map.of(input, field)));
                stacks.add(stack);
                byFoldedName
                        .computeIfAbsent(folded(stack.name), first -> new ArrayList<>())
                        .add(stack);
            }
        }
        return stacks;
    }

    private List<String> pairedNames(int input, List<String> own) {
        List<String> names = new ArrayList<>(own);
        List<Pair> ownPairs = pairs.stream().filter(pair -> pair.input == input).toList();
        BitSet paired = new BitSet();
        for (Pair pair : ownPairs) {
            int field = own.indexOf(pair.field);
            if (field < 0) {
                throw new TenonException("input " + input + " has no field " + Values.quoted(pair.field)
                        + Names.didYouMean(pair.field, own));
            }
            if (paired.get(field)) {
                throw new TenonException(Values.quoted(pair.field) + " of input " + input + " is paired twice");
            }
            paired.set(field);
            names.set(field, pair.name);
        }
        for (Pair pair : ownPairs) {
            if (names.stream()
                            .filter(name -> folded(name).equals(folded(pair.name)))
                            .count()
                    > 1) {
                throw new TenonException(
                        "two fields of input " + input + " would go under " + Values.quoted(pair.name));
            }
        }
        return names;
    }

    private static String folded(String name) {
        return Normalizer.normalize(OUTER_SPACE.matcher(name).replaceAll(""), Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT);
    }
}
