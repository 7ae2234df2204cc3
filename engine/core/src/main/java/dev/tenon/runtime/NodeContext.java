package dev.tenon.runtime;

import dev.tenon.component.Level;
import dev.tenon.component.LossCounter;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.Transaction;
import dev.tenon.component.Transfer;
import dev.tenon.data.FileVersion;
import dev.tenon.data.StagedFile;
import dev.tenon.data.TenonException;
import dev.tenon.data.spill.Reservation;
import dev.tenon.data.spill.Spool;
import dev.tenon.plan.PlannedNode;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The part of an operator's context that is the same on every engine. */
public abstract class NodeContext implements OperatorContext {
    protected final PlannedNode node;
    protected final RunServices services;
    private final LossCounter losses = new LossCounter();
    private final Queue<Runnable> releases = new ConcurrentLinkedQueue<>();

    protected NodeContext(PlannedNode node, RunServices services) {
        this.node = node;
        this.services = services;
    }

    /** Gives back the spools and reservations that the operator took. */
    public final void releaseMemory() {
        for (Runnable release = releases.poll(); release != null; release = releases.poll()) {
            release.run();
        }
    }

    @Override
    public int parallelism() {
        int threads = services.options().threads();
        return node.parallelism() == 0 ? threads : Math.min(threads, node.parallelism());
    }

    @Override
    public final Executor background() {
        return services.background();
    }

    @Override
    public final Spool newSpool() {
        Spool spool = new Spool(services.budget().reserve(), services.options().tempFolder());
        releases.add(spool::close);
        return spool;
    }

    @Override
    public final Reservation newReservation() {
        Reservation reservation = services.budget().reserve();
        releases.add(reservation::release);
        return reservation;
    }

    @Override
    public final long memoryBudget() {
        return services.budget().limit();
    }

    @Override
    public final int batchRows() {
        return services.options().batchRows();
    }

    @Override
    public final StagedFile stage(Path target, @Nullable FileVersion continued) {
        if (isPreview()) {
            throw new TenonException("a preview writes no file");
        }
        return services.effects().files().stage(target, continued);
    }

    @Override
    public final Path tempFolder() {
        return services.options().tempFolder();
    }

    @Override
    public void enlist(Transaction transaction) {
        services.effects().add(transaction);
    }

    @Override
    public final <T> T shared(Class<T> type, String name, Supplier<T> maker) {
        return services.shared(type, name, maker);
    }

    @Override
    public final LossCounter losses() {
        return losses;
    }

    @Override
    public final void log(Level level, String message) {
        services.log(level, node.id(), message);
    }

    @Override
    public final void transferred(Transfer transfer) {
        services.transferred(node.id(), transfer);
    }

    @Override
    public boolean isCancelled() {
        return services.failure() != null;
    }

    @Override
    public final boolean isStopping() {
        return services.isStopping();
    }

    @Override
    public final boolean isPreview() {
        return services.isPreview();
    }

    @Override
    public final boolean explains() {
        return services.options().explains();
    }
}
