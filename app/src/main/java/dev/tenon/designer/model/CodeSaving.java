package dev.tenon.designer.model;

import dev.tenon.designer.edit.CodeDraft;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.ui.Dialogs;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import java.util.function.Function;
import java.util.function.Predicate;

/** Writes the changes to a graph's files of code, and asks before it replaces what another program has written. */
final class CodeSaving {
    private static final String KEEP = "Keep mine in the graph";
    private static final String LOAD = "Use the file's";
    private static final String OVERWRITE = "Overwrite";

    private final OpenGraph open;
    private final Dialogs dialogs;
    private final Runnable then;

    private record Outcome(CodeFile file, boolean written) {}

    /** @param then called only once no change is left */
    CodeSaving(OpenGraph open, Dialogs dialogs, Runnable then) {
        this.open = open;
        this.dialogs = dialogs;
        this.then = then;
    }

    void saveNext() {
        CodeDraft.in(open.document.graph()).stream()
                .findFirst()
                .ifPresentOrElse(draft -> save(draft, file -> file.isBaseOf(draft)), then);
    }

    private void save(CodeDraft draft, Predicate<CodeFile> replaceable) {
        Graph graph = open.document.graph();
        Function<Graph, Project> projects = open.document.projects();
        Background.inOrder(
                () -> {
                    CodeFile found =
                            CodeFile.read(graph.node(draft.node()).orElseThrow(), draft.file(), projects.apply(graph));
                    return replaceable.test(found)
                            ? new Outcome(found.write(draft.text()), true)
                            : new Outcome(found, false);
                },
                outcome -> {
                    open.linked.remember(draft, outcome.file());
                    if (outcome.written()) {
                        open.document.amend(draft::savedIn);
                        saveNext();
                    } else {
                        ask(draft, outcome.file());
                    }
                },
                message -> open.report("Not saved: " + message));
    }

    private void ask(CodeDraft draft, CodeFile found) {
        dialogs.ask(
                        found.path().getFileName() + " has changed on disk since you began to edit it.",
                        "Your version can stay in the node " + Nodes.label(open.document.graph(), draft.node())
                                + ", which then no longer uses the file. Otherwise one of the two is lost.",
                        KEEP,
                        LOAD,
                        OVERWRITE)
                .ifPresent(answer -> {
                    if (answer.equals(OVERWRITE)) {
                        save(draft, found::equals);
                    } else {
                        open.document.edit(answer.equals(KEEP) ? draft::keptIn : draft::droppedFrom);
                        saveNext();
                    }
                });
    }
}
