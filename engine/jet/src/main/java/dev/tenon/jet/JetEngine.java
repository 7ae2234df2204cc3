package dev.tenon.jet;

import dev.tenon.plan.Plan;
import dev.tenon.runtime.Engine;
import dev.tenon.runtime.Run;
import dev.tenon.runtime.RunOptions;

/** The engine that runs on a Hazelcast Jet cluster, or on a member of its own if the options name none. */
public final class JetEngine implements Engine {
    @Override
    public String name() {
        return "jet";
    }

    @Override
    public Run start(Plan plan, RunOptions options) {
        return new ClusterRun(plan, options).start();
    }
}
