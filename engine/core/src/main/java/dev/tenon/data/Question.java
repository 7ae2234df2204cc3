package dev.tenon.data;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that the data leaves open and that only the user can settle. The designer shows each answer as a button.
 *
 * @param text says what is open, and names the setting that decides
 * @param field the field that it is about, or empty if it is about a whole file
 */
public record Question(String text, String field, List<Answer> answers) implements Serializable {
    /**
     * One way to settle a question.
     *
     * @param settings what to write on the node
     * @param retype the type to give a field in its metadata; null if the settings suffice
     */
    public record Answer(
            String label,
            Map<String, String> settings,
            @Nullable Retype retype) implements Serializable {

        public static Answer setting(String label, String name, String value) {
            return settings(label, Map.of(name, value));
        }

        public static Answer settings(String label, Map<String, String> settings) {
            return new Answer(label, settings, null);
        }

        public static Answer retype(String label, int input, String field, FieldType type) {
            return new Answer(label, Map.of(), new Retype(input, field, type));
        }
    }

    /** @param input the input on which the field arrives, or {@link #OWN_FIELD} if the node itself reads it */
    public record Retype(int input, String field, FieldType type) implements Serializable {
        public static final int OWN_FIELD = -1;
    }

    /** The failure of work that cannot go on without an answer. */
    public static final class Unanswered extends TenonException {
        private static final long serialVersionUID = 1;

        private final Question question;

        private Unanswered(Question question) {
            super(question.text);
            this.question = question;
        }
    }

    public static Question of(String text, Answer... answers) {
        return new Question(text, "", List.of(answers));
    }

    /** The question behind a failure, however often it was wrapped. */
    public static Optional<Question> behind(@Nullable Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof Unanswered unanswered) {
                return Optional.of(unanswered.question);
            }
        }
        return Optional.empty();
    }

    /** The same question, after the file and line where it arose. */
    public Question at(String place) {
        return new Question(place + ": " + text, field, answers);
    }

    /** The same question with only the answers that are settings. */
    public Question withoutRetyping() {
        return new Question(
                text,
                field,
                answers.stream().filter(answer -> answer.retype == null).toList());
    }

    public TenonException failure() {
        return new Unanswered(this);
    }
}
