package dev.tenon.builtin.files;

import dev.tenon.component.Settings;
import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.data.text.Notation;
import dev.tenon.data.text.NullValues;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns the {@link dev.tenon.data.Doubt}s on a reader's fields into questions that the designer shows in the reader's
 * form.
 */
public final class FieldQuestions {
    private FieldQuestions() {}

    public static List<Question> of(Schema schema, Settings settings) {
        return schema.fields().stream()
                .flatMap(field -> Doubt.of(field)
                        .map(doubt ->
                                new Question(doubt.question(field), field.name(), answers(field, doubt, settings)))
                        .stream())
                .toList();
    }

    private static List<Question.Answer> answers(Field field, Doubt doubt, Settings settings) {
        Question.Answer text = retype(field, "Text, as it is", FieldType.STRING);
        String nulls = settings.unexpanded(ValueSpelling.NULL_VALUES);
        return switch (doubt.kind()) {
            case MISSING_MARKER ->
                List.of(
                        Question.Answer.setting(
                                "It means no value",
                                NullValues.SETTING,
                                (nulls.isEmpty() ? "" : nulls + ";") + doubt.example()),
                        text);
            case DECIMAL_SEPARATOR, DATE_ORDER ->
                Stream.concat(Notation.answers(doubt.kind() == Doubt.Kind.DECIMAL_SEPARATOR).stream(), Stream.of(text))
                        .toList();
            case MAYBE_NUMBERS, TWO_SPELLINGS, NO_SAMPLE ->
                List.of(retype(field, "Numbers", FieldType.DECIMAL), retype(field, "Codes", FieldType.STRING));
            case MAYBE_DATES -> List.of(retype(field, "Dates", FieldType.DATE), text);
            case OFFSETS ->
                List.of(
                        retype(field, "Dates in UTC", FieldType.DATE),
                        retype(field, "Keep the offsets", FieldType.STRING));
        };
    }

    private static Question.Answer retype(Field field, String label, FieldType type) {
        return Question.Answer.retype(label, Question.Retype.OWN_FIELD, field.name(), type);
    }
}
