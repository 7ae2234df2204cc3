package dev.tenon.builtin.sort;

import dev.tenon.component.Attribute;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.Spread;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.data.key.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts the rows of each group, and leaves the groups in their order. */
public final class SortWithinGroups implements Component {
    private static final Attribute GROUP_KEY = Attribute.of(
                    "groupKey",
                    "Group key",
                    Attribute.Kind.FIELDS,
                    "Neighbouring rows that are equal in these fields are a group.")
            .required();

    private static final Declaration DECLARATION = Declaration.of(
                    "SORT_WITHIN_GROUPS",
                    "Sort within groups",
                    Declaration.Group.SHAPE,
                    "Sorts the rows of each group of neighbours, and leaves the groups in their order.")
            .inputs(Port.required("in"))
            .outputs(Port.required("sorted").repeating())
            .attributes(GROUP_KEY, ExtSort.KEY, KeySettings.CLEANUP)
            .words("order by", "secondary", "rank")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Schema input = binder.input(0);
        KeyEncoder group = KeySettings.encoder(binder, GROUP_KEY);
        Schema numbered = Schema.of(
                input.name(),
                Stream.concat(input.fields().stream(), Stream.of(Field.of("", FieldType.LONG)))
                        .toList());
        List<KeyPart> parts = new ArrayList<>(KeyPart.ascending(input.size()));
        parts.addAll(KeySettings.orderParts(binder.settings(), ExtSort.KEY, input));
        KeyEncoder key = KeyCodec.sortEncoder(numbered, parts, group.cleanups());
        int outputs = Math.max(1, binder.outputCount());
        return Binding.of(context -> new BatchOperator(context) {
                    private final Sorter sorter = new Sorter(context, key);
                    private @Nullable Keys previous;
                    private long number;

                    @Override
                    protected void accept(Batch batch) {
                        Keys keys = group.encode(batch);
                        long[] numbers = new long[batch.size()];
                        for (int row = 0; row < numbers.length; row++) {
                            boolean same = row > 0
                                    ? keys.compare(row, keys, row - 1) == 0
                                    : previous != null && keys.compare(0, previous, previous.size() - 1) == 0;
                            numbers[row] = same ? number : ++number;
                        }
                        previous = keys;
                        sorter.add(batch.with(new LongColumn(numbers.length, numbers, null)));
                    }

                    @Override
                    protected Step finish() {
                        return sorter.drain(batch -> emitToAll(outputs, batch.withoutLast()));
                    }
                })
                .outputs(outputs, input)
                .collects(0)
                .validOnPartialInput(true)
                .spreads(Spread::sorting);
    }

    @Override
    public String summary(Settings settings) {
        return KeyText.summary(settings.unexpanded(ExtSort.KEY)) + " within "
                + KeyText.summary(settings.unexpanded(GROUP_KEY));
    }
}
