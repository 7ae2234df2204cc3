package dev.tenon.designer.model;

import dev.tenon.component.Binding;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.designer.edit.Answers;
import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import dev.tenon.graph.Project;
import dev.tenon.plan.Plan;
import dev.tenon.runtime.Preview;
import dev.tenon.runtime.RunOptions;
import dev.tenon.runtime.Sample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Tries each answer to a question, and picks the rows that tell the answers apart. It blocks. */
public final class AnswerPreviews {
    private static final int ROWS_READ = 500;
    private static final int ROWS_SHOWN = 3;
    private static final int PATIENCE_SECONDS = 10;

    /**
     * What one answer leads to.
     *
     * @param lines the names, or the one field's type, and then some rows; empty if there are none
     * @param note why there are no rows
     */
    public record Outcome(Question.Answer answer, List<List<String>> lines, String note) {}

    private AnswerPreviews() {}

    public static List<Outcome> of(
            Plan plan, Function<Graph, Project> projects, Graph graph, String node, Question question)
            throws InterruptedException {
        List<Outcome> outcomes = new ArrayList<>();
        for (Question.Answer answer : question.answers()) {
            Graph answered = Answers.apply(plan, projects, graph, node, answer);
            outcomes.add(
                    tried(answer, Plan.of(answered, projects.apply(answered)), new PortRef(node, 0), question.field()));
        }
        // An answer after which the same setting is asked for again, such as a charset that does not fit, is none.
        if (outcomes.stream().anyMatch(outcome -> !outcome.lines.isEmpty())) {
            outcomes.removeIf(outcome -> outcome.answer.settings().keySet().stream()
                    .anyMatch(name -> outcome.note.contains("; set " + name)));
        }
        int most = outcomes.stream()
                .mapToInt(outcome -> outcome.lines.size())
                .max()
                .orElse(0);
        int[] shown = IntStream.concat(
                        IntStream.of(0),
                        IntStream.range(1, most)
                                .boxed()
                                .sorted(Comparator.comparingLong(line -> -readings(outcomes, line)))
                                .limit(ROWS_SHOWN)
                                .mapToInt(Integer::intValue)
                                .sorted())
                .toArray();
        return outcomes.stream()
                .map(outcome -> new Outcome(
                        outcome.answer,
                        IntStream.of(shown)
                                .filter(line -> line < outcome.lines.size())
                                .mapToObj(outcome.lines::get)
                                .toList(),
                        outcome.note))
                .toList();
    }

    /** In how many different ways the answers read a line. */
    private static long readings(List<Outcome> outcomes, int line) {
        return outcomes.stream()
                .filter(outcome -> !outcome.lines.isEmpty())
                .map(outcome -> line < outcome.lines.size() ? outcome.lines.get(line) : List.of())
                .distinct()
                .count();
    }

    private static Outcome tried(Question.Answer answer, Plan plan, PortRef output, String field)
            throws InterruptedException {
        if (Preview.reach(plan, output) != Binding.Reach.LOCAL) {
            return new Outcome(answer, List.of(), "");
        }
        Preview preview = Preview.sampled(plan, output, ROWS_READ, new RunOptions().threads(1));
        try {
            Preview.Result result = preview.result().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            Sample sample = result.sample().filter(rows -> result.run().isOk()).orElse(null);
            return sample == null
                    ? new Outcome(answer, List.of(), withoutPlace(result.run().message()))
                    : new Outcome(answer, lines(sample, field), "");
        } catch (ExecutionException | TimeoutException noRows) {
            return new Outcome(answer, List.of(), "The preview takes too long.");
        } finally {
            preview.run().cancel();
        }
    }

    /** The message without its node, its file and its advice, all of which the question card already shows. */
    private static String withoutPlace(String message) {
        return message.lines().findFirst().orElse("").replaceFirst("^.*?, (?=(?:line|row) \\d+)", "");
    }

    private static List<List<String>> lines(Sample sample, String field) {
        Schema schema = sample.schema();
        int only = field.isEmpty() ? -1 : schema.indexOf(field);
        int[] fields =
                only >= 0 ? new int[] {only} : IntStream.range(0, schema.size()).toArray();
        List<List<String>> lines = new ArrayList<>();
        lines.add(only >= 0 ? List.of(schema.field(only).typeName()) : schema.names());
        for (int row = 0; row < sample.rows().size(); row++) {
            List<String> texts = new ArrayList<>();
            for (int each : fields) {
                texts.add(
                        Values.text(Values.get(schema.field(each), sample.rows().column(each), row)));
            }
            lines.add(texts);
        }
        return lines;
    }
}
