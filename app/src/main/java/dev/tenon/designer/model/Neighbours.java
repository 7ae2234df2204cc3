package dev.tenon.designer.model;

import dev.tenon.designer.edit.CodeDraft;
import dev.tenon.designer.edit.Subgraphs;
import dev.tenon.graph.Graph;
import dev.tenon.plan.Subgraph;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link Surroundings} of each open graph in step with the other open graphs and with the chosen parameter files. */
final class Neighbours {
    private final Preferences preferences;
    private final Set<OpenGraph> graphs;
    private boolean updating;
    private boolean again;

    /** @param graphs a live view */
    Neighbours(Preferences preferences, Set<OpenGraph> graphs) {
        this.preferences = preferences;
        this.graphs = graphs;
    }

    void watch(OpenGraph open) {
        open.document.changed.listen(this::update);
        open.checker.checked.listen(this::update);
        for (Signal signal : List.of(open.checker.checked, open.runner.changed, open.runner.outdated)) {
            signal.listen(() -> graphs.stream()
                    .filter(inner -> inner.callerRun.passesThrough(open))
                    .toList()
                    .forEach(inner -> inner.previewer.update()));
        }
    }

    @Nullable
    Path parameterFile(Path project) {
        String chosen = preferences.text(key(project), "");
        return chosen.isEmpty() ? null : project.resolve(chosen);
    }

    void chooseParameterFile(Path project, @Nullable Path file) {
        preferences.put(key(project), file == null ? "" : project.relativize(file));
        update();
    }

    /** A change of one graph's surroundings calls this again, so it goes on until all have settled. */
    void update() {
        again = true;
        if (updating) {
            return;
        }
        updating = true;
        try {
            while (again) {
                again = false;
                List.copyOf(graphs).forEach(open -> open.document.surround(surroundingsOf(open)));
            }
        } finally {
            updating = false;
        }
    }

    private static String key(Path project) {
        return "parameterFile " + project;
    }

    private Surroundings surroundingsOf(OpenGraph open) {
        OpenGraph caller = open.callerRun.caller().orElse(null);
        String node = open.callerRun.node();
        if (caller == null || !graphs.contains(caller) || !stillCalls(caller, node, open)) {
            if (caller != null) {
                open.callerRun.set(null, "");
            }
            return new Surroundings(parameterFile(open.document.folder()), unsavedFor(open), null);
        }
        Document outer = caller.document;
        String signature = outer.signatures().get(node) + " "
                + outer.graph().edgesOutOf(node).size() + " "
                + outer.passwords().hashCode() + caller.linked.fingerprintWithout(node);
        return new Surroundings(
                outer.parameterFile().orElse(null),
                unsavedFor(open),
                new Surroundings.Call(
                        CodeDraft.runnable(outer.graph()),
                        node,
                        signature,
                        outer.folder(),
                        outer.passwords(),
                        outer.surroundings()));
    }

    private static boolean stillCalls(OpenGraph caller, String node, OpenGraph inner) {
        return caller.document.graph().node(node).isPresent()
                && caller.checker
                        .plan()
                        .map(plan -> plan.subgraphs().get(node))
                        .map(Subgraph::file)
                        .equals(inner.document.file());
    }

    /** A subgraph in which only the layout has changed stays as it was taken, so that moving a node checks nothing again. */
    private Map<Path, Graph> unsavedFor(OpenGraph open) {
        Map<Path, Graph> before = open.document.surroundings().unsaved();
        Map<Path, Graph> unsaved = new HashMap<>();
        List<Subgraph> used = open.checker.plan().stream()
                .flatMap(plan -> plan.subgraphs().values().stream())
                .flatMap(Subgraph::withNested)
                .toList();
        for (OpenGraph other : graphs) {
            Path file = other.document.file().orElse(null);
            if (file != null
                    && !other.equals(open)
                    && (before.containsKey(file)
                            || used.stream()
                                    .anyMatch(subgraph -> subgraph.file().equals(file)))
                    && other.document.isModified()) {
                Graph edited = CodeDraft.runnable(other.document.graph());
                Graph taken = before.get(file);
                unsaved.put(
                        file,
                        taken != null && Subgraphs.fingerprint(taken) == Subgraphs.fingerprint(edited)
                                ? taken
                                : edited);
            }
        }
        return unsaved;
    }
}
