package dev.tenon.component;

import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.language.Host;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Runs a program on batches in order: on all cores if it is stateless, else on one instance. */
public final class CodeRunner {
    private final Program program;
    private final OperatorContext context;
    private final Host host;
    private final Queue<Instance> idle = new ConcurrentLinkedQueue<>();
    private long records;

    public CodeRunner(Program program, OperatorContext context) {
        this.program = program;
        this.context = context;
        this.host = Transforms.host(context);
    }

    /** Transforms the combinations; the delivery gets a batch per output port. */
    public void transform(Combinations input, OperatorContext.Delivery<Batch[]> delivery) throws IOException {
        long first = claim(input);
        if (program.isStateless()) {
            context.fork(() -> with(instance -> instance.transform(input, first)), delivery);
        } else {
            delivery.accept(with(instance -> instance.transform(input, first)));
        }
    }

    /** The combinations that meet a condition, worked out at once. */
    public int[] select(Combinations input) {
        long first = claim(input);
        return with(instance -> instance.select(input, first));
    }

    /** Ends the code's life cycle, also if it saw no record. */
    public void finish() {
        if (!program.isStateless()) {
            borrow().finish();
        }
    }

    private long claim(Combinations input) {
        records += input.size();
        return records - input.size() + 1;
    }

    private <T> T with(Function<Instance, T> call) {
        Instance instance = borrow();
        T result = call.apply(instance);
        idle.add(instance);
        return result;
    }

    private Instance borrow() {
        Instance instance = idle.poll();
        if (instance == null) {
            instance = program.instantiate(host);
            instance.start();
        }
        return instance;
    }
}
