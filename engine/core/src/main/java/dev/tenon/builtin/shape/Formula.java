package dev.tenon.builtin.shape;

import dev.tenon.component.Attribute;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.Step;
import dev.tenon.component.text.Formulas;
import dev.tenon.component.transform.CodeRunner;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.Column;
import dev.tenon.data.Combinations;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.Output;
import dev.tenon.language.Program;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Adds or replaces fields. The code computes only those, and the other columns pass beside it. */
public final class Formula implements Component {
    private static final Attribute FORMULAS = Attribute.of(
                    "formulas",
                    "Formulas",
                    Attribute.Kind.FORMULAS,
                    "One a line, such as $margin = $qty * ($\"Unit Price\" - $cost). Later lines see earlier ones.")
            .required();
    private static final Declaration DECLARATION = Declaration.of(
                    "FORMULA", "Formula", Declaration.Group.SHAPE, "Adds or replaces fields, and passes on the rest.")
            .inputs(Port.required("in"))
            .outputs(Port.required("out"))
            .attributes(FORMULAS)
            .role(Declaration.Role.FORMULA)
            .everyday()
            .words("calculate", "compute", "derive", "add column", "custom column", "expression", "replace", "convert")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Schema input = binder.input(0);
        Program program = Transforms.compile(
                binder, FORMULAS, Environment.of(Contract.FORMULAS, binder.inputs(), List.of(new Output.Inferred())));
        Layout layout = new Layout(input, program.output(0).map(Schema::fields).orElse(List.of()));
        return Binding.of(context -> new BatchOperator(context) {
                    private final CodeRunner runner = new CodeRunner(program, context);

                    @Override
                    protected void accept(Batch batch) throws IOException {
                        runner.transform(
                                Combinations.of(batch), results -> context.emit(0, layout.combine(batch, results[0])));
                    }

                    @Override
                    protected Step finish() {
                        runner.finish();
                        return Step.DONE;
                    }
                })
                .output(0, Schema.of(input.name(), layout.fields))
                .uses((port, wanted) -> {
                    BitSet read = program.fieldsRead(0);
                    wanted.apply(0).stream()
                            .filter(field -> !layout.resultByField.containsKey(field))
                            .forEach(read::set);
                    return read;
                })
                .independentRows(program.isStateless());
    }

    @Override
    public String summary(Settings settings) {
        return Formulas.parse(settings.unexpanded(FORMULAS)).stream()
                .flatMap(formulas -> formulas.lines().stream())
                .map(Formulas.Line::field)
                .distinct()
                .collect(Collectors.joining(", "));
    }

    /** Where the results go: each takes the place of the field of its name, or else comes last. */
    private static final class Layout {
        final List<Field> fields = new ArrayList<>();
        final Map<Integer, Integer> resultByField = new HashMap<>();

        Layout(Schema input, List<Field> results) {
            input.fields().forEach(field -> fields.add(field.withoutLayout()));
            Map<String, Integer> added = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (int i = 0; i < results.size(); i++) {
                Field result = results.get(i);
                int replaced = input.indexOf(result.name());
                int place = replaced >= 0 ? replaced : added.computeIfAbsent(result.name(), first -> fields.size());
                if (place == fields.size()) {
                    fields.add(result);
                } else {
                    fields.set(place, result.withName(fields.get(place).name()));
                }
                resultByField.put(place, i);
            }
        }

        Batch combine(Batch input, Batch results) {
            Column[] columns = new Column[fields.size()];
            for (int field = 0; field < columns.length; field++) {
                Integer result = resultByField.get(field);
                columns[field] = result == null ? input.column(field) : results.column(result);
            }
            return new Batch(input.size(), columns);
        }
    }
}
