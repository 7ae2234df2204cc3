package dev.tenon.builtin.code;

import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.KeyText;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.language.Contract;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.util.Optional;

/** Makes output records from each input record. */
public final class MapComponent implements Component {
    private static final Declaration DECLARATION = Declaration.of(
                    "MAP",
                    "Map",
                    Declaration.Group.SHAPE,
                    "Runs transform() on each row, and sends its records to the outputs that it returns.")
            .alias("REFORMAT")
            .inputs(Port.required("in"))
            .outputs(Port.required("out").repeating())
            .attributes(
                    Transforms.PREFILLED_TRANSFORM,
                    KeyedState.KEY,
                    KeyedState.TIME_TO_LIVE,
                    KeyedState.TIME,
                    Transforms.TRANSFORM_URL,
                    Transforms.CHARSET,
                    Transforms.ERROR_ACTIONS)
            .words("transform", "reformat", "code", "script", "calculate", "compute", "derive", "convert", "columns")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Program program = CodeSettings.compile(
                binder, Transforms.TRANSFORM, Transforms.TRANSFORM_URL, CodeSettings.environment(binder, Contract.MAP));
        Optional<KeyedState.Spec> state = KeyedState.Spec.of(binder);
        Binding binding = Binding.of(context -> new BatchCodeOperator(context, program) {
            private final Optional<KeyedState> keyed = KeyedState.start(state, program);

            @Override
            Batch[] process(Instance code, Batch batch, long firstRecord) {
                if (keyed.isEmpty()) {
                    return code.transform(Combinations.of(batch), firstRecord);
                }
                keyed.get().forEach(code, batch, firstRecord, row -> code.route(code.call("transform")));
                return code.take();
            }
        });
        return CodeSettings.complete(binding, binder, program, KeyedState.fields(state))
                .independentRows(program.isStateless());
    }

    @Override
    public String summary(Settings settings) {
        return settings.has(KeyedState.KEY)
                ? "per " + KeyText.summary(settings.unexpanded(KeyedState.KEY))
                : settings.fileName(Transforms.TRANSFORM_URL);
    }
}
