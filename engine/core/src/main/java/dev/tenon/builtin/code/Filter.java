package dev.tenon.builtin.code;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Splits rows by a condition. */
public final class Filter implements Component {
    private static final Attribute EXPRESSION = Attribute.of(
                    "filterExpression",
                    "Condition",
                    Attribute.Kind.EXPRESSION,
                    "What a row must meet, such as $amount > 100. Declarations may stand before it, or it may be a function filter().")
            .required();
    private static final Declaration DECLARATION = Declaration.of(
                    "FILTER",
                    "Filter",
                    Declaration.Group.SHAPE,
                    "Sends the rows that meet a condition to output 0, and the others to output 1.")
            .alias("EXT_FILTER")
            .inputs(Port.required("in"))
            .outputs(Port.required("accepted"), Port.optional("rejected"))
            .attributes(EXPRESSION, KeyedState.KEY, KeyedState.TIME_TO_LIVE, KeyedState.TIME)
            .role(Declaration.Role.FILTER)
            .everyday()
            .words("where", "condition", "keep", "exclude", "remove rows", "subset")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Program program =
                Transforms.compile(binder, EXPRESSION, Environment.of(Contract.CONDITION, binder.inputs(), List.of()));
        Optional<KeyedState.Spec> state = KeyedState.Spec.of(binder);
        String condition = summary(binder.settings());
        Schema input = binder.input(0);
        BitSet read = program.fieldsRead(0);
        read.or(KeyedState.fields(state));
        return Binding.of(context -> new BatchCodeOperator(context, program) {
                    private final Optional<KeyedState> keyed = KeyedState.start(state, program);
                    private final boolean rejects = context.takesRows(1);

                    @Override
                    Batch[] process(Instance code, Batch batch, long firstRecord) {
                        int[] accepted = select(code, batch, firstRecord);
                        context.losses().unconnected(1, rejects ? 0 : batch.size() - accepted.length);
                        return split(batch, accepted, rejects);
                    }

                    private int[] select(Instance code, Batch batch, long firstRecord) {
                        if (keyed.isEmpty()) {
                            return code.select(Combinations.of(batch), firstRecord);
                        }
                        IntStream.Builder accepted = IntStream.builder();
                        keyed.get().forEach(code, batch, firstRecord, row -> {
                            if (Boolean.TRUE.equals(code.call("filter"))) {
                                accepted.add(row);
                            }
                        });
                        return accepted.build().toArray();
                    }
                })
                .outputs(2, input)
                .setsAside(1, (row, inputs) -> refusal(condition, input, program.fieldsRead(0), row))
                .passesRows(2, read)
                .independentRows(program.isStateless());
    }

    @Override
    public String summary(Settings settings) {
        return settings.unexpanded(EXPRESSION)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("//"))
                .reduce((first, last) -> last)
                .orElse("")
                .replace("$in[0].", "")
                .replaceAll("\\$(?=\\p{L})|\\$\"([^\"]*)\"", "$1");
    }

    private static String refusal(String condition, Schema input, BitSet read, Batch row) {
        String values = read.stream()
                .mapToObj(field -> input.field(field).name() + " is "
                        + Values.describe(Values.get(input.field(field), row.column(field), 0)))
                .collect(Collectors.joining(", "));
        return "It does not meet the condition" + (condition.equals("}") ? "" : " " + condition)
                + (values.isEmpty() ? "" : ": " + values) + ".";
    }

    private static Batch[] split(Batch batch, int[] accepted, boolean rejects) {
        if (accepted.length == batch.size()) {
            return new Batch[] {batch};
        }
        int[] rejected = new int[rejects ? batch.size() - accepted.length : 0];
        for (int row = 0, passed = 0, count = 0; count < rejected.length; row++) {
            if (passed < accepted.length && accepted[passed] == row) {
                passed++;
            } else {
                rejected[count++] = row;
            }
        }
        return new Batch[] {batch.gather(accepted, accepted.length), batch.gather(rejected, rejected.length)};
    }
}
