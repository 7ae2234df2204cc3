package dev.tenon.builtin.code;

import dev.tenon.component.BatchOperator;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Step;
import dev.tenon.component.transform.CodeRunner;
import dev.tenon.data.Batch;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.io.IOException;

/** Runs code on whole batches, on all cores if it is stateless. */
abstract class BatchCodeOperator extends BatchOperator {
    private final CodeRunner runner;

    BatchCodeOperator(OperatorContext context, Program program) {
        super(context);
        this.runner = new CodeRunner(program, context);
    }

    /** A batch for each output. For stateless code, it runs on any thread. */
    abstract Batch[] process(Instance code, Batch batch, long firstRecord);

    @Override
    protected final void accept(Batch batch) throws IOException {
        runner.run(
                batch.size(),
                (code, first) -> process(code, batch, first),
                batches -> CodeSettings.emit(context, batches));
    }

    @Override
    protected final Step finish() {
        runner.finish();
        return Step.DONE;
    }
}
