package dev.tenon.builtin.code;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.language.Contract;
import dev.tenon.language.Contract.Entry;
import dev.tenon.language.Contract.Value;
import dev.tenon.language.Program;
import java.util.Optional;

/** Makes several records from one. */
public final class Normalizer implements Component {
    private static final Contract CONTRACT = Contract.of(
            Entry.required("count", Value.INTEGER),
            Entry.required("transform", Value.PORTS, Value.INTEGER),
            Entry.optional("clean", Value.VOID));
    private static final Attribute CODE = CodeSettings.code(
            "normalize",
            "count() says how many records a row gives, transform(index) makes each, and clean() may follow.");
    private static final Attribute FILE = CodeSettings.file("normalizeURL", CODE);
    private static final Declaration DECLARATION = Declaration.of(
                    "NORMALIZER", "Normalizer", Declaration.Group.SHAPE, "Makes any number of records from each row.")
            .inputs(Port.required("in"))
            .outputs(Port.required("out"))
            .attributes(
                    CODE,
                    KeyedState.KEY,
                    KeyedState.TIME_TO_LIVE,
                    KeyedState.TIME,
                    FILE,
                    Transforms.CHARSET,
                    Transforms.ERROR_ACTIONS)
            .words("unpivot", "explode", "flatten", "unnest", "melt", "split")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Program program = CodeSettings.compile(binder, CODE, FILE, CodeSettings.environment(binder, CONTRACT));
        Optional<KeyedState.Spec> state = KeyedState.Spec.of(binder);
        return CodeSettings.complete(
                        Binding.of(context -> new Running(context, program, state)),
                        binder,
                        program,
                        KeyedState.fields(state))
                .validOnPartialInput(program.isStateless());
    }

    private static final class Running extends RecordOperator {
        private final Optional<KeyedState> state;
        private final boolean cleans;

        Running(OperatorContext context, Program program, Optional<KeyedState.Spec> spec) {
            super(context, program);
            this.state = KeyedState.start(spec, program);
            this.cleans = program.defines("clean");
        }

        @Override
        void onBatch(Batch next) {
            state.ifPresent(keyed -> keyed.onBatch(next));
        }

        @Override
        void onRecord(int row) {
            state.ifPresent(keyed -> keyed.enter(code, row));
            int count = (Integer) requireNonNull(code.call("count"));
            if (count < 0) {
                code.route(count);
            }
            queueCounting(index -> {
                if (index < count) {
                    code.route(code.call("transform", index));
                } else if (cleans) {
                    code.call("clean");
                }
                return index < count;
            });
        }
    }
}
