package dev.tenon.designer.edit;

import dev.tenon.component.Attribute;
import dev.tenon.component.KeyText;
import dev.tenon.component.Relation;
import dev.tenon.component.text.Conditions;
import dev.tenon.component.text.Conditions.Reference;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.graph.GraphNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A join that uses, of a master's matches, the one with the highest or lowest value in a lookup field. It is an <em>as-of
 * join</em> if that value must also not pass a field of the master. Three settings say this together: see
 * {@link Relation.PicksMatch}.
 *
 * @param limit null unless it is an as-of join
 */
public record BestMatch(
        String field, boolean highest, @Nullable Limit limit) {
    /** @param inclusive whether the lookup's value may equal the master's */
    public record Limit(String masterField, boolean inclusive) {}

    /** Empty if the node's settings do not say this. */
    public static Optional<BestMatch> of(GraphNode node, Attribute choice) {
        Relation.PicksMatch names = names(choice);
        List<KeyText.Item> order = items(node.setting(names.order()));
        if (order.size() != 1 || !node.setting(choice.name()).equalsIgnoreCase(names.first())) {
            return Optional.empty();
        }
        KeyText.Name by = order.get(0).left();
        BestMatch best = new BestMatch(by.name(), Boolean.TRUE.equals(by.descending()), null);
        return Optional.of(rows(node.setting(names.condition())).orElse(List.of()).stream()
                .flatMap(row -> best.limitedBy(row).stream())
                .findFirst()
                .orElse(best));
    }

    /**
     * A first guess, which prefers dates and leaves out the key. Empty if the inputs have no fields that would do.
     *
     * @param asOf whether it is to have a limit
     */
    public static Optional<BestMatch> suggested(Schema master, Schema lookup, List<KeyPairs.Pair> key, boolean asOf) {
        return likeliestFirst(lookup, key.stream().map(KeyPairs.Pair::lookup).toList())
                .flatMap(field -> !asOf
                        ? Stream.of(new BestMatch(field.name(), true, null))
                        : likeliestFirst(
                                        master,
                                        key.stream().map(KeyPairs.Pair::master).toList())
                                .filter(other -> KeyCodec.areComparable(field, other))
                                .map(other -> new BestMatch(field.name(), true, new Limit(other.name(), true))))
                .findFirst();
    }

    /** The node without what made it such a join. The rest of its condition stays. */
    public static GraphNode removeFrom(GraphNode node, Attribute choice) {
        Relation.PicksMatch names = names(choice);
        BestMatch best = of(node, choice).orElse(null);
        if (best == null || best.limit == null) {
            return best == null ? node : node.with(names.order(), null);
        }
        List<Conditions.Row> rest =
                new ArrayList<>(rows(node.setting(names.condition())).orElseThrow());
        rest.remove(rest.stream()
                .filter(row -> best.limitedBy(row).isPresent())
                .findFirst()
                .orElseThrow());
        return node.with(names.order(), null)
                .with(names.condition(), rest.isEmpty() ? null : new Conditions(true, rest).text(true));
    }

    /** Whether a limit can be added to the node's condition and found there again. */
    public static boolean canBeLimited(GraphNode node, Attribute choice) {
        return rows(node.setting(names(choice).condition())).isPresent();
    }

    public GraphNode applyTo(GraphNode node, Attribute choice) {
        Relation.PicksMatch names = names(choice);
        GraphNode ordered = removeFrom(node, choice)
                .with(choice.name(), names.first())
                .with(names.order(), KeyText.reference(field) + (highest ? "(d)" : "(a)"));
        if (limit == null) {
            return ordered;
        }
        List<Conditions.Row> rows = new ArrayList<>(List.of(new Conditions.Row(
                new Reference(1, field), operator(highest, limit.inclusive), new Reference(0, limit.masterField))));
        rows.addAll(rows(ordered.setting(names.condition())).orElseThrow());
        return ordered.with(names.condition(), new Conditions(true, rows).text(true));
    }

    /** Empty unless the row keeps this field from passing a field of the master, with either of them written first. */
    private Optional<BestMatch> limitedBy(Conditions.Row row) {
        if (row.value() instanceof Reference other && row.field().input() + other.input() == 1) {
            boolean lookupFirst = row.field().input() == 1;
            for (boolean inclusive : List.of(true, false)) {
                if ((lookupFirst ? row.field() : other).field().equalsIgnoreCase(field)
                        && row.operator() == operator(highest == lookupFirst, inclusive)) {
                    return Optional.of(new BestMatch(
                            field, highest, new Limit((lookupFirst ? other : row.field()).field(), inclusive)));
                }
            }
        }
        return Optional.empty();
    }

    private static Conditions.Operator operator(boolean less, boolean inclusive) {
        if (less) {
            return inclusive ? Conditions.Operator.AT_MOST : Conditions.Operator.LESS;
        }
        return inclusive ? Conditions.Operator.AT_LEAST : Conditions.Operator.MORE;
    }

    private static Stream<Field> likeliestFirst(Schema schema, List<String> key) {
        return schema.fields().stream()
                .filter(field -> Conditions.Operator.LESS.suits(field.type())
                        && key.stream().noneMatch(field.name()::equalsIgnoreCase))
                .sorted(Comparator.comparingInt(
                        field -> field.type() == FieldType.DATE ? 0 : field.type() == FieldType.STRING ? 2 : 1));
    }

    /** Empty unless the condition is rows that must all hold. */
    private static Optional<List<Conditions.Row>> rows(String condition) {
        return Conditions.parse(condition).filter(Conditions::all).map(Conditions::rows);
    }

    private static List<KeyText.Item> items(String order) {
        try {
            return KeyText.parse(order).stream().flatMap(List::stream).toList();
        } catch (TenonException listedAsAProblem) {
            return List.of();
        }
    }

    private static Relation.PicksMatch names(Attribute choice) {
        return choice.relations(Relation.PicksMatch.class).get(0);
    }
}
