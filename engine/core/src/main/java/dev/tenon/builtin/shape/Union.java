package dev.tenon.builtin.shape;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.InputsInTurn;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.text.Stacking;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Field;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.Converter;
import dev.tenon.graph.PortRef;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Stacks inputs whose fields differ. */
public final class Union implements Component {
    private static final Attribute PAIRS = Attribute.of(
            "pairs",
            "Fields",
            Attribute.Kind.STACKING,
            "Fields that are paired by hand. $qty:=$1.amount stacks amount of input 1 under qty.");
    private static final Declaration DECLARATION = Declaration.of(
                    "UNION",
                    "Union",
                    Declaration.Group.SHAPE,
                    "Stacks its inputs by field name, ignoring case and outer spaces. A missing field is null, and numbers widen.")
            .inputs(Port.required("in").repeating())
            .outputs(Port.required("out"))
            .attributes(PAIRS)
            .everyday()
            .words("stack", "append", "combine", "union all", "union by name", "concatenate")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        List<Schema> inputs = binder.inputs();
        List<Stacking.Stack> stacks = SettingException.about(
                PAIRS,
                () -> Stacking.parse(binder.settings().text(PAIRS))
                        .stack(inputs.stream().map(Schema::names).toList()));
        Schema output = Schema.of(
                inputs.get(0).name(),
                stacks.stream().map(stack -> field(stack, binder)).toList());
        List<Converter> converters =
                output.fields().stream().map(Converter::exact).toList();
        Binding binding = Binding.of(context -> new InputsInTurn(
                context,
                inputs.size(),
                (batch, port) -> context.fork(
                        () -> {
                            Column[] columns = new Column[stacks.size()];
                            for (int i = 0; i < columns.length; i++) {
                                Integer source = stacks.get(i).sources().get(port);
                                columns[i] = source == null
                                                || batch.column(source).isBlank()
                                        ? Column.ofNulls(output.field(i), batch.size())
                                        : converters
                                                .get(i)
                                                .convert(inputs.get(port).field(source), batch.column(source));
                            }
                            return new Batch(batch.size(), columns);
                        },
                        stacked -> context.emit(0, stacked))));
        IntStream.range(0, inputs.size() - 1).filter(binder::isEndless).forEach(binding::collects);
        return binding.output(0, output).validOnPartialInput(true).uses((port, wanted) -> {
            BitSet read = new BitSet();
            wanted.apply(0).stream()
                    .mapToObj(field -> stacks.get(field).sources().get(port))
                    .filter(Objects::nonNull)
                    .forEach(read::set);
            return read;
        });
    }

    @Override
    public String summary(Settings settings) {
        return "by name";
    }

    private static Field field(Stacking.Stack stack, Binder binder) {
        List<Integer> ports = List.copyOf(stack.sources().keySet());
        List<Field> fields = stack.sources().entrySet().stream()
                .map(source -> binder.input(source.getKey()).field(source.getValue()))
                .toList();
        Widening.clash(fields).ifPresent(clash -> {
            throw refusal(
                    binder,
                    ports.get(clash.first()),
                    fields.get(clash.first()),
                    ports.get(clash.second()),
                    fields.get(clash.second()));
        });
        return Widening.of(stack.name(), fields);
    }

    private static TenonException refusal(Binder binder, int firstPort, Field first, int secondPort, Field second) {
        return Question.of(
                        describe(binder, firstPort, first) + ", but " + describe(binder, secondPort, second)
                                + ", and no type holds both. Give them one type in their metadata or in a FORMULA"
                                + Widening.doubt(first, second),
                        Question.Answer.retype("Read both as " + first.type(), secondPort, second.name(), first.type()),
                        Question.Answer.retype("Read both as " + second.type(), firstPort, first.name(), second.type()))
                .failure();
    }

    private static String describe(Binder binder, int port, Field field) {
        String source = binder.graph()
                .edgeInto(new PortRef(binder.node().id(), port))
                .flatMap(edge -> binder.graph().node(edge.from().node()))
                .map(node -> " (" + node.label() + ")")
                .orElse("");
        return Values.quoted(field.name()) + " is of type " + field.typeName() + " on input " + port + source;
    }
}
