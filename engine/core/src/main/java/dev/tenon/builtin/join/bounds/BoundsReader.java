package dev.tenon.builtin.join.bounds;

import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Schema;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.data.key.KeyPart;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.Output;
import dev.tenon.language.Program;
import dev.tenon.language.Resources;
import dev.tenon.language.Spelling;
import dev.tenon.language.compiler.Compiler;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Expression.Binary;
import dev.tenon.language.syntax.Lexer;
import dev.tenon.language.syntax.Parser;
import dev.tenon.language.syntax.Sources;
import dev.tenon.language.syntax.Statement;
import dev.tenon.language.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a condition apart at its outermost {@code &&}s, and sorts the parts by what they read. Each part, and each side of a
 * comparison, is compiled by itself, so it means just what it means in the condition.
 */
final class BoundsReader {
    private static final Set<String> ORDERINGS = Set.of("<", "<=", ">", ">=");

    /** Each part is compiled several times, so a very long condition is left as it is. */
    private static final int MOST_PARTS = 16;

    private final String code;
    private final List<Schema> inputs;
    private final int port;

    BoundsReader(String code, List<Schema> inputs, int port) {
        this.code = code;
        this.inputs = inputs;
        this.port = port;
    }

    Optional<Bounds> read() {
        List<Statement> statements =
                Parser.parse(new Sources(code), Spelling.DEFAULT, Resources.NONE, new ArrayList<>());
        List<Expression> parts = statements.size() == 1 && statements.get(0) instanceof Statement.Evaluate only
                ? parts(only.expression()).toList()
                : List.of();
        if (parts.size() > MOST_PARTS) {
            return Optional.empty();
        }
        List<Bounds.Bound> comparisons = new ArrayList<>();
        List<String> ofMaster = new ArrayList<>();
        List<String> ofLookup = new ArrayList<>();
        for (Expression part : parts) {
            Optional<Bounds.Bound> bound = bound(part);
            Program test = bound.isPresent() ? null : test(List.of(text(part)));
            bound.ifPresent(comparisons::add);
            if (test != null && !test.hasErrors() && !(reads(test, 0) && reads(test, port))) {
                (reads(test, port) ? ofLookup : ofMaster).add(text(part));
            }
        }
        return comparisons.isEmpty()
                ? Optional.empty()
                : Optional.of(new Bounds(
                        inputs,
                        port,
                        comparisons,
                        ofMaster.isEmpty() ? null : test(ofMaster),
                        ofLookup.isEmpty() ? null : test(ofLookup),
                        comparisons.size() + ofMaster.size() + ofLookup.size() == parts.size()));
    }

    private static Stream<Expression> parts(Expression expression) {
        return expression instanceof Binary both && both.operator().equals("&&")
                ? Stream.concat(parts(both.left()), parts(both.right()))
                : Stream.of(expression);
    }

    /** A comparison, or one with an open end: {@code to == null || day < to}. */
    private Optional<Bounds.Bound> bound(Expression part) {
        if (part instanceof Binary either && either.operator().equals("||")) {
            Expression first = testedForNull(either.left());
            Expression open = first == null ? testedForNull(either.right()) : first;
            return open == null ? Optional.empty() : comparison(first == null ? either.left() : either.right(), open);
        }
        return comparison(part, null);
    }

    private static @Nullable Expression testedForNull(Expression test) {
        if (test instanceof Binary equal && equal.operator().equals("==")) {
            return isNull(equal.right()) ? equal.left() : isNull(equal.left()) ? equal.right() : null;
        }
        return test instanceof Expression.Call call
                        && call.receiver() == null
                        && call.name().equals("isnull")
                        && call.arguments().size() == 1
                ? call.arguments().get(0)
                : null;
    }

    private static boolean isNull(Expression expression) {
        return expression instanceof Expression.Literal literal && literal.value() == null;
    }

