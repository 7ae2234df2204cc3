package dev.tenon.component;

import dev.tenon.data.Batch;
import java.util.function.ObjIntConsumer;

/** Reads whichever inputs have a batch, until all have ended. */
public final class InputsAsTheyCome implements Operator {
    private final OperatorContext context;
    private final int count;
    private final ObjIntConsumer<Batch> receiver;

    /** @param receiver takes a batch and its port */
    public InputsAsTheyCome(OperatorContext context, int count, ObjIntConsumer<Batch> receiver) {
        this.context = context;
        this.count = count;
        this.receiver = receiver;
    }

    @Override
    public Step step() {
        boolean ended = true;
        for (int port = 0; port < count; port++) {
            Batch batch = context.input(port).poll();
            if (batch != null) {
                receiver.accept(batch, port);
            }
            ended &= context.input(port).ended();
        }
        return ended ? Step.DONE : Step.ANY_INPUT;
    }
}
