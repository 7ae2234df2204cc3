package dev.tenon.builtin.group;

import dev.tenon.builtin.join.JoinKeys;
import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.InputsInTurn;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.Step;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.LongColumn;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.data.text.Converter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Aggregates several inputs on one key. Rows of all inputs are converted to one wide layout: the key, and then for each
 * input a marker and that input's fields. A row fills only its own input's part, and its marker tells the measures of
 * other inputs to skip it. The rest is an ordinary aggregation.
 */
public final class Cogroup implements Component {
    private static final Attribute KEY = Attribute.of(
                    "joinKey",
                    "Group by",
                    Attribute.Kind.MERGE_KEY,
                    "The key fields: a # group per input, or one list of shared names.")
            .required()
            .with(Attribute.Trait.ANY_ORDER);
    private static final Attribute EQUAL_NULL = Attribute.flag(
                    "equalNULL", "Nulls are one group", true, "If not, each row with a null key is a group of its own.")
            .decidesRows();

    private static final Declaration DECLARATION = Declaration.of(
                    "COGROUP",
                    "Cogroup",
                    Declaration.Group.SHAPE,
                    "Gives one record per key of any input. The mapping names inputs by port: $id:=$id;$orders:=count($0.*);$paid:=sum($1.amount).")
            .inputs(Port.required("in").repeating())
            .outputs(Port.required("groups"))
            .attributes(KEY, AggregateMapping.ATTRIBUTE, EQUAL_NULL, KeySettings.CLEANUP)
            .words("group", "group by", "several inputs", "sum", "count")
            .build();

    /** @param markers where each input's marker stands in the wide row; its fields follow it */
    private record Layout(
            List<Schema> inputs,
            Schema wide,
            List<UnaryOperator<Batch>> keys,
            int[] markers,
            List<KeyEncoder> encoders) {
        Batch widen(int port, Batch batch) {
            Batch key = keys.get(port).apply(batch);
            Column[] columns = new Column[wide.size()];
            Arrays.setAll(columns, field -> {
                int own = field - markers[port] - 1;
                return field < key.width()
                        ? key.column(field)
                        : own == -1
                                ? LongColumn.counting(0, batch.size())
                                : own >= 0 && own < batch.width()
                                        ? batch.column(own)
                                        : Column.ofNulls(wide.field(field), batch.size());
            });
            return new Batch(batch.size(), columns);
        }

        AggregateMapping.Source find(String name, boolean isKey) {
            if (isKey) {
                return new AggregateMapping.Source(
                        KeySettings.field(
                                Schema.of(inputs.get(0).name(), wide.fields().subList(0, markers[0])), name, 0),
                        -1);
            }
            for (int port = 0; port < markers.length; port++) {
                if (name.startsWith(port + ".")) {
                    return new AggregateMapping.Source(
                            markers[port]
                                    + (name.equals(port + ".*")
                                            ? 0
                                            : 1 + KeySettings.field(inputs.get(port), name, port)),
                            markers[port]);
                }
            }
            int[] owners = IntStream.range(0, markers.length)
                    .filter(port -> inputs.get(port).indexOf(name) >= 0)
                    .toArray();
            if (!name.isEmpty() && owners.length != 1) {
                throw new TenonException(
                        owners.length == 0
                                ? "no input has a field " + Values.quoted(name)
                                : "several inputs have " + Values.quoted(name) + "; write $0." + name);
            }
            return name.isEmpty() ? new AggregateMapping.Source(0, -1) : find(owners[0] + "." + name, false);
        }
    }

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Layout layout = layout(binder);
        KeyEncoder key = KeyCodec.encoder(
                layout.wide,
                KeyPart.ascending(IntStream.range(0, layout.markers[0]).toArray()),
                KeySettings.cleanups(binder.settings()));
        Aggregation aggregation = new Aggregation(
                key, binder.settings().flag(EQUAL_NULL), AggregateMapping.parse(binder, layout.wide, layout::find));
        Binding binding = Binding.of(context -> {
            UnsortedGroups groups = new UnsortedGroups(aggregation, context);
            InputsInTurn inputs = new InputsInTurn(
                    context, layout.markers.length, (batch, port) -> groups.add(layout.widen(port, batch)));
            return () -> {
                Step step = inputs.step();
                return step == Step.DONE ? groups.drain(batch -> context.emit(0, batch)) : step;
            };
        });
        IntStream.range(0, layout.markers.length).forEach(binding::collects);
        IntStream.range(0, layout.markers.length)
                .forEach(port -> binding.spread().ignoringOrder(port, aggregation.ignoresOrder()));
        return binding.output(0, aggregation.output()).spreads(how -> how.byKey(layout.encoders));
    }

    @Override
    public String summary(Settings settings) {
        return KeyText.summary(settings.unexpanded(KEY));
    }

    private static Layout layout(Binder binder) {
        List<Schema> inputs = binder.inputs();
        List<KeyEncoder> encoders;
        try {
            encoders = KeyCodec.encoders(
                    inputs,
                    JoinKeys.perInput(binder.settings().text(KEY), inputs, false),
                    KeySettings.cleanups(binder.settings()));
        } catch (TenonException e) {
            throw new SettingException(KEY, e);
        }
        List<Field> fields =
                new ArrayList<>(encoders.get(0).projected().schema().fields());
        for (KeyEncoder encoder : encoders) {
            for (int part = 0; part < fields.size(); part++) {
                fields.set(
                        part,
                        fields.get(part).widenedFor(encoder.projected().schema().field(part)));
            }
        }
        Schema keySchema = Schema.of("Key", fields);
        int[] markers = new int[inputs.size()];
        for (int port = 0; port < markers.length; port++) {
            markers[port] = fields.size();
            fields.add(Field.of("", FieldType.LONG));
            fields.addAll(inputs.get(port).fields());
        }
        return new Layout(
                inputs,
                Schema.of("Wide", fields),
                encoders.stream()
                        .map(encoder -> Converter.byField(encoder.schema(), keySchema, encoder.fields()))
                        .toList(),
                markers,
                encoders);
    }
}
