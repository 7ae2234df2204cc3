package dev.tenon.language.editing;

import dev.tenon.language.Environment;
import dev.tenon.language.Program;
import dev.tenon.language.Span;
import dev.tenon.language.compiler.Compiler;
import dev.tenon.language.library.Library;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What an editor needs beyond a {@link Program}. Every method accepts broken and half-typed code. */
public final class Editing {
    private Editing() {}

    /** The stretches to colour, in order and without overlap. */
    public static List<Highlight> highlights(String code) {
        return Highlighter.highlights(code);
    }

    /** What could be written at this offset, narrowed by the part of a name that stands before it. */
    public static List<Completion> completions(String code, Environment environment, int offset) {
        return Compiler.onDeepStack(() -> new Completer(code, environment, offset).completions());
    }

    /** The function library, by group. */
    public static List<FunctionHelp> functions() {
        return Library.all().stream()
                .map(each -> new FunctionHelp(each.group(), each.name(), each.shown(), each.help(), each.example()))
                .toList();
    }

    public record Highlight(Highlight.Kind kind, int start, int end) {
        public enum Kind {
            KEYWORD,
            TYPE,
            CONSTANT,
            NUMBER,
            STRING,
            COMMENT,
            PORT,
            FIELD,
            FUNCTION,
            NAME,
            OPERATOR,
            INVALID
        }
    }

    /**
     * One thing to offer. Choosing it replaces {@code replaces} with {@code text}.
     *
     * @param detail the type or signature
     * @param help one or two sentences; may be empty
     */
    public record Completion(
            Completion.Kind kind, String label, String detail, String help, String text, Span replaces) {
        public enum Kind {
            FIELD,
            VARIABLE,
            FUNCTION,
            METHOD,
            KEYWORD
        }
    }

    /** One library function with all its signatures, such as {@code left(string, integer): string}. */
    public record FunctionHelp(String group, String name, List<String> signatures, String help, String example) {

        /** The example's code, without its result. */
        public String exampleCode() {
            return example.split(" ==> ", -1)[0];
        }

        /** Empty if the result varies, or the function has none. */
        public Optional<String> exampleResult() {
            return Stream.of(example.split(" ==> ", -1)).skip(1).findFirst();
        }
    }
}
