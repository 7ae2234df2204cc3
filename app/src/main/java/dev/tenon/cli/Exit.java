package dev.tenon.cli;

import dev.tenon.runtime.RunResult;

/** The exit statuses. */
final class Exit {
    static final int DONE = 0;
    /** The run failed or was cancelled. */
    static final int FAILED = 1;
    /** The graph or the call is invalid. */
    static final int INVALID = 2;

    private Exit() {}

    static int of(RunResult.Status status) {
        return switch (status) {
            case OK -> DONE;
            case FAILED, CANCELLED -> FAILED;
            case INVALID -> INVALID;
        };
    }
}
