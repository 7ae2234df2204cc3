package dev.tenon.component;

import java.util.concurrent.CompletableFuture;

/** When an operator wants its next step. A delivered {@link OperatorContext#fork} always earns one sooner. */
public sealed interface Step {
    /** There is more to do now. */
    Step AGAIN = Plain.AGAIN;

    /** Once every fork has been delivered. */
    Step AFTER_FORKS = Plain.AFTER_FORKS;

    /** Once any input that has not been seen to end has a batch or ends. */
    Step ANY_INPUT = Plain.ANY_INPUT;

    /** Never. Outstanding forks are still delivered, and then the outputs end. */
    Step DONE = Plain.DONE;

    /** Once this input has a batch or has ended. */
    static Step needs(int input) {
        return new Needs(input);
    }

    /** Once this has completed, well or not. */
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
