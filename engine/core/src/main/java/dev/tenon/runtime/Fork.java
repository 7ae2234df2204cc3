package dev.tenon.runtime;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.OperatorContext;
import org.jspecify.annotations.Nullable;

/** Work that an operator handed to any core, and what came of it. */
final class Fork<T> {
    private final OperatorContext.Work<T> work;
    private final OperatorContext.Delivery<T> delivery;
    private volatile @Nullable Outcome outcome;

    @FunctionalInterface
    private interface Outcome {
        void deliver() throws Throwable;
    }

    Fork(OperatorContext.Work<T> work, OperatorContext.Delivery<T> delivery) {
        this.work = work;
        this.delivery = delivery;
    }

    void run() {
        try {
            T result = work.run();
            outcome = () -> delivery.accept(result);
        } catch (Throwable failure) {
            outcome = () -> {
                throw failure;
            };
        }
    }

    boolean isDone() {
        return outcome != null;
    }

    /** Hands over the result, or throws what the work threw. */
    void deliver() throws Throwable {
        requireNonNull(outcome).deliver();
    }
}
