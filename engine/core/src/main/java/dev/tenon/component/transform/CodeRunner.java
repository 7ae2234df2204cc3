package dev.tenon.component.transform;

import dev.tenon.component.OperatorContext;
import dev.tenon.data.Batch;
import dev.tenon.data.Combinations;
import dev.tenon.language.Host;
import dev.tenon.language.Instance;
import dev.tenon.language.Program;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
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
        run(input.size(), (instance, first) -> instance.transform(input, first), delivery);
    }

    /** Does any work on the next records. It gets an instance and the number of its first record. */
    public <T> void run(int size, BiFunction<Instance, Long, T> work, OperatorContext.Delivery<T> delivery)
            throws IOException {
        long first = claim(size);
        if (program.isStateless()) {
            context.fork(() -> with(instance -> work.apply(instance, first)), delivery);
        } else {
            delivery.accept(with(instance -> work.apply(instance, first)));
        }
    }

    /** The combinations that meet a condition, worked out at once. */
    public int[] select(Combinations input) {
        long first = claim(input.size());
        return with(instance -> instance.select(input, first));
    }

    /** Ends the code's life cycle, also if it saw no record. */
    public void finish() {
        if (!program.isStateless()) {
            borrow().finish();
        }
    }

    private long claim(int size) {
        records += size;
        return records - size + 1;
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
