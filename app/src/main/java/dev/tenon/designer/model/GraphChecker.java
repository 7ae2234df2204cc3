package dev.tenon.designer.model;

import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.CodeDraft;
import dev.tenon.designer.edit.Notes;
import dev.tenon.designer.edit.PlainPasswords;
import dev.tenon.designer.edit.SavedFields;
import dev.tenon.designer.edit.Subgraphs;
import dev.tenon.designer.edit.Wording;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Element;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.GraphReader;
import dev.tenon.graph.GraphWriter;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.CodeUnit;
import dev.tenon.plan.NamedFiles;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.plan.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Keeps a plan of the document, and its problems. Both are made in the background after each edit that can change rows. */
public final class GraphChecker {
    /** There is a new plan. */
    public final Signal checked = new Signal();

    /** Everything that a plan depends on, apart from the files that it reads. */
    private record PlanInputs(
            Map<String, Long> nodes,
            Set<String> edges,
            List<Element> globals,
            Path folder,
            Map<String, String> passwords,
            Map<Path, Graph> unsavedSubgraphs) {}

    private record CheckOutcome(Plan plan, List<Problem> problems, LinkedFiles.Content linked) {}

    private static final int TYPING_MILLIS = 120;

    private final Document document;
    private final PauseTransition pause = Widgets.delayed(TYPING_MILLIS, this::check);
    private final FoundFields foundFields = new FoundFields();
    private @Nullable Plan plan;
    private @Nullable PlanInputs planned;
    private List<Problem> problems = List.of();
    private LinkedFiles.Content linked = LinkedFiles.Content.NONE;
    private boolean busy;
    private boolean again;

    GraphChecker(Document document) {
        this.document = document;
        document.changed.listen(() -> {
            foundFields.cancelOutdated(document.signatures());
            if (!isCurrent()) {
                checkSoon();
            }
        });
        check();
    }

    /** The latest plan, which may be of a slightly earlier graph. */
    public Optional<Plan> plan() {
        return Optional.ofNullable(plan);
    }

    public boolean isCurrent() {
        return meaning().equals(planned);
    }

    public List<Problem> problems() {
        return problems;
    }

    public List<Problem> problems(String node) {
        return problems.stream().filter(problem -> problem.node().equals(node)).toList();
    }

    /** Whether the problem is only that a port is still to be connected, as is usual while a graph is drawn. */
    public static boolean isLooseEnd(Problem problem) {
        return problem.attribute().isEmpty() && problem.message().endsWith(" connected");
    }

    /** Whether the problem is only that a port is still to be connected, or a setting to be filled in. */
    public static boolean isUnfinished(Problem problem) {
        return isLooseEnd(problem) || Wording.isPrompt(problem);
    }

    public Optional<Schema> input(String node, int port) {
        return plan().flatMap(known -> known.input(new PortRef(node, port)));
    }

    public Optional<Schema> output(PortRef port) {
        return plan().flatMap(known -> known.output(port));
    }

    public Optional<CodeUnit> code(String node, String attribute) {
        return plan().flatMap(known -> known.node(node))
                .map(planned -> planned.code().get(attribute));
    }

    /** The fields that nodes were seen to find in their data, for {@link Plan#assuming}. */
    Map<String, Schema> foundFields() {
        return foundFields.known(document.signatures());
    }

    /** Takes the fields that a preview gave a node which the check could not run by itself. */
    void previewed(String node, long signature, Schema fields) {
        if (plan().flatMap(known -> known.node(node))
                .filter(found -> found.findsFields()
                        && found.awaitsFields()
                        && !found.outputs().isEmpty())
                .isPresent()) {
            foundFields.remember(node, signature, Optional.of(fields));
            check();
        }
    }

    /** Makes the next check run these nodes again for their fields. */
    void forgetFoundFields(Predicate<String> nodes) {
        foundFields.forget(nodes);
    }

    LinkedFiles.Content linkedContent() {
        return linked;
    }