    /** @param open the value that passes if it is null, which must be the lookup's side; null if there is none */
    private Optional<Bounds.Bound> comparison(Expression part, @Nullable Expression open) {
        if (!(part instanceof Binary comparison) || !ORDERINGS.contains(comparison.operator())) {
            return Optional.empty();
        }
        Program left = value(comparison.left(), null);
        Program right = value(comparison.right(), null);
        boolean lookupFirst = reads(left, port);
        Expression ofMaster = lookupFirst ? comparison.right() : comparison.left();
        Expression ofLookup = lookupFirst ? comparison.left() : comparison.right();
        Program master = lookupFirst ? right : left;
        Program lookup = lookupFirst ? left : right;
        if (!readsOnly(master, 0, port)
                || !readsOnly(lookup, port, 0)
                || !haveOneOrder(master, lookup)
                || (open != null && !text(open).equals(text(ofLookup)))) {
            return Optional.empty();
        }
        // Code compares any other number with a floating-point one by converting it, where a key would go by its exact
        // value.
        if (field(master).type() != field(lookup).type() && (isFloating(master) || isFloating(lookup))) {
            master = value(ofMaster, FieldType.NUMBER);
            lookup = value(ofLookup, FieldType.NUMBER);
        }
        List<KeyPart> key =
                List.of(new KeyPart(0, lookupFirst != comparison.operator().startsWith("<")));
        List<KeyEncoder> keys = KeyCodec.encoders(List.of(asKey(master), asKey(lookup)), List.of(key, key), Set.of());
        return Optional.of(new Bounds.Bound(
                new Bounds.Value(master, keys.get(0)),
                new Bounds.Value(lookup, keys.get(1)),
                comparison.operator().endsWith("="),
                open != null));
    }

    /** Timestamps with offsets are ordered by instant. That can be searched only if both sides are known to hold them. */
    private boolean haveOneOrder(Program master, Program lookup) {
        boolean instants =
                field(master).type() == FieldType.STRING && (readsInstants(master, 0) || readsInstants(lookup, port));
        return KeyCodec.areComparable(field(master), field(lookup))
                && (!instants || (Doubt.holdsInstants(field(master)) && Doubt.holdsInstants(field(lookup))));
    }

    private boolean readsInstants(Program value, int input) {
        return value.fieldsRead(input).stream()
                .anyMatch(field -> Doubt.holdsInstants(inputs.get(input).field(field)));
    }

    /** The value's field, without the marks of type inference, which code does not heed in a comparison. */
    private static Schema asKey(Program value) {
        Field field = field(value);
        return Schema.of(
                "Bound",
                List.of(
                        Doubt.holdsInstants(field)
                                ? field
                                : new Field(field.name(), field.type(), field.length(), field.scale(), Map.of())));
    }

    private static boolean isFloating(Program value) {
        return field(value).type() == FieldType.NUMBER;
    }

    private static Field field(Program value) {
        return value.output(0).orElseThrow().field(0);
    }

    private static boolean readsOnly(Program value, int input, int other) {
        return !value.hasErrors() && value.output(0).isPresent() && reads(value, input) && !reads(value, other);
    }

    private static boolean reads(Program program, int input) {
        return !program.fieldsRead(input).isEmpty();
    }

    /** @param type null to leave the value's type as it is */
    private Program value(Expression expression, @Nullable FieldType type) {
        Output output =
                Output.declaredOrInferred(type == null ? null : Schema.of("Bound", List.of(Field.of("value", type))));
        return Compiler.compile(
                "function transform() { $out[0].value = (" + text(expression) + "); return ALL; }",
                Environment.of(Contract.JOIN, inputs, List.of(output)));
    }

    private Program test(List<String> parts) {
        return Compiler.compile(
                "((" + String.join(") && (", parts) + ")) ? true : false",
                Environment.of(Contract.CONDITION, inputs, List.of()));
    }

    /** A span leaves out the brackets at its ends, as in {@code a + b) * 2}, so they are put back. */
    private String text(Expression expression) {
        String text =
                code.substring(expression.span().start(), expression.span().end());
        int depth = 0;
        int least = 0;
        for (Token token : Lexer.tokens(text, Spelling.DEFAULT, 0)) {
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            least = Math.min(least, depth);
        }
        return "(".repeat(-least) + text + ")".repeat(depth - least);
    }
}
