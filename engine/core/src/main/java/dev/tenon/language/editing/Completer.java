package dev.tenon.language.editing;

import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.Side;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.check.CheckResult;
import dev.tenon.language.check.CompletionProbe;
import dev.tenon.language.check.Constants;
import dev.tenon.language.check.TypeChecker;
import dev.tenon.language.editing.Editing.Completion;
import dev.tenon.language.editing.Editing.Completion.Kind;
import dev.tenon.language.library.Library;
import dev.tenon.language.syntax.Lexer;
import dev.tenon.language.syntax.Sources;
import dev.tenon.language.syntax.Token;
import dev.tenon.language.tree.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what could be written at one offset, by checking the code with a name in that place. */
final class Completer {
    private final String code;
    private final Environment environment;
    private final Spelling spelling;
    private final int offset;
    private final List<Completion> found = new ArrayList<>();

    Completer(String code, Environment environment, int offset) {
        this.code = code;
        this.environment = environment;
        this.spelling = Spelling.of(code);
        this.offset = Math.max(0, Math.min(offset, code.length()));
    }

    List<Completion> completions() {
        for (Token token : Lexer.tokens(code, spelling, 0)) {
            boolean open = token.kind() == Token.Kind.INVALID
                    || (token.kind() == Token.Kind.COMMENT && code.startsWith("//", token.start()));
            boolean inside = token.start() < offset && (offset < token.end() || (open && offset == token.end()));
            if (inside
                    && !Set.of(Token.Kind.NAME, Token.Kind.PORT, Token.Kind.SYMBOL)
                            .contains(token.kind())) {
                return code.startsWith("[", token.start() - 1) && token.kind() != Token.Kind.COMMENT
                        ? quotedFields(token)
                        : List.of();
            }
        }
        int start = wordStart(offset);
        CompletionProbe probe = new CompletionProbe(offset);
        CheckResult checked =
                check(code.substring(0, offset) + (start == offset ? "x" : "") + code.substring(offset), probe);
        Span word = new Span(start, offset);
        if (code.startsWith(".", start - 1)) {
            members(word, probe);
        } else if (code.startsWith("$", start - 1)) {
            ports(new Span(start - 1, offset), word, checked);
        } else {
            names(word, probe, checked);
        }
        return found;
    }

    private CheckResult check(String text, CompletionProbe probe) {
        return TypeChecker.check(new Sources(text), spelling, environment, probe);
    }

    /** Within {@code $in[0]["Net}. */
    private List<Completion> quotedFields(Token token) {
        int start = token.start() - 1;
        int end =
                token.kind() != Token.Kind.STRING ? offset : token.end() + (code.startsWith("]", token.end()) ? 1 : 0);
        CompletionProbe probe = new CompletionProbe(start + 1);
        check(code.substring(0, start) + ".x" + code.substring(end), probe);
        probe.receiver()
                .filter(type -> type.is(Type.Kind.RECORD))
                .ifPresent(record -> fields(record.schema(), new Span(start + 2, offset), new Span(start, end)));
        return found;
    }

    private void members(Span word, CompletionProbe probe) {
        Type receiver = probe.receiver().orElse(Type.VOID);
        if (receiver.is(Type.Kind.RECORD)) {
            fields(receiver.schema(), word, new Span(word.start() - 1, offset));
            return;
        }
        String namespace = code.substring(wordStart(word.start() - 1), word.start());
        for (Library.DeclaredFunction function : Library.all()) {
            String name = function.name();
            boolean method = name.startsWith(".");
            if (!method && name.startsWith(namespace)) {
                offer(Kind.FUNCTION, name.substring(namespace.length()), function, word);
            } else if ((method
                            ? spelling != Spelling.CTL2
                            : isPlainFunction(name)
                                    && (spelling == Spelling.CTL2
                                            || Library.find("." + name).isEmpty()))
                    && takes(function, receiver)) {
                offer(Kind.METHOD, method ? name.substring(1) : name, function, word);
            }
        }
    }

