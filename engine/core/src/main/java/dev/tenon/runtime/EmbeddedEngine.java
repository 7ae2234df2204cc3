package dev.tenon.runtime;

import dev.tenon.plan.Plan;

/** The engine that runs in this process. */
final class EmbeddedEngine implements Engine {
    static final String NAME = "embedded";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Run start(Plan plan, RunOptions options) {
        return new EmbeddedRun(plan, options, EmbeddedRun.Extent.WHOLE, null).start();
    }
}
