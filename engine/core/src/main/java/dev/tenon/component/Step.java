package dev.tenon.component;

import java.util.concurrent.CompletableFuture;

/**
 * What an operator's step returns, to say when it wants the next one. Whatever it says, except {@link #DONE}, it also
 * gets a step after each delivery of a {@link OperatorContext#fork}.
 */
public sealed interface Step {
    /** Step again as soon as possible. */
    Step AGAIN = Plain.AGAIN;

    /** Step again once every fork has been delivered. */
    Step AFTER_FORKS = Plain.AFTER_FORKS;

    /** Step again once any input has a new batch, or ends. */
    Step ANY_INPUT = Plain.ANY_INPUT;

    /** No more steps. Outstanding forks are still delivered, and then the outputs end. */
    Step DONE = Plain.DONE;

    /** Step again once this input has a batch or has ended. */
    static Step needs(int input) {
        return new Needs(input);
    }

    /** Step again once this future has completed, normally or with a failure. */
    static Step awaits(CompletableFuture<?> event) {
        return new Awaits(event);
    }

    /** The steps that carry nothing. */
    enum Plain implements Step {
        AGAIN,
        AFTER_FORKS,
        ANY_INPUT,
        DONE
    }

    /** See {@link #needs}. */
    record Needs(int input) implements Step {}

    /** See {@link #awaits}. */
    record Awaits(CompletableFuture<?> event) implements Step {}
}
