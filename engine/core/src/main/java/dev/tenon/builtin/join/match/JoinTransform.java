package dev.tenon.builtin.join.match;

import dev.tenon.component.Binder;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.transform.CodeRunner;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Combinations;
import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.Schema;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.Output;
import dev.tenon.language.Program;
import dev.tenon.language.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the joined records: by the node's code, or without any as all input fields side by side. */
public final class JoinTransform {
    /** Where a field of the output comes from when there is no code. */
    private record Source(int input, int field) {}

    private final @Nullable Program program;
    private final @Nullable Schema schema;
    private final List<Source> sources;

    private JoinTransform(@Nullable Program program, @Nullable Schema schema, List<Source> sources) {
        this.program = program;
        this.schema = schema;
        this.sources = sources;
    }

    /** @param output the port whose edge gets the records; the code always calls it output 0 */
    public static JoinTransform of(Binder binder, List<Schema> inputs, int output) {
        Schema declared = binder.declaredOutput(output).orElse(null);
        List<Output> outputs = new ArrayList<>(List.of(Output.declaredOrInferred(declared)));
        inputs.forEach(input -> outputs.add(new Output.Forbidden(
                "unmatched records cannot be changed; a join's transform assigns only to output 0")));
        return Transforms.compile(binder, Environment.of(Contract.JOIN, inputs, outputs))
                .map(program -> new JoinTransform(program, program.output(0).orElse(null), List.of()))
                .orElseGet(() -> sideBySide(inputs, declared));
    }

    /** All input fields in port order; a repeated name takes its port as a suffix. */
    public static Schema allFields(List<Schema> inputs) {
        Set<String> taken = new HashSet<>();
        Set<String> written =
                inputs.stream().flatMap(input -> input.names().stream()).collect(Collectors.toSet());
        List<Field> fields = new ArrayList<>();
        for (int port = 0; port < inputs.size(); port++) {
            for (Field field : inputs.get(port).fields()) {
                String name = field.name();
                while (taken.contains(name) || (written.contains(name) && !name.equals(field.name()))) {
                    name += "_" + port;
                }
                taken.add(name);
                fields.add(field.withName(name));
            }
        }
        return Schema.of("Joined", fields);
    }

    /**
     * The transform of a join without code. If every field of the declared metadata names an input field, the output is
     * just those fields. Otherwise it is all input fields, and the metadata must fit them by position.
     */
    private static JoinTransform sideBySide(List<Schema> inputs, @Nullable Schema declared) {
        Schema all = allFields(inputs);
        List<Source> sources = new ArrayList<>();
        for (int port = 0; port < inputs.size(); port++) {
            for (int field = 0; field < inputs.get(port).size(); field++) {
                sources.add(new Source(port, field));
            }
        }
        FieldPairing pairing = FieldPairing.of(all.names(), declared == null ? List.of() : declared.names());
        if (declared == null || !pairing.namesAll()) {
            return new JoinTransform(null, all, sources);
        }
        int[] picked = pairing.pickedSources("the join", "the metadata");
        return new JoinTransform(
                null,
                Schema.of(all.name(), IntStream.of(picked).mapToObj(all::field).toList()),
                IntStream.of(picked).mapToObj(sources::get).toList());
    }

    /** Empty if the code assigns no field. */
    public Optional<Schema> schema() {
        return Optional.ofNullable(schema);
    }

    public boolean isCtl2() {
        return program != null && program.spelling() == Spelling.CTL2;
    }

    /** Whether each record depends on its combination alone. */
    public boolean isStateless() {
        return program == null || program.isStateless();
    }

    BitSet fieldsRead(int input, BitSet wanted) {
        BitSet read = program == null
                ? new BitSet()
                : (BitSet) program.fieldsRead(input).clone();
        wanted.stream()
                .filter(field -> field < sources.size())
                .mapToObj(sources::get)
                .filter(source -> source.input == input)
                .forEach(source -> read.set(source.field));
        return read;
    }

    public Running start(OperatorContext context, int output) {
        return new Running(context, output);
    }

    /** The transform within one run. */
    public final class Running {
        private final OperatorContext context;
        private final int output;
        private final @Nullable CodeRunner code;

        private Running(OperatorContext context, int output) {
            this.context = context;
            this.output = output;
            this.code = program == null ? null : new CodeRunner(program, context);
        }

        public void emit(Combinations combinations) throws IOException {
            if (code != null) {
                code.transform(combinations, batches -> context.emit(output, batches[0]));
            } else if (context.takesRows(output)) {
                context.fork(
                        () -> new Batch(
                                combinations.size(),
                                sources.stream()
                                        .map(source -> combinations.column(source.input, source.field))
                                        .toArray(Column[]::new)),
                        batch -> context.emit(output, batch));
            } else {
                context.losses().unconnected(output, combinations.size());
            }
        }

        public void finish() {
            if (code != null) {
                code.finish();
            }
        }
    }
}
