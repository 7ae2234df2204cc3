package dev.tenon.component;

import dev.tenon.data.Batch;
import java.util.function.ObjIntConsumer;

/** Reads each input to its end, in port order. */
public final class InputsInTurn implements Operator {
    private final OperatorContext context;
    private final int count;
    private final ObjIntConsumer<Batch> receiver;
    private int port;

    /** @param receiver takes a batch and its port */
    public InputsInTurn(OperatorContext context, int count, ObjIntConsumer<Batch> receiver) {
        this.context = context;
        this.count = count;
        this.receiver = receiver;
    }

    @Override
    public Step step() {
        for (; port < count; port++) {
            Batch batch = context.input(port).poll();
            if (batch != null) {
                receiver.accept(batch, port);
                return Step.AGAIN;
            }
            if (!context.input(port).ended()) {
                return Step.needs(port);
            }
        }
        return Step.DONE;
    }
}