    private static boolean takes(Library.DeclaredFunction function, Type receiver) {
        if (function.owner().isEmpty()) {
            return function.name().startsWith(".")
                    && receiver.is(function.forms().get(0).startsWith("(date ") ? Type.Kind.DATE : Type.Kind.LIST);
        }
        return function.signatures().stream()
                .filter(signature -> !signature.parameters().isEmpty())
                .map(signature -> signature.parameter(0).type())
                .anyMatch(first -> {
                    Type type = first.resolve(Map.of());
                    return type.is(receiver.kind())
                            || (receiver.isNumeric() && type.isNumeric() && !type.isWhole())
                            || (function.name().equals(".toString") && receiver.isScalar());
                });
    }

    private void fields(Schema schema, Span typed, Span withSeparator) {
        for (Field field : schema.fields()) {
            String member = Spelling.member(field.name());
            boolean afterPoint = member.startsWith(".") && code.startsWith(".", withSeparator.start());
            if (matches(field.name(), typed)) {
                found.add(new Completion(
                        Kind.FIELD,
                        field.name(),
                        field.typeName(),
                        "",
                        afterPoint ? field.name() : member,
                        afterPoint ? typed : withSeparator));
            }
        }
    }

    /** Whole references, which match by their start or by the field's name. */
    private void ports(Span replaced, Span word, CheckResult checked) {
        // A formula's result takes the place of the input field of its name.
        Map<String, Completion> offers = new LinkedHashMap<>();
        for (Side side : Side.values()) {
            List<? extends @Nullable Schema> schemas = side == Side.INPUT ? environment.inputs() : checked.outputs();
            for (int port = 0; port < schemas.size(); port++) {
                Schema schema = schemas.get(port);
                for (Field field : schema == null ? List.<Field>of() : schema.fields()) {
                    String whole = spelling.fieldReference(side, port, field.name());
                    String reference = needsNoPorts() ? Spelling.shortReference(field.name()) : whole;
                    if (matches(reference, replaced) || matches(field.name(), word)) {
                        offers.put(
                                reference,
                                new Completion(Kind.FIELD, reference, field.typeName(), "", reference, replaced));
                    }
                }
            }
        }
        found.addAll(offers.values());
    }

    /** Whether {@code $price} can mean only one thing, as in a formula and in a condition on one input. */
    private boolean needsNoPorts() {
        Contract.Kind kind = environment.contract().kind();
        return spelling == Spelling.DEFAULT
                && environment.inputs().size() == 1
                && (kind == Contract.Kind.FORMULAS || kind == Contract.Kind.CONDITION);
    }

    private void names(Span word, CompletionProbe probe, CheckResult checked) {
        probe.variables()
                .forEach((name, type) ->
                        offer(Kind.VARIABLE, name, type.is(Type.Kind.BROKEN) ? "" : type.toString(), "", name, word));
        ports(word, word, checked);
        checked.functions().forEach(name -> offer(Kind.FUNCTION, name, "function", "", name + "(", word));
        Stream.of(
                        Constants.RESULTS,
                        Keywords.of(spelling),
                        Keywords.types(spelling),
                        Keywords.LITERALS,
                        Constants.WORDS)
                .flatMap(List::stream)
                .forEach(keyword -> offer(Kind.KEYWORD, keyword, "", "", keyword, word));
        for (Library.DeclaredFunction function : Library.all()) {
            if (spelling == Spelling.CTL2
                    ? isPlainFunction(function.name())
                    : !function.name().startsWith(".")) {
                offer(Kind.FUNCTION, function.name(), function, word);
            }
        }
    }

    private static boolean isPlainFunction(String name) {
        return Character.isLowerCase(name.charAt(0)) && !name.contains(".") && !name.contains(" ");
    }

    private void offer(Kind kind, String name, Library.DeclaredFunction function, Span word) {
        offer(
                kind,
                name,
                function.shown().get(0),
                function.explanation(),
                function.isProperty() ? name : name + "(",
                word);
    }

    private void offer(Kind kind, String label, String detail, String help, String text, Span word) {
        if (matches(label, word)) {
            found.add(new Completion(kind, label, detail, help, text, word));
        }
    }

    private boolean matches(String name, Span typed) {
        return name.regionMatches(true, 0, code, typed.start(), typed.end() - typed.start());
    }

    private int wordStart(int end) {
        int start = end;
        while (start > 0 && (Character.isLetterOrDigit(code.charAt(start - 1)) || code.charAt(start - 1) == '_')) {
            start--;
        }
        return start;
    }
}
