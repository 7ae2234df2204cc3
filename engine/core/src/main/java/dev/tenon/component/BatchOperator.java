package dev.tenon.component;

import dev.tenon.data.Batch;
import java.io.IOException;

/** An operator that takes input 0 a batch at a time. */
public abstract class BatchOperator implements Operator {
    protected final OperatorContext context;

    protected BatchOperator(OperatorContext context) {
        this.context = context;
    }

    /** Handles the next batch, at once or through a fork. */
    protected abstract void accept(Batch batch) throws IOException;

    /** The steps after the input has ended. */
    protected Step finish() throws IOException {
        return Step.DONE;
    }

    /** Sends the same rows to each of the first outputs. */
    protected final void emitToAll(int outputs, Batch batch) {
        for (int port = 0; port < outputs; port++) {
            context.emit(port, batch);
        }
    }

    @Override
    public final Step step() throws IOException {
        Feed input = context.input(0);
        Batch batch = input.poll();
        if (batch == null) {
            return input.ended() ? finish() : Step.needs(0);
        }
        accept(batch);
        return Step.AGAIN;
    }
}
