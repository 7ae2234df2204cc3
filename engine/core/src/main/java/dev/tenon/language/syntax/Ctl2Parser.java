package dev.tenon.language.syntax;

import dev.tenon.language.Resources;
import dev.tenon.language.syntax.Statement.Block;
import dev.tenon.language.syntax.Statement.Declare;
import dev.tenon.language.syntax.Statement.Definition;
import dev.tenon.language.syntax.Statement.ForEach;
import dev.tenon.language.syntax.Statement.Mutability;
import dev.tenon.language.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The statements of CTL2. */
final class Ctl2Parser extends Parser {
    private static final Set<String> NOT_TYPES =
            Set.of("return", "else", "do", "case", "not", "NOT", "and", "AND", "or", "OR", "break", "continue");

    Ctl2Parser(TokenCursor in, Sources sources, Resources resources) {
        super(in, sources, resources);
    }

    @Override
    @Nullable
    Statement ownStatement() {
        Token first = in.peek();
        if (in.accept("function")) {
            if (in.peek(1).is("(")) {
                throw new Fault(in.peek().span(), "a CTL2 function needs a result type; CTL1 is not supported");
            }
            TypeName result = type();
            Token name = in.name();
            in.expect("(");
            return new Definition(name.span(), name.text(), in.listUntil(")", () -> variable(type())), result, block());
        }
        if (in.accept("import")) {
            return imported(first);
        }
        if (in.accept("for")) {
            in.expect("(");
            return countingLoop(first);
        }
        if (in.accept("foreach")) {
            in.expect("(");
            Declare variable = variable(type());
            in.expect(":");
            Expression source = expressions.expression();
            in.close(")");
            return new ForEach(first.span(), List.of(variable), false, source, statement());
        }
        if (first.is("try")) {
            throw new Fault(first.span(), "CTL2 has no try; use the operator : or transformOnError");
        }
        if (!atDeclaration()) {
            return null;
        }
        TypeName type = type();
        List<Statement> all = new ArrayList<>();
        do {
            all.add(variable(type));
        } while (in.accept(","));
        terminator();
        return new Block(first.span(), all, false);
    }

    private boolean atDeclaration() {
        Token second = in.peek(1);
        return in.peek().kind() == Kind.NAME
                && !NOT_TYPES.contains(in.peek().text())
                && ((second.kind() == Kind.NAME && !NOT_TYPES.contains(second.text()))
                        || (second.is("[") && (in.peek(2).is("]") || in.at("map") || in.at("list"))));
    }

    private Declare variable(TypeName type) {
        Token name = in.name();
        return new Declare(name.span(), Mutability.MUTABLE, type, name.text(), initialValue());
    }

    private TypeName type() {
        int depth = in.depth;
        in.descend();
        Token name = in.name();
        boolean generic = (name.is("map") || name.is("list")) && in.accept("[");
        TypeName type = new TypeName(name.span(), name.text(), generic ? in.listUntil("]", this::type) : List.of());
        while (in.accept("[")) {
            in.descend();
            in.expect("]");
            type = new TypeName(name.span(), "list", List.of(type));
        }
        in.depth = depth;
        return type;
    }
}
