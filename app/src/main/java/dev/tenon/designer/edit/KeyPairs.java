package dev.tenon.designer.edit;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.component.Attribute;
import dev.tenon.component.KeyText;
import dev.tenon.data.TenonException;
import dev.tenon.graph.GraphNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A hash or merge join's key as pairs of fields, a list for each lookup. */
public record KeyPairs(List<List<Pair>> lookups) {
    public record Pair(String master, String lookup, boolean descending) {
        public Pair withMaster(String name) {
            return new Pair(name, lookup, descending);
        }

        public Pair withLookup(String name) {
            return new Pair(master, name, descending);
        }
    }

    public static boolean isKey(Attribute attribute) {
        return attribute.kind() == Attribute.Kind.HASH_KEY || attribute.kind() == Attribute.Kind.MERGE_KEY;
    }

    /** Whether the setting pairs fields beside the node's key, and may have no pair at all. */
    public static boolean isOptional(Attribute attribute) {
        return attribute.kind() == Attribute.Kind.HASH_KEY && !attribute.is(Attribute.Trait.REQUIRED);
    }

    public static Optional<Attribute> attributeOf(GraphNode node) {
        return Nodes.declaration(node)
                .flatMap(known ->
                        known.attributes().stream().filter(KeyPairs::isKey).findFirst());
    }

    /** The key as the node has it written; empty if it takes no such key, or the text cannot be parsed. */
    public static Optional<KeyPairs> of(GraphNode node) {
        return attributeOf(node).flatMap(attribute -> parse(node.setting(attribute.name()), attribute));
    }

    /** Empty if the text is too broken to show as pairs. */
    public static Optional<KeyPairs> parse(String text, Attribute attribute) {
        List<List<KeyText.Item>> groups;
        try {
            groups = KeyText.parse(text);
        } catch (TenonException broken) {
            return Optional.empty();
        }
        boolean perInput = attribute.kind() == Attribute.Kind.MERGE_KEY
                && groups.size() > 1
                && groups.stream().flatMap(List::stream).allMatch(item -> item.right() == null);
        List<List<Pair>> lookups = new ArrayList<>();
        for (List<KeyText.Item> group : perInput ? groups.subList(1, groups.size()) : groups) {
            List<Pair> pairs = new ArrayList<>();
            if (perInput && group.size() != groups.get(0).size()) {
                return Optional.empty();
            }
            for (KeyText.Item item : group) {
                KeyText.Name master = (perInput ? groups.get(0).get(pairs.size()) : item).left();
                KeyText.Name lookup = requireNonNullElse(item.right(), item.left());
                pairs.add(new Pair(master.name(), lookup.name(), Boolean.TRUE.equals(master.descending())));
            }
            lookups.add(pairs);
        }
        return Optional.of(new KeyPairs(lookups));
    }

    /** The pairs of the lookup on this input, counted from 1. */
    public List<Pair> of(int input) {
        return input <= lookups.size() ? lookups.get(input - 1) : List.of();
    }

    public KeyPairs with(int input, List<Pair> pairs) {
        return new KeyPairs(IntStream.rangeClosed(1, Math.max(input, lookups.size()))
                .mapToObj(port -> port == input ? pairs : of(port))
                .toList());
    }

    public KeyPairs renamed(int input, String from, String to) {
        KeyPairs result = this;
        for (int port = 1; port <= lookups.size(); port++) {
            boolean own = port == input;
            result = result.with(
                    port,
                    of(port).stream()
                            .map(pair -> input == 0 && pair.master().equals(from) ? pair.withMaster(to) : pair)
                            .map(pair -> own && pair.lookup().equals(from) ? pair.withLookup(to) : pair)
                            .toList());
        }
        return result;
    }

    /** The setting's text: {@code master=lookup} pairs, or for a merge key whose lookups share their master fields, a list per input. */
    public String text(Attribute attribute) {
        Function<Pair, String> direction =
                pair -> attribute.kind() != Attribute.Kind.MERGE_KEY ? "" : pair.descending() ? "(d)" : "(a)";
        Function<Pair, String> master = pair -> KeyText.reference(pair.master()) + direction.apply(pair);
        List<String> masters =
                lookups.stream().map(pairs -> joined(pairs, master)).distinct().toList();
        if (attribute.kind() == Attribute.Kind.MERGE_KEY
                && masters.size() == 1
                && !masters.get(0).isEmpty()) {
            return masters.get(0) + "#" + groups(pair -> KeyText.reference(pair.lookup()) + direction.apply(pair));
        }
        return groups(pair -> master.apply(pair) + "=" + KeyText.reference(pair.lookup()))
                .replaceFirst("#+$", "");
    }

    private String groups(Function<Pair, String> item) {
        return lookups.stream().map(pairs -> joined(pairs, item)).collect(Collectors.joining("#"));
    }

    private static String joined(List<Pair> pairs, Function<Pair, String> item) {
        return pairs.stream().map(item).collect(Collectors.joining(";"));
    }
}
