package dev.tenon.language.check;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Schema;
import dev.tenon.language.Contract;
import dev.tenon.language.Side;
import dev.tenon.language.Span;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Expression.Assign;
import dev.tenon.language.syntax.Expression.Index;
import dev.tenon.language.syntax.Expression.Literal;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Expression.Port;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.syntax.Statement;
import dev.tenon.language.syntax.Statement.Block;
import dev.tenon.language.syntax.Statement.Definition;
import dev.tenon.language.syntax.Statement.Evaluate;
import dev.tenon.language.syntax.Statement.Return;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks code under {@link Contract#FORMULAS}, and does nothing under other contracts. Each formula writes an output
 * field of its own, which later ones read, so the generated code is that of a transform with the same assignments.
 */
final class FormulaResults {
    private static final String SHAPE = "a formula is a field, = and a value, such as $total = $price * $quantity";

    private final CheckContext context;
    private final Set<Assign> formulas = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The formulas for each name, in the order of the code. */
    private final Map<String, List<Assign>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The output field of each formula that has been checked without a fault. */
    private final IdentityHashMap<Assign, Integer> results = new IdentityHashMap<>();

    FormulaResults(CheckContext context) {
        this.context = context;
    }

    /** The function that runs the formulas. Any other statement is a fault. */
    static List<Statement> asTransform(List<Statement> written, List<Fault> faults) {
        List<Statement> body = new ArrayList<>();
        for (Statement statement : written) {
            if (formula(statement) != null) {
                body.add(statement);
            } else if (!(statement instanceof Block block && block.statements().isEmpty())) {
                faults.add(new Fault(statement.span(), SHAPE));
            }
        }
        Span start = new Span(0, 0);
        body.add(new Return(start, new Name(start, "ALL")));
        return List.of(new Definition(start, "transform", List.of(), null, new Block(start, body, true)));
    }

    void define(List<Statement> written) {
        for (Statement statement : applies() ? written : List.<Statement>of()) {
            Assign formula = formula(statement);
            if (formula != null) {
                formulas.add(formula);
                byName.computeIfAbsent(name(formula), first -> new ArrayList<>())
                        .add(formula);
            }
        }
    }

    boolean isFormula(Assign assign) {
        return formulas.contains(assign);
    }

    Node assign(Assign formula) {
        Span span = formula.value().span();
        if (formula.value() instanceof Assign) {
            throw new Fault(
                    formula.target().span(), "this formula has no value of its own; to compare two values, write ==");
        }
        Node value = context.expressions.value(formula.value());
        Ports.requireScalar(value, span);
        Type type = context.inferredTypes.first("formula " + formula.span().start(), value.type());
        int field = results.computeIfAbsent(formula, first -> context.ports.append(0, name(formula), type, value));
        FieldAccess output = context.ports.fields(Side.OUTPUT, 0);
        return context.noting.assigned(
                context.records.set(output, field, value, span),
                formula.target().span(),
                () -> Records.get(output, field));
    }

    /** An assignment inside a formula's value would change the result of another. */
    void refuseAssignment(Span target) {
        if (applies()) {
            throw new Fault(target, "a field cannot be assigned inside a value; to compare it, write ==");
        }
    }

    /** Redirects {@code $field} to the result of an earlier formula, if there is one of that name. */
    Ports.Reference resolve(Expression expression, Ports.Reference written) {
        String name = shortName(expression);
        Assign latest = null;
        for (Assign formula : name == null ? List.<Assign>of() : byName.getOrDefault(name, List.of())) {
            if (formula.span().end() <= expression.span().start() && isSameField(name(formula), requireNonNull(name))) {
                latest = formula;
            }
        }
        if (latest == null) {
            return written;
        }
        Integer field = results.get(latest);
        if (field == null) {
            throw Fault.silent();
        }
        return new Ports.Reference(Side.OUTPUT, 0, field.toString(), true, written.span(), written.nameSpan());
    }

    /** Letter case counts only where the input has fields that differ in nothing else. */
    private boolean isSameField(String one, String other) {
        Schema input = context.ports.schema(Side.INPUT, 0);
        return input.indexOf(one) == input.indexOf(other);
    }

    private boolean applies() {
        return context.environment.contract().kind() == Contract.Kind.FORMULAS;
    }

    private static @Nullable Assign formula(Statement statement) {
        return statement instanceof Evaluate evaluate
                        && evaluate.expression() instanceof Assign assign
                        && assign.operator().isEmpty()
                        && shortName(assign.target()) != null
                ? assign
                : null;
    }

    private static String name(Assign formula) {
        return requireNonNull(shortName(formula.target()));
    }

    /** The name in {@code $price} or {@code $"Unit Price"}; null for any other expression. */
    private static @Nullable String shortName(Expression expression) {
        if (expression instanceof Port port) {
            return port.side() == null
                            && !port.port().isEmpty()
                            && !Character.isDigit(port.port().charAt(0))
                    ? port.port()
                    : null;
        }
        return expression instanceof Index index
                        && index.target() instanceof Port port
                        && port.span().equals(index.span())
                        && index.index() instanceof Literal literal
                        && literal.value() instanceof String name
                        && !name.isEmpty()
                ? name
                : null;
    }
}
