package dev.tenon.builtin.join.bounds;

import dev.tenon.data.Batch;
import dev.tenon.data.BytesColumn;
import dev.tenon.data.Column;
import dev.tenon.data.Combinations;
import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.key.Keys;
import dev.tenon.data.text.Instants;
import dev.tenon.language.CodeException;
import dev.tenon.language.Host;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the values that {@link Bounds} compare. One thread uses it.
 *
 * <p>This runs parts of a condition on rows that the whole condition might never have given them. So where a part fails,
 * the answer is null: the caller must then try those pairs one by one, which fails only if the condition itself does.
 */
public final class BoundValues {
    private final Bounds bounds;
    private final Host host;
    private final IdentityHashMap<Program, Instance> instances = new IdentityHashMap<>();

    /** What a batch of masters asks of lookup rows. */
    public static final class Limits {
        /** For each comparison, each master's key. A null, which also stands for NaN, is passed only by an open end. */
        final Keys[] keys;

        /** The masters that fail a part of the condition whatever the lookup row. */
        final BitSet refused;

        private Limits(Keys[] keys, BitSet refused) {
            this.keys = keys;
            this.refused = refused;
        }
    }

    public BoundValues(Bounds bounds, Host host) {
        this.bounds = bounds;
        this.host = host;
    }

    public @Nullable Limits limits(Batch masters) {
        Combinations rows = alone(0, masters, null);
        BitSet refused = failing(bounds.masterTest(), rows);
        Keys[] keys = new Keys[bounds.comparisons().size()];
        for (int i = 0; i < keys.length; i++) {
            Bounds.Value value = bounds.comparisons().get(i).master();
            Batch values = values(value, rows);
            if (values == null) {
                return null;
            }
            keys[i] = value.key().encode(withNanAsNull(value, values));
        }
        return refused == null ? null : new Limits(keys, refused);
    }

    /**
     * An index of some rows of the lookup.
     *
     * @param group the rows, in the order of the matches
     * @param lastIsBest whether the best of several rows is the last, and not the first
     */
    public @Nullable GroupIndex index(Batch lookup, int[] group, boolean lastIsBest) {
        BitSet failing = failing(bounds.lookupTest(), alone(bounds.port(), lookup, group));
        if (failing == null) {
            return null;
        }
        int[] places = IntStream.range(0, group.length)
                .filter(place -> !failing.get(place))
                .toArray();
        Combinations rows = alone(
                bounds.port(),
                lookup,
                IntStream.of(places).map(place -> group[place]).toArray());
        List<Batch> all = new ArrayList<>();
        BitSet hopeless = new BitSet();
        for (Bounds.Bound bound : bounds.comparisons()) {
            Batch values = values(bound.lookup(), rows);
            if (values == null) {
                return null;
            }
            all.add(values);
            Column given = values.column(0);
            Column comparable = withNanAsNull(bound.lookup(), values).column(0);
            for (int row = 0; comparable.nulls() != null && row < places.length; row++) {
                if (comparable.isNull(row) && !(given.isNull(row) && bound.nullPasses())) {
                    hopeless.set(row);
                }
            }
        }
        int[] sorted = easiestFirst(all.get(0), hopeless);
        Keys[] keys = new Keys[all.size()];
        Arrays.setAll(
                keys,
                i -> bounds.comparisons()
                        .get(i)
                        .lookup()
                        .key()
                        .encode(all.get(i).gather(sorted, sorted.length)));
        return GroupIndex.of(
                new SortedGroup(
                        bounds,
                        keys,
                        IntStream.of(sorted).map(row -> places[row]).toArray(),
                        group),
                lastIsBest);
    }

    /** The rows that can match, by their value in the first comparison. Open ends come first, since they always pass. */
    private int[] easiestFirst(Batch values, BitSet hopeless) {
        int[] order = bounds.comparisons().get(0).lookup().key().order(values);
        Column column = values.column(0);
        return IntStream.concat(
                        IntStream.of(order).filter(column::isNull),
                        IntStream.of(order).filter(row -> !column.isNull(row)))
                .filter(row -> !hopeless.get(row))
                .toArray();
    }

    /** Rows of one input, with the other inputs left empty. Without row numbers, all rows. */
    private Combinations alone(int input, Batch batch, int @Nullable [] rows) {
        Batch[] batches = new Batch[bounds.inputs().size()];
        Arrays.setAll(
                batches,
                port -> port == input ? batch : Batch.ofNulls(bounds.inputs().get(port), 0));
        int[][] chosen = new int[batches.length][];
        if (rows != null) {
            chosen[input] = rows;
        }
        return new Combinations(rows == null ? batch.size() : rows.length, batches, chosen);
    }

    private @Nullable BitSet failing(@Nullable Program test, Combinations rows) {
        BitSet failing = new BitSet();
        if (test == null) {
            return failing;
        }
        int[] passing = attempt(test, instance -> instance.select(rows, 1));
        if (passing == null) {
            return null;
        }
        failing.set(0, rows.size());
        IntStream.of(passing).forEach(failing::clear);
        return failing;
    }

    private @Nullable Batch values(Bounds.Value value, Combinations rows) {
        Batch values = attempt(value.code(), instance -> instance.transform(rows, 1)[0]);
        return values != null && areOrderedAsInCode(value.key().schema().field(0), values.column(0)) ? values : null;
    }

    private <T> @Nullable T attempt(Program program, Function<Instance, T> call) {
        try {
            return call.apply(instances.computeIfAbsent(program, first -> {
                Instance instance = program.instantiate(host);
                instance.start();
                return instance;
            }));
        } catch (CodeException leftToTheCondition) {
            instances.remove(program);
            return null;
        }
    }

    /** Code has rules of its own for the least long, and for other text among timestamps. */
    private static boolean areOrderedAsInCode(Field field, Column column) {
        boolean instants = Doubt.holdsInstants(field);
        for (int row = 0; (instants || field.type() == FieldType.LONG) && row < column.size(); row++) {
            if (column instanceof LongColumn longs
                    ? longs.get(row) == Long.MIN_VALUE
                    : !column.isNull(row) && Instants.parse(((BytesColumn) column).text(row)) == null) {
                return false;
            }
        }
        return true;
    }

    /** A key takes NaN for the greatest number, but in code it is neither less nor greater than any. */
    private static Batch withNanAsNull(Bounds.Value value, Batch values) {
        if (value.key().schema().field(0).type() != FieldType.NUMBER) {
            return values;
        }
        LongColumn bits = (LongColumn) values.column(0);
        int[] rows = new int[values.size()];
        Arrays.setAll(rows, row -> Double.isNaN(Double.longBitsToDouble(bits.get(row))) ? -1 : row);
        return values.gather(rows, rows.length);
    }
}
