package dev.tenon.builtin.join.match;

import dev.tenon.builtin.join.bounds.Bounds;
import dev.tenon.component.Binding;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Spread;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.language.Program;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One checked join.
 *
 * @param minMatchRate null if there is no such contract
 */
public record JoinSpec(
        List<Schema> inputs,
        List<Lookup> lookups,
        JoinTransform transform,
        Ports ports,
        Duplicates duplicates,
        Expect expect,
        @Nullable BigDecimal minMatchRate,
        boolean nullsMatch) {
    public enum Type {
        INNER,
        LEFT_OUTER,
        FULL_OUTER
    }

    /** Which of several matches are used. */
    public enum Duplicates {
        ALL,
        FIRST,
        LAST
    }

    public enum Expect {
        ANY,
        MANY_TO_ONE,
        ONE_TO_ONE
    }

    /** The outputs. Lookup {@code i}, counted from 0, sends its unused rows to {@code firstUnused + i}. */
    public record Ports(int joined, int unmatched, int firstUnused) {
        public static final Ports USUAL = new Ports(0, 1, 2);
    }

    /**
     * How one lookup is joined to the master.
     *
     * @param bounds the parts of the condition that can be searched; null if there are none
     * @param order what orders a master's matches; null for their input order
     */
    public record Lookup(
            Type type,
            KeyEncoder masterKey,
            KeyEncoder key,
            @Nullable Program condition,
            @Nullable Bounds bounds,
            @Nullable KeyEncoder order) {
        /** A lookup whose matches keep their input order, and whose condition is not searched. */
        public Lookup(Type type, KeyEncoder masterKey, KeyEncoder key, @Nullable Program condition) {
            this(type, masterKey, key, condition, null, null);
        }
    }

    /** A join to one source that answers per key, such as a database. Its keys only serve messages. */
    public static JoinSpec toSource(List<Schema> inputs, Type type, KeyEncoder masterKey, JoinTransform transform) {
        return new JoinSpec(
                inputs,
                List.of(new Lookup(type, masterKey, masterKey, null)),
                transform,
                Ports.USUAL,
                Duplicates.ALL,
                Expect.ANY,
                null,
                false);
    }

    public Lookup lookup(int index) {
        return lookups.get(index);
    }

    /**
     * Whether repeated keys of a lookup can be dropped or refused as soon as it is read. That needs a join that wants
     * one row per key, and no condition that could choose among the rows.
     */
    public boolean dropsDuplicatesOnLoad(int index) {
        return lookup(index).condition == null && (duplicates != Duplicates.ALL || expect != Expect.ANY);
    }

    /** The fault of a lookup that has a key twice against the contract. */
    public TenonException repeatedKey(int index, Batch rows, int row) {
        return new TenonException(contract() + " is broken: input " + (index + 1) + " has the key "
                + lookup(index).key.describe(rows, row) + " more than once");
    }

    /** The fault of a second master for one lookup row. */
    public TenonException repeatedMaster(String key) {
        return new TenonException(contract() + " is broken: input 0 has the key " + key + " more than once");
    }

    String contract() {
        return "expect=\"" + (expect == Expect.ONE_TO_ONE ? "oneToOne" : "manyToOne") + "\"";
    }

    /** A binding with this join's outputs and the fields that it needs. */
    public Binding bind(Function<OperatorContext, Operator> operator) {
        MissReasons reasons = new MissReasons(this);
        Binding binding = Binding.of(operator)
                .output(ports.unmatched, inputs.get(0))
                .setsAside(ports.unmatched, reasons::ofMaster)
                .uses(this::fieldsUsed)
                .validOnPartialInput(lookups.stream().noneMatch(lookup -> lookup.type == Type.FULL_OUTER));
        transform.schema().ifPresent(schema -> binding.output(ports.joined, schema));
        for (int index = 0; index < lookups.size(); index++) {
            int lookup = index;
            binding.output(ports.firstUnused + index, inputs.get(index + 1));
            if (lookup(index).type != Type.FULL_OUTER) {
                binding.setsAside(ports.firstUnused + index, (row, given) -> reasons.ofLookup(lookup, row, given));
            }
        }
        return binding;
    }

    /**
     * Says how a cluster may divide this join. If masters go round robin, each instance has a full copy of the lookups
     * and cannot know which of their rows the others used, which rules out full outer joins and {@code oneToOne}.
     */
    public void spread(Spread how) {
        boolean stateless = transform.isStateless()
                && lookups.stream().allMatch(lookup -> lookup.condition == null || lookup.condition.isStateless());
        boolean divisible = stateless && minMatchRate == null;
        for (int input = 0; input < inputs.size(); input++) {
            how.ignoringOrder(input, stateless && (input == 0 || duplicates == Duplicates.ALL));
        }
        how.roundRobin(divisible
                && expect != Expect.ONE_TO_ONE
                && lookups.stream().noneMatch(lookup -> lookup.type == Type.FULL_OUTER));
        if (divisible && lookups.size() == 1 && !lookup(0).key.parts().isEmpty()) {
            how.byKey(List.of(lookup(0).masterKey, lookup(0).key));
        }
    }

    /** For a join that asks a source: each key is asked and cached on one member. */
    public void spreadByMasterKey(Spread how) {
        how.ignoringOrder(0, transform.isStateless())
                .byKey(transform.isStateless() ? List.of(lookup(0).masterKey) : List.of());
    }

    private BitSet fieldsUsed(int input, IntFunction<BitSet> wanted) {
        BitSet used = transform.fieldsRead(input, wanted.apply(ports.joined));
        used.or(wanted.apply(input == 0 ? ports.unmatched : ports.firstUnused + input - 1));
        for (int index = 0; index < lookups.size(); index++) {
            Lookup lookup = lookup(index);
            if (input == 0 || input == index + 1) {
                used.or((input == 0 ? lookup.masterKey : lookup.key).fieldSet());
                used.or(input == 0 || lookup.order == null ? new BitSet() : lookup.order.fieldSet());
                used.or(lookup.condition == null ? new BitSet() : lookup.condition.fieldsRead(input));
            }
        }
        return used;
    }
}
