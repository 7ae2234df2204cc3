package dev.tenon.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.jet.core.Inbox;
import com.hazelcast.jet.core.Outbox;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.Watermark;
import dev.tenon.data.Batch;
import dev.tenon.plan.Link;
import dev.tenon.runtime.NodeDriver;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Drives one instance of a Tenon operator from Jet. All its edges have one priority: if Jet drained one input first, a stream that is copied and then joined to itself would deadlock. */
final class OperatorProcessor implements Processor {
    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final NodeDriver driver;
    private final List<Link> inputs;
    private final List<Link> outputs;
    private final List<Router> routers;
    private final Queue<Packet> unsent = new ArrayDeque<>();
    private @Nullable Outbox outbox;
    private int unsentOrdinal;

    /** The links and routers stand at their Jet ordinals. */
    OperatorProcessor(NodeDriver driver, List<Link> inputs, List<Link> outputs, List<Router> routers) {
        this.driver = driver;
        this.inputs = inputs;
        this.outputs = outputs;
        this.routers = routers;
    }

    @Override
    public boolean isCooperative() {
        return false;
    }

    @Override
    public void init(Outbox given, Context context) {
        outbox = given;
    }

    @Override
    public void process(int ordinal, Inbox inbox) {
        int port = inputs.get(ordinal).to().port();
        do {
            while (!inbox.isEmpty() && driver.wants(port)) {
                driver.offer(port, ((Packet) inbox.poll()).batch());
            }
            pump();
        } while (!inbox.isEmpty() && driver.wants(port));
    }

    @Override
    public boolean tryProcess() {
        pump();
        return true;
    }

    @Override
    public boolean tryProcessWatermark(Watermark watermark) {
        return true;
    }

    @Override
    public boolean completeEdge(int ordinal) {
        driver.end(inputs.get(ordinal).to().port());
        return true;
    }

    @Override
    public boolean complete() {
        pump();
        return driver.isDone() && send();
    }

    @Override
    public void close() {
        driver.close();
    }

    private void pump() {
        long start = System.nanoTime();
        while (send() && driver.advance() && System.nanoTime() - start < TURN_NANOS) {
            // The condition does the work: send what is ready, then let the operator take a step.
        }
    }

    /** Hands Jet all batches that are ready, taking the outputs in turn until none has any. False if Jet's outbox is full. */
    private boolean send() {
        for (int idle = 0; idle < outputs.size(); ) {
            for (; !unsent.isEmpty(); unsent.remove()) {
                if (!requireNonNull(outbox).offer(unsentOrdinal, unsent.element())) {
                    return false;
                }
            }
            unsentOrdinal = (unsentOrdinal + 1) % outputs.size();
            Batch batch = driver.poll(outputs.get(unsentOrdinal).from().port());
            idle = batch == null ? idle + 1 : 0;
            if (batch != null) {
                unsent.addAll(routers.get(unsentOrdinal).route(batch));
            }
        }
        return true;
    }
}
