package dev.tenon.designer.inspector;

import dev.tenon.component.Binding;
import dev.tenon.component.Inspection;
import dev.tenon.data.Question;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.PlannedNode;
import dev.tenon.plan.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** The parts of a form that ask about ambiguous data, and that list what the node detected in it, such as the separator. */
final class DataQuestions {
    private record Asked(List<Question> questions, long signature) {}

    private final OpenGraph open;
    private final String node;
    private final RebuiltEditor<Asked> card;
    private final Label taken = Widgets.paragraph("", "muted", "small", "taken", SteadyScroll.MESSAGE);
    private Inspection inspection = Inspection.NOTHING;
    private @Nullable Binding inspected;

    /** Called once an inspection has ended. */
    private final Runnable changed;

    DataQuestions(OpenGraph open, String node, Runnable changed) {
        this.open = open;
        this.node = node;
        this.changed = changed;
        this.card = new RebuiltEditor<>(
                () -> new Asked(questions(), open.document.signatures().getOrDefault(node, 0L)),
                asked -> asked.questions.isEmpty()
                        ? List.of()
                        : List.of(new QuestionCard(open, node, asked.questions.get(0), asked.questions.size() - 1)
                                .view()));
    }

    /** The first open question. */
    Editor questionEditor() {
        return Editor.of(card.view(), () -> {
            inspect();
            if (open.checker.isCurrent()) {
                card.refresh();
            }
        });
    }

    Editor takenEditor() {
        return Editor.of(
                taken,
                () -> Widgets.say(
                        taken,
                        inspection.taken().isEmpty() ? "" : "Read with: " + String.join(" · ", inspection.taken())));
    }

    /** Whether the card already asks what this problem says. */
    boolean covers(Problem problem) {
        return questions().stream()
                .anyMatch(question -> problem.message().endsWith(question.text())
                        || (!question.field().isEmpty()
                                && problem.message()
                                        .startsWith("field " + Values.quoted(question.field()) + " is read as text")));
    }

    /** A question about a field's type can be answered only once there is an edge to save the type on. */
    private List<Question> questions() {
        boolean connected =
                open.document.graph().edgeOutOf(new PortRef(node, 0)).isPresent();
        return Stream.of(
                        planned().stream().flatMap(known -> known.questions().stream()),
                        open.results.question(node).stream(),
                        inspection.questions().stream())
                .flatMap(Function.identity())
                .map(question -> connected || question.field().isEmpty() ? question : question.withoutRetyping())
                .filter(question -> !question.answers().isEmpty())
                .distinct()
                .toList();
    }

    private Optional<PlannedNode> planned() {
        return open.checker.plan().flatMap(plan -> plan.node(node));
    }

    private void inspect() {
        Binding binding = planned().map(PlannedNode::binding).orElse(null);
        if (binding == null) {
            inspection = Inspection.NOTHING;
        } else if (!binding.equals(inspected)) {
            Background.run(
                    () -> inspectionOf(binding),
                    found -> show(binding, found),
                    unreadable -> show(binding, Inspection.NOTHING));
        }
        inspected = binding;
    }

    private static Inspection inspectionOf(Binding binding) {
        try {
            return binding.inspect();
        } catch (TenonException e) {
            return new Inspection(List.of(), Question.behind(e).stream().toList());
        }
    }

    private void show(Binding binding, Inspection found) {
        if (binding.equals(inspected) && !found.equals(inspection)) {
            inspection = found;
            changed.run();
        }
    }
}
