package dev.tenon.designer.inspector;

import dev.tenon.data.Question;
import dev.tenon.designer.edit.Answers;
import dev.tenon.designer.model.AnswerPreviews;
import dev.tenon.designer.model.Background;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.PlannedEdit;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** One question about a node's data. Each answer is a button above the rows that it would give. */
final class QuestionCard {
    private static final int COLUMNS_SHOWN = 4;

    private final OpenGraph open;
    private final VBox answers = Widgets.column(Widgets.label("Trying the answers…", "muted", "small"));
    private final VBox card;

    /** @param waiting the number of questions that come after this one */
    QuestionCard(OpenGraph open, String node, Question question, int waiting) {
        this.open = open;
        card = Widgets.styled(
                Widgets.column(Widgets.paragraph(wording(question), "question-text"), answers),
                "card",
                "question",
                SteadyScroll.MESSAGE);
        if (waiting > 0) {
            card.getChildren()
                    .add(Widgets.label(
                            waiting + (waiting == 1 ? " more question follows" : " more questions follow"),
                            "muted",
                            "small"));
        }
        tryAnswers(
                node,
                question,
                outcomes -> answers.getChildren()
                        .setAll(outcomes.stream()
                                .map(outcome -> choice(node, question, outcome))
                                .toList()));
    }

    Node view() {
        return card;
    }

    /** The question without its file and its advice on settings: the form shows the file, and the buttons replace the advice. */
    private static String wording(Question question) {
        String text = question.text()
                .replaceFirst("^(?:/|\\w:\\\\).*?(?:, (?=line \\d+)|: )", "")
                .replaceFirst("(?:[;.] [Ss]et|\\. If quotes|\\. Give both) .*", ".");
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    private void tryAnswers(String node, Question question, Consumer<List<AnswerPreviews.Outcome>> done) {
        Graph graph = open.document.graph();
        Function<Graph, Project> projects = open.document.projects();
        Background.run(
                () -> AnswerPreviews.of(Plan.of(graph, projects.apply(graph)), projects, graph, node, question),
                done,
                message -> answers.getChildren().setAll(Widgets.paragraph(message, "problem", "error")));
    }

    private Node choice(String node, Question question, AnswerPreviews.Outcome outcome) {
        Button button = Widgets.button(outcome.answer().label(), () -> choose(node, outcome.answer()), "answer");
        button.setMaxWidth(Double.MAX_VALUE);
        return Widgets.styled(
                Widgets.column(
                        button,
                        outcome.lines().isEmpty()
                                ? Widgets.paragraph(outcome.note(), "muted", "small")
                                : question.field().isEmpty() ? grid(outcome.lines()) : oneField(outcome.lines())),
                "answer-choice");
    }

    /** The graph may have been edited since the preview was made, so the answer is written into it afresh. */
    private void choose(String node, Question.Answer answer) {
        Function<Graph, Project> projects = open.document.projects();
        PlannedEdit.apply(
                open.document, plan -> Answers.apply(plan, projects, plan.graph(), node, answer), open::report);
    }

    private static Node oneField(List<List<String>> lines) {
        return grid(List.of(lines.stream().map(line -> line.get(0)).toList()), false);
    }

    private static Node grid(List<List<String>> lines) {
        return grid(lines, true);
    }

    /** @param headed whether the first line has the names; if not, the first cell has the type */
    private static Node grid(List<List<String>> lines, boolean headed) {
        GridPane grid = Widgets.styled(new GridPane(), "answer-preview");
        for (int line = 0; line < lines.size(); line++) {
            List<String> cells = lines.get(line);
            for (int column = 0; column < Math.min(COLUMNS_SHOWN, cells.size()); column++) {
                boolean head = headed ? line == 0 : column == 0;
                grid.add(
                        Widgets.label(
                                cells.get(column).replace('\n', ' '), "small", head ? "answer-head" : "answer-cell"),
                        column,
                        line);
            }
        }
        return grid;
    }
}
