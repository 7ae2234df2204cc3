package dev.tenon.builtin.code;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Attribute;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeySettings;
import dev.tenon.component.KeyText;
import dev.tenon.component.Operator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.SettingException;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.data.TenonException;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.Keys;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.Instance;
import dev.tenon.language.Output;
import dev.tenon.language.Program;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends each row to one of several outputs. */
public final class Partition implements Component {
    private static final Contract CONTRACT =
            Contract.of(Contract.Entry.required("getOutputPort", Contract.Value.INTEGER));
    private static final Attribute KEY = Attribute.of(
            "partitionKey",
            "Key",
            Attribute.Kind.FIELDS,
            "Rows with equal values go to the same output. Without a key or code, the outputs take turns.");
    private static final Attribute RANGES = Attribute.of(
            "ranges",
            "Ranges",
            Attribute.Kind.TEXT,
            "For each output, an interval per key field, as in <0,10);<10,). An angle bracket includes its bound. The first output that fits gets the row.");
    private static final Attribute CODE =
            CodeSettings.code("partitionSource", "getOutputPort() gives each row's output. It wins over the key.");
    private static final Attribute FILE = CodeSettings.file("partitionURL", CODE);
    private static final Declaration DECLARATION = Declaration.of(
                    "PARTITION",
                    "Partition",
                    Declaration.Group.ROUTE,
                    "Sends each row to one output: by code, by ranges, by key, or in turn.")
            .inputs(Port.required("in"))
            .outputs(Port.required("part").repeating())
            .attributes(KEY, RANGES, CODE, KeySettings.CLEANUP, FILE, Transforms.CHARSET)
            .words("split", "route", "switch", "case", "branch", "distribute")
            .build();

    /** Gives the output of each row. It may run on any thread. */
    @FunctionalInterface
    interface Rule {
        int[] ports(Batch batch, long firstRecord);
    }

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        int outputs = Math.max(1, binder.outputCount());
        Environment environment = Environment.of(
                CONTRACT,
                binder.inputs(),
                Collections.nCopies(outputs, new Output.Forbidden("a partition passes rows on unchanged")));
        Program program = Transforms.compile(binder, CODE, FILE, environment).orElse(null);
        if (program == null && !binder.node().setting("partitionClass").isBlank()) {
            throw new TenonException(
                    "partitionClass names a Java class, which Tenon cannot run; rewrite it in " + CODE.name());
        }
        if (program != null) {
            Stream.of(KEY, RANGES)
                    .forEach(hidden -> binder.warnIfHidden(binder.settings().has(CODE) ? CODE : FILE, hidden));
            return Binding.of(context -> byCode(context, program, outputs))
                    .outputs(outputs, binder.input(0))
                    .passesRows(outputs, program.fieldsRead(0))
                    .validOnPartialInput(program.isStateless());
        }
        KeyEncoder key = KeySettings.encoder(binder, KEY);
        Rule rule = rule(binder, key, outputs);
        return Binding.of(context -> new BatchOperator(context) {
                    private long records;

                    @Override
                    protected void accept(Batch batch) {
                        long first = records + 1;
                        records += batch.size();
                        context.fork(
                                () -> split(batch, rule.ports(batch, first), outputs, first),
                                parts -> CodeSettings.emit(context, parts));
                    }
                })
                .outputs(outputs, binder.input(0))
                .passesRows(outputs, key.fieldSet())
                .validOnPartialInput(!key.parts().isEmpty());
    }

    @Override
    public String summary(Settings settings) {
        return settings.has(CODE) || settings.has(FILE)
                ? "by code"
                : settings.has(KEY) ? KeyText.summary(settings.unexpanded(KEY)) : "in turn";
    }

    private static Rule rule(Binder binder, KeyEncoder key, int outputs) {
        if (binder.settings().has(RANGES)) {
            try {
                return new Ranges(binder.settings().text(RANGES), key);
            } catch (TenonException e) {
                throw new SettingException(RANGES, e.getMessage());
            }
        }
        return (batch, first) -> {
            Keys keys = key.encode(batch);
            return IntStream.range(0, batch.size())
                    .map(row ->
                            key.parts().isEmpty() ? (int) ((first - 1 + row) % outputs) : keys.partition(row, outputs))
                    .toArray();
        };
    }

    private static Operator byCode(OperatorContext context, Program program, int outputs) {
        return new BatchCodeOperator(context, program) {
            @Override
            Batch[] process(Instance code, Batch batch, long firstRecord) {
                code.bind(Combinations.of(batch), firstRecord);
                int[] ports = new int[batch.size()];
                for (int row = 0; row < ports.length; row++) {
                    code.moveTo(row);
                    ports[row] = (Integer) requireNonNull(code.call("getOutputPort"));
                }
                return split(batch, ports, outputs, firstRecord);
            }
        };
    }

    private static Batch[] split(Batch batch, int[] ports, int outputs, long firstRecord) {
        int[] counts = new int[outputs];
        for (int row = 0; row < ports.length; row++) {
            if (ports[row] < 0 || ports[row] >= outputs) {
                throw new TenonException("record " + (firstRecord + row) + " is meant for output " + ports[row]
                        + ", but the outputs are 0 to " + (outputs - 1));
            }
            counts[ports[row]]++;
        }
        int[][] rows = new int[outputs][];
        Arrays.setAll(rows, port -> new int[counts[port]]);
        for (int row = ports.length - 1; row >= 0; row--) {
            rows[ports[row]][--counts[ports[row]]] = row;
        }
        return Arrays.stream(rows)
                .map(chosen -> batch.gather(chosen, chosen.length))
                .toArray(Batch[]::new);
    }
}
