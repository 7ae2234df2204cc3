package dev.tenon.designer.model;

import dev.tenon.data.FileVersion;
import dev.tenon.plan.NamedFiles;
import dev.tenon.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The files that a run has read, as they were when it ended. If one changes, the run's rows are no longer the job's. */
final class RunInputs {
    private final Plan plan;
    private Map<String, List<FileVersion>> versions = Map.of();

    RunInputs(Plan plan) {
        this.plan = plan;
        Background.inOrder(() -> NamedFiles.inputVersions(plan), found -> versions = found, unreadable -> {});
    }

    /** Looks in the background, and tells of each node whose files have changed since the last look. */
    void look(Consumer<String> changed) {
        Background.inOrder(
                () -> NamedFiles.inputVersions(plan),
                now -> {
                    Map<String, List<FileVersion>> before = versions;
                    versions = now;
                    before.forEach((node, files) -> {
                        if (!files.equals(now.get(node))) {
                            changed.accept(node);
                        }
                    });
                },
                unreadable -> {});
    }
}