    /** As {@link #check}, but also after a check that is under way, which may have read the files too early. */
    void checkAgain() {
        again = busy;
        check();
    }

    /** Checks again although nothing was edited, since files may have changed. */
    public void check() {
        if (busy) {
            return;
        }
        busy = true;
        PlanInputs meaning = meaning();
        Graph graph = document.graph();
        Function<Graph, Project> projects = document.projects();
        Path parameterFile = document.parameterFile().orElse(null);
        Background.run(
                () -> {
                    // Writing and rereading the graph gives each element the line number that it has in the XML tab.
                    Graph numbered = GraphReader.read(GraphWriter.write(graph));
                    Plan made = foundFields.complete(Plan.of(numbered, projects.apply(numbered)), meaning.nodes());
                    return new CheckOutcome(
                            made,
                            Stream.of(
                                            Subgraphs.onOwnNodes(made, withoutDraftWarnings(made)),
                                            new PlainPasswords(numbered).problems(),
                                            savedDoubts(made),
                                            Subgraphs.onOwnNodes(made, replacedInputs(made)))
                                    .flatMap(List::stream)
                                    .toList(),
                            LinkedFiles.read(made, parameterFile));
                },
                made -> {
                    linked = made.linked();
                    finish(meaning, made.plan(), made.problems());
                },
                message -> finish(meaning, null, List.of(new Problem(Problem.Kind.ERROR, 0, "", "", 0, message))));
    }

    /** A file of code is not ignored while its unsaved changes stand in for it. */
    private static List<Problem> withoutDraftWarnings(Plan plan) {
        List<CodeDraft> drafts = CodeDraft.in(plan.graph());
        return plan.problems().stream()
                .filter(problem -> drafts.stream()
                        .noneMatch(draft -> draft.node().equals(problem.node())
                                && draft.file().name().equals(problem.attribute())))
                .toList();
    }

    /** Warns of each saved field whose type inference was unsure of, because a saved type also applies to later data. */
    private static List<Problem> savedDoubts(Plan plan) {
        List<Problem> found = new ArrayList<>();
        for (PlannedNode node : plan.nodes()) {
            PortRef output = new PortRef(node.id(), 0);
            if (node.inputs().isEmpty() && SavedFields.of(plan.graph(), output).isPresent()) {
                for (Field field : plan.output(output).map(Schema::fields).orElse(List.of())) {
                    Doubt.of(field)
                            .ifPresent(doubt -> found.add(new Problem(
                                    Problem.Kind.WARNING,
                                    node.node().line(),
                                    node.id(),
                                    "",
                                    0,
                                    doubt.question(field))));
                }
            }
        }
        return found;
    }

    private static List<Problem> replacedInputs(Plan plan) {
        return NamedFiles.replacedInputs(plan).stream()
                .map(input -> new Problem(
                        Problem.Kind.WARNING,
                        input.writer().line(),
                        input.writer().id(),
                        "",
                        0,
                        "A run would replace " + input.file().getFileName() + ", which "
                                + input.reader().label() + " reads."))
                .toList();
    }

    /** While the user types, the check waits for a pause. Any other edit is checked as soon as its listeners have run. */
    private void checkSoon() {
        pause.stop();
        pause.setDuration(Duration.millis(document.isTyping() ? TYPING_MILLIS : 1));
        pause.play();
    }

    private void finish(PlanInputs meaning, @Nullable Plan made, List<Problem> found) {
        busy = false;
        planned = meaning;
        plan = made;
        problems = found;
        if (again || !isCurrent()) {
            again = false;
            checkSoon();
        }
        checked.fire();
    }

    private PlanInputs meaning() {
        Graph graph = document.graph();
        return new PlanInputs(
                document.signatures(),
                graph.edges().stream().map(GraphEdge::id).collect(Collectors.toSet()),
                graph.globals().stream().filter(global -> !Notes.isNote(global)).toList(),
                document.folder(),
                document.passwords(),
                document.surroundings().unsaved());
    }
}
