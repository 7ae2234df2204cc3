package dev.tenon.builtin.code;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyTable;
import dev.tenon.data.key.Keys;
import dev.tenon.language.Contract;
import dev.tenon.language.Contract.Entry;
import dev.tenon.language.Contract.Value;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes any number of records while and after it goes through each group. */
public final class Rollup implements Component {
    private static final Contract CONTRACT = Contract.of(
            Entry.optional("initGroup", Value.VOID, Value.ACCUMULATOR),
            Entry.required("updateGroup", Value.BOOLEAN, Value.ACCUMULATOR),
            Entry.optional("updateTransform", Value.PORTS, Value.INTEGER, Value.ACCUMULATOR),
            Entry.optional("finishGroup", Value.BOOLEAN, Value.ACCUMULATOR),
            Entry.optional("transform", Value.PORTS, Value.INTEGER, Value.ACCUMULATOR));
    private static final Attribute KEY = Attribute.of(
            "groupKeyFields",
            "Key",
            Attribute.Kind.FIELDS,
            "The fields that the rows of a group share. Without it, all rows are one group.");
    private static final Attribute SORTED = Attribute.flag(
                    "inputSorted", "Input is sorted", true, "If not, every group stays in memory until the input ends.")
            .decidesRows();
    private static final Attribute ACCUMULATOR = Attribute.of(
            "groupAccumulatorMetadataId",
            "Accumulator",
            Attribute.Kind.METADATA,
            "The id of the metadata of the record that each group keeps.");
    private static final Attribute CODE = CodeSettings.code(
                    "transform",
                    "initGroup(group), updateGroup(group) and finishGroup(group). After one of the last two is true, updateTransform(counter, group) or transform(counter, group) makes records until it gives SKIP.")
            .with(Attribute.Trait.ASSIGNS_FIELDS);
    private static final Declaration DECLARATION = Declaration.of(
                    "ROLLUP",
                    "Rollup",
                    Declaration.Group.SHAPE,
                    "Makes any number of records from each group of rows, such as lines with subtotals.")
            .inputs(Port.required("in"))
            .outputs(Port.required("out").repeating())
            .attributes(
                    KEY,
                    SORTED,
                    ACCUMULATOR,
                    CODE,
                    Denormalizer.EQUAL_NULL,
                    KeySettings.CLEANUP,
                    Transforms.TRANSFORM_URL,
                    Transforms.CHARSET)
            .words("subtotal", "running total", "accumulate")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Settings settings = binder.settings();
        Schema accumulator = settings.has(ACCUMULATOR) ? binder.project().schema(settings.text(ACCUMULATOR)) : null;
        Program program = CodeSettings.compile(
                binder,
                CODE,
                Transforms.TRANSFORM_URL,
                CodeSettings.environment(binder, CONTRACT).withAccumulator(accumulator));
        KeyEncoder key = KeySettings.encoder(binder, KEY);
        boolean sorted = settings.flag(SORTED);
        boolean nullsEqual = settings.flag(Denormalizer.EQUAL_NULL);
        Binding binding = Binding.of(context -> sorted
                ? new Sorted(context, program, key, nullsEqual)
                : new Unsorted(context, program, key, nullsEqual));
        return CodeSettings.complete(sorted ? binding : binding.collects(0), binder, program, key.fieldSet());
    }

    @Override
    public String summary(Settings settings) {
        return KeyText.summary(settings.unexpanded(KEY));
    }

    private abstract static class Running extends RecordOperator {
        private final Program program;

        Running(OperatorContext context, Program program) {
            super(context, program);
            this.program = program;
        }

        final Object startGroup() {
            Object group = code.newAccumulator();
            if (program.defines("initGroup")) {
                code.call("initGroup", group);
            }
            return group;
        }

        final void update(Object group) {
            if (Boolean.TRUE.equals(code.call("updateGroup", group))) {
                makeRecords("updateTransform", group);
            }
        }

        final void finishGroup(Object group) {
            if (!program.defines("finishGroup") || Boolean.TRUE.equals(code.call("finishGroup", group))) {
                makeRecords("transform", group);
            }
        }

        private void makeRecords(String function, Object group) {
            if (program.defines(function)) {
                queueCounting(counter -> {
                    Object result = code.call(function, counter, group);
                    code.route(result);
                    return !Objects.equals(result, Instance.SKIP);
                });
            }
        }
    }

    private static final class Sorted extends Running {
        private final GroupBounds bounds;
        private @Nullable Object group;

        Sorted(OperatorContext context, Program program, KeyEncoder key, boolean nullsEqual) {
            super(context, program);
            this.bounds =
                    new GroupBounds(key, GroupBounds.Order.AUTO, nullsEqual, "sort it, or set inputSorted=\"false\"");
        }

        @Override
        void beforeRecord(Batch from, int row) {
            if (bounds.changesAt(from, row, recordNumber(row))) {
                onEnd();
            }
        }

        @Override
        void onRecord(int row) {
            group = group == null ? startGroup() : group;
            update(group);
        }

        @Override
        void onEnd() {
            if (group != null) {
                finishGroup(group);
            }
            group = null;
        }
    }

    /** Groups end in the order in which they began, each with its last row as the input. */
    private static final class Unsorted extends Running {
        private final KeyEncoder key;
        private final boolean nullsEqual;
        private final List<Object> groups = new ArrayList<>();
        private final List<LastRow> lastRows = new ArrayList<>();
        private @Nullable KeyTable table;
        private int[] ids = {};

        private record LastRow(Batch batch, int row, long recordNumber) {}

        Unsorted(OperatorContext context, Program program, KeyEncoder key, boolean nullsEqual) {
            super(context, program);
            this.key = key;
            this.nullsEqual = nullsEqual;
        }

        @Override
        void onBatch(Batch next) {
            Keys keys = key.encode(next);
            KeyTable known = table == null ? KeyTable.like(keys, nullsEqual) : table;
            table = known;
            ids = new int[next.size()];
            Map<Integer, Integer> last = new LinkedHashMap<>();
            for (int row = 0; row < ids.length; row++) {
                int id = known.add(keys, row);
                ids[row] = id == KeyTable.NONE ? known.skipId() : id;
                last.put(ids[row], row);
            }
            Batch kept = next.gather(
                    last.values().stream().mapToInt(Integer::intValue).toArray(), last.size());
            int position = 0;
            for (Map.Entry<Integer, Integer> entry : last.entrySet()) {
                LastRow row = new LastRow(kept, position++, recordNumber(entry.getValue()));
                if (entry.getKey() == lastRows.size()) {
                    lastRows.add(row);
                } else {
                    lastRows.set(entry.getKey(), row);
                }
            }
        }

        @Override
        void onRecord(int row) {
            if (ids[row] == groups.size()) {
                groups.add(startGroup());
            }
            update(groups.get(ids[row]));
        }

        @Override
        void onEnd() {
            finishFrom(0);
        }

        private void finishFrom(int id) {
            if (id < groups.size()) {
                LastRow last = lastRows.get(id);
                code.bind(Combinations.of(last.batch), last.recordNumber - last.row);
                code.moveTo(last.row);
                finishGroup(groups.get(id));
                queue(() -> {
                    finishFrom(id + 1);
                    return false;
                });
            }
        }
    }
}
