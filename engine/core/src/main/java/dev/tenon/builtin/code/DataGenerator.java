package dev.tenon.builtin.code;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Feed;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;
import dev.tenon.component.transform.Transforms;
import dev.tenon.data.Batch;
import dev.tenon.language.Contract;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes records from code alone. */
public final class DataGenerator implements Component {
    private static final Contract CONTRACT =
            Contract.of(Contract.Entry.required("generate", Contract.Value.PORTS, Contract.Value.INTEGER));
    private static final Attribute COUNT = Attribute.of(
                    "recordsNumber",
                    "Records",
                    Attribute.Kind.INTEGER,
                    "How often the code is called; -1 calls it until it gives STOP.")
            .byDefault("1")
            .decidesRows();
    private static final Attribute CODE = CodeSettings.code(
            "generate", "generate(index) makes each record. It ends the data early by returning STOP.");
    private static final Attribute FILE = CodeSettings.file("generateURL", CODE);
    private static final Declaration DECLARATION = Declaration.of(
                    "DATA_GENERATOR",
                    "Data generator",
                    Declaration.Group.READ,
                    "Makes records from code, for tests and calendars.")
            .outputs(Port.required("out").repeating())
            .attributes(COUNT, CODE, FILE, Transforms.CHARSET)
            .words("test data", "fake", "random", "mock", "calendar", "series")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        Program program = CodeSettings.compile(binder, CODE, FILE, CodeSettings.environment(binder, CONTRACT));
        long count = binder.settings().number(COUNT, -1, 1);
        return CodeSettings.complete(
                Binding.of(context -> new Running(context, program, count < 0 ? Long.MAX_VALUE : count))
                        .endedByCode(count < 0),
                binder,
                program,
                new BitSet());
    }

    @Override
    public String summary(Settings settings) {
        return settings.unexpanded(COUNT).startsWith("-") ? "until STOP" : settings.unexpanded(COUNT) + " records";
    }

    /** It feeds itself with rows that have no fields, one for each call of the code. */
    private static final class Running extends RecordOperator implements Feed {
        private long left;
        private boolean stopped;

        Running(OperatorContext context, Program program, long count) {
            super(context, program);
            this.left = count;
        }

        @Override
        Feed input() {
            return this;
        }

        @Override
        public @Nullable Batch poll() {
            int size = ended() ? 0 : (int) Math.min(left, context.batchRows());
            left -= size;
            return size == 0 ? null : new Batch(size);
        }

        @Override
        public boolean ended() {
            return stopped || left == 0 || (context.isStopping() && !context.isPreview());
        }

        @Override
        void onRecord(int row) {
            if (!stopped) {
                Object result = code.call("generate", (int) (recordNumber(row) - 1));
                stopped = Objects.equals(result, Instance.STOP);
                code.route(stopped ? Instance.SKIP : result);
            }
        }
    }
}
