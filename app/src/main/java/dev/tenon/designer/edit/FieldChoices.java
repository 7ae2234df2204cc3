package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.text.FieldSelection;
import dev.tenon.data.Schema;
import dev.tenon.graph.Graph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The list behind the form of a {@link Attribute.Kind#SELECTION}: every field of the input, ticked or not, in the order
 * of the output. Each change gives a new list.
 *
 * @param passesNewFields whether to name the fields that are dropped, so that one which the input gains is kept. That is
 *     possible only while the list {@linkplain #onlyDrops only drops}
 */
public record FieldChoices(List<String> input, List<Choice> choices, boolean passesNewFields) {
    public static final FieldChoices NONE = new FieldChoices(List.of(), List.of(), true);

    /** @param source the field of the input, which may have gone */
    public record Choice(String source, String name, boolean kept) {}

    /**
     * Reads a node's two settings. Since a setting does not say where a field that is not kept would stand, each stays
     * where it was in this list.
     *
     * @throws TenonException if a text is faulty
     */
    public FieldChoices read(Schema schema, String kept, String dropped) {
        List<String> names = schema.names();
        List<FieldSelection.Item> items =
                FieldSelection.parse(kept.isBlank() ? dropped : kept).items();
        List<Choice> all = new ArrayList<>();
        for (FieldSelection.Item item : items) {
            int field = schema.indexOf(item.source());
            String source = field < 0 ? item.source() : names.get(field);
            all.add(new Choice(source, item.isRenamed() ? item.name() : source, true));
        }
        Set<String> named = all.stream().map(Choice::source).collect(Collectors.toSet());
        if (kept.isBlank()) {
            return new FieldChoices(
                    names,
                    names.stream()
                            .map(name -> new Choice(name, name, !named.contains(name)))
                            .toList(),
                    true);
        }
        Map<String, Integer> places = new HashMap<>();
        IntStream.range(0, names.size()).forEach(place -> places.put(names.get(place), place));
        IntStream.range(0, choices.size()).forEach(place -> places.put(choices.get(place).source, place));
        names.stream()
                .filter(name -> !named.contains(name))
                .sorted(Comparator.comparing(name -> places.getOrDefault(name, 0)))
                .forEach(name ->
                        all.add(Math.min(places.getOrDefault(name, 0), all.size()), new Choice(name, name, false)));
        return new FieldChoices(names, all, false);
    }

    public List<Choice> kept() {
        return choices.stream().filter(Choice::kept).toList();
    }

    /** Whether the fields that are kept have the input's names and order. */
    public boolean onlyDrops() {
        List<String> names = kept().stream().map(Choice::name).toList();
        return kept().stream().allMatch(choice -> choice.name.equals(choice.source))
                && input.stream()
                        .filter(new HashSet<>(names)::contains)
                        .toList()
                        .equals(names);
    }

    /** Whoever starts from no field and ticks some wants just those. */
    public FieldChoices ticked(IntPredicate places, boolean kept) {
        List<Choice> changed = IntStream.range(0, choices.size())
                .mapToObj(place -> places.test(place)
                        ? new Choice(choices.get(place).source, choices.get(place).name, kept)
                        : choices.get(place))
                .toList();
        return new FieldChoices(input, changed, passesNewFields && !kept().isEmpty());
    }

    public FieldChoices renamed(int place, String name) {
        List<Choice> changed = new ArrayList<>(choices);
        changed.set(place, new Choice(choices.get(place).source, name, true));
        return new FieldChoices(input, changed, passesNewFields);
    }

    public FieldChoices moved(int from, int to) {
        List<Choice> changed = new ArrayList<>(choices);
        changed.add(to, changed.remove(from));
        return new FieldChoices(input, changed, passesNewFields);
    }

    public FieldChoices passingNewFields(boolean passes) {
        return new FieldChoices(input, choices, passes);
    }

    /** Sets one of the two settings, and removes the other. */
    public Graph written(Graph graph, String node, Attribute keep, Attribute drop) {
        boolean drops = kept().isEmpty() || (passesNewFields && onlyDrops());
        Set<String> sources = kept().stream().map(Choice::source).collect(Collectors.toSet());
        FieldSelection selection = drops
                ? FieldSelection.of(
                        input.stream().filter(name -> !sources.contains(name)).toList())
                : new FieldSelection(kept().stream()
                        .map(choice -> new FieldSelection.Item(choice.name, choice.source))
                        .toList());
        return Nodes.set(Nodes.set(graph, node, drops ? keep : drop, ""), node, drops ? drop : keep, selection.text());
    }
}
