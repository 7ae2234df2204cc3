package dev.tenon.runtime;

import dev.tenon.component.Level;
import dev.tenon.component.Transfer;
import dev.tenon.component.spi.RunState;
import dev.tenon.data.spill.MemoryBudget;
import dev.tenon.data.spill.Spool;
import dev.tenon.plan.Secrets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the operators of one run share within one process. Thread-safe. */
public final class RunServices implements AutoCloseable {
    private final RunOptions options;
    private final Secrets secrets;
    private final boolean preview;
    private final MemoryBudget budget;
    private final RunWarnings warnings;
    private final Effects effects = new Effects();
    private final Map<String, Object> shared = new LinkedHashMap<>();
    private final ExecutorService background = Executors.newCachedThreadPool(work -> daemon("tenon-background", work));
    private final AtomicReference<RunFailure> failure = new AtomicReference<>();
    private final Queue<Runnable> writesToLog = new ConcurrentLinkedQueue<>();
    private volatile boolean stopping;

    public RunServices(RunOptions options, Secrets secrets, boolean preview) {
        this.options = options;
        this.secrets = secrets;
        this.warnings = new RunWarnings(options.log());
        this.preview = preview;
        this.stopping = preview;
        this.budget = new MemoryBudget(options.memory());
    }

    public static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    public RunOptions options() {
        return options;
    }

    public Effects effects() {
        return effects;
    }

    /** Commits the phase that has just ended, and logs what it wrote. */
    public void commit() {
        effects.commit();
        for (Runnable line = writesToLog.poll(); line != null; line = writesToLog.poll()) {
            line.run();
        }
    }

    /** Saves what readers remember for the next run. Call it only when every phase has committed. */
    public synchronized void saveState() {
        for (Object object : shared.values()) {
            if (object instanceof RunState state && !preview) {
                state.save();
            }
        }
    }

    /** Ends the run. The first failure is the one that counts. */
    public void fail(RunFailure cause) {
        failure.compareAndSet(null, cause);
    }

    public @Nullable RunFailure failure() {
        return failure.get();
    }

    public void stop() {
        stopping = true;
    }

    public void log(Level level, String node, String message) {
        warnings.log(level, node, secrets.mask(message));
    }

    void transferred(String node, Transfer transfer) {
        Transfer masked =
                new Transfer(transfer.written(), transfer.kind(), secrets.mask(transfer.name()), transfer.rows());
        if (transfer.written()) {
            writesToLog.add(() -> options.log().transferred(node, masked));
        } else {
            options.log().transferred(node, masked);
        }
    }

    RunWarnings warnings() {
        return warnings;
    }

    /** A store for rows that are cheap to spill, and so get only a share of the budget. */
    public Spool newSpool() {
        return new Spool(budget.reserveShare(4), options.tempFolder());
    }

    boolean isStopping() {
        return stopping;
    }

    boolean isPreview() {
        return preview;
    }

    MemoryBudget budget() {
        return budget;
    }

    Executor background() {
        return background;
    }

    /** See {@link OperatorContext#shared}. */
    public synchronized <T> T shared(Class<T> type, String name, Supplier<T> maker) {
        String key = type.getName() + " " + name;
        Object known = shared.get(key);
        if (known == null) {
            known = maker.get();
            shared.put(key, known);
        }
        return type.cast(known);
    }

    /** Rolls back what is not committed, and closes the shared objects. */
    @Override
    public synchronized void close() {
        effects.rollBack();
        for (Object object : shared.values()) {
            try {
                if (object instanceof AutoCloseable closeable) {
                    closeable.close();
                }
            } catch (Exception e) {
                fail(RunFailure.of("", e));
            }
        }
        shared.clear();
        background.shutdown();
    }
}
