package dev.tenon.language.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.language.Environment;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.check.FunctionBody.Returns;
import dev.tenon.language.library.Library;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.syntax.Statement;
import dev.tenon.language.syntax.Statement.Block;
import dev.tenon.language.syntax.Statement.Declare;
import dev.tenon.language.syntax.Statement.Definition;
import dev.tenon.language.syntax.Statement.Evaluate;
import dev.tenon.language.syntax.Statement.Return;
import dev.tenon.language.syntax.TypeName;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Routine;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Type.Kind;
import dev.tenon.language.tree.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The code's own functions. One without declared types is checked once for each set of argument types. */
final class Functions {
    private static final int MOST_PARAMETERS = 100;
    private static final int DEEPEST_CALLS = 200;

    private final CheckContext context;
    private final Map<String, List<Definition>> definitions = new LinkedHashMap<>();
    private final Map<String, Routine> routines = new HashMap<>();
    private final Set<Integer> inlining = new HashSet<>();
    private int depth;

    Functions(CheckContext context) {
        this.context = context;
    }

    static Type accumulator(Environment environment) {
        return Type.record(requireNonNullElse(environment.accumulator(), Schema.of("VoidMetadata", List.of())));
    }

    void define(List<Statement> statements) {
        for (Statement statement : statements) {
            if (statement instanceof Block block && !block.scoped()) {
                define(block.statements());
            } else if (statement instanceof Definition definition) {
                List<Definition> named = definitions.computeIfAbsent(definition.name(), name -> new ArrayList<>());
                if (!named.isEmpty() && !context.ctl2) {
                    context.faults.add(
                            new Fault(definition.span(), "function " + definition.name() + " is declared twice"));
                }
                named.add(definition);
            }
        }
    }

    Set<String> names() {
        return definitions.keySet();
    }

    List<Definition> named(String name) {
        return definitions.getOrDefault(name, List.of());
    }

    boolean isDefined(String name) {
        return definitions.containsKey(name) || context.scope.closure(name) != null;
    }

    /** Finds the faults of functions that nothing calls, as far as their parameters' types are known. */
    void checkUnused() {
        for (List<Definition> named : definitions.values()) {
            for (Definition definition : named) {
                boolean used = routines.keySet().stream()
                        .anyMatch(key -> key.startsWith(definition.span().start() + "("));
                if (!used && (context.ctl2 || context.probe.isActive())) {
                    context.recovering(
                            () -> routine(
                                            definition,
                                            Collections.nCopies(
                                                    definition.parameters().size(), Type.BROKEN),
                                            null)
                                    .body(),
                            Node.NOTHING);
                }
            }
        }
    }

    /** Null if the code has no function of this name that takes such arguments, while the library may. */
    @Nullable
    Node call(String name, Span span, List<Node> given, List<Expression> written) {
        Scope.Closure closure = context.scope.closure(name);
        if (closure != null) {
            return inline(
                    closure.definition().parameters(),
                    closure.definition().body(),
                    closure.scope(),
                    given,
                    Returns.INFERRED,
                    span);
        }
        Definition definition = choose(name, given, span);
        if (definition == null) {
            return null;
        }
        List<Node> arguments = new ArrayList<>(given);
        for (int i = given.size(); i < definition.parameters().size(); i++) {
            arguments.add(Node.constant(Type.NULL, null));
        }
        Routine routine = routine(
                definition, arguments.stream().map(Node::type).toList(), context.doubtfulText.origins(arguments), null);
        for (int i = 0; i < arguments.size(); i++) {
            Type type = routine.parameters().get(i).type();
            if (i < written.size() && !type.parts().isEmpty()) {
                context.assignments.widen(written.get(i), type);
            }
            arguments.set(
                    i,
                    context.conversions.convert(arguments.get(i), type, span, "argument " + (i + 1) + " of " + name));
        }
        Node run = Node.run(routine, arguments);
        List<Node> steps = new ArrayList<>();
        Node result = run.type().is(Kind.VOID) ? Node.NOTHING : run.kept(steps);
        return Node.sequence(steps.isEmpty() ? run : steps.get(0), Node.mark(span.start()), result);
    }

    private @Nullable Definition choose(String name, List<Node> arguments, Span span) {
        Definition best = null;
        int bestCost = Conversions.IMPOSSIBLE;
        for (Definition definition : named(name)) {
            List<Declare> parameters = definition.parameters();
            boolean fits = context.spelling == Spelling.DEFAULT
                    ? arguments.size() <= parameters.size()
                    : arguments.size() == parameters.size();
            int cost = fits ? 0 : Conversions.IMPOSSIBLE;
            for (int i = 0; fits && i < arguments.size(); i++) {
                TypeName declared = parameters.get(i).type();
                cost += declared == null
                        ? 0
                        : context.conversions.cost(arguments.get(i).type(), context.valueType(declared));
            }
            if (cost < bestCost) {
                best = definition;
                bestCost = cost;
            }
        }
        if (best == null
                && !named(name).isEmpty()
                && !(context.ctl2 && Library.find(name).isPresent())) {
            throw new Fault(span, "function " + name + " does not take " + Overloads.describe(arguments));
        }
        return best;
    }

    /** @param asked how an entry's result is taken; null for a call from code */
    Routine routine(Definition definition, List<Type> arguments, @Nullable Returns asked) {
        return routine(definition, arguments, Map.of(), asked);
    }

    /** @param doubtful by position, the fields behind the arguments that {@link DoubtfulText} follows */
    private Routine routine(
            Definition definition, List<Type> arguments, Map<Integer, Field> doubtful, @Nullable Returns asked) {
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            TypeName declared = definition.parameters().get(i).type();
            types.add(declared == null ? arguments.get(i) : context.valueType(declared));
        }
        String key = definition.span().start() + "("
                + types.stream()
                        .map(type -> type + "," + type.whole() + "," + type.scale())
                        .toList() + doubtful + asked;
        if (types.size() > MOST_PARAMETERS) {
            throw Fault.unsupported(definition.span(), "a function with more than " + MOST_PARAMETERS + " parameters");
        }
        Routine known = routines.get(key);
        if (known != null) {
            return known;
        }
        if (inlining.contains(definition.span().start()) && types.stream().anyMatch(type -> type.scale() != Type.ANY)) {
            // A function that calls itself could otherwise ask for ever longer decimals.
            return routine(definition, types.stream().map(Type::plain).toList(), doubtful, asked);
        }
        Returns returns = asked != null ? asked : definition.result() != null ? Returns.DECLARED : Returns.INFERRED;
        boolean outermost = inlining.add(definition.span().start());
        try {
            settled(
                    key,
                    returns,
                    definition.span(),
                    result -> build(
                            definition,
                            key,
                            types,
                            doubtful,
                            returns,
                            returns == Returns.DECLARED
                                    ? context.resolve(requireNonNull(definition.result()))
                                    : result));
        } finally {
            if (outermost) {
                inlining.remove(definition.span().start());
            }
        }
        return requireNonNull(routines.get(key));
    }

    private Node build(
            Definition definition,
            String key,
            List<Type> types,
            Map<Integer, Field> doubtful,
            Returns returns,
            Type result) {
        FunctionBody body = body(key, result, returns, false);
        return context.within(new Scope(context.globals, true), body, () -> {
            List<Variable> parameters = new ArrayList<>();
            List<Node> steps = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                parameters.add(context.statements
                        .declare(context.scope, definition.parameters().get(i), types.get(i))
                        .variable());
                context.doubtfulText.noteSaved(parameters.get(i), doubtful.get(i));
            }
            Routine routine = new Routine(parameters, result);
            routines.put(key, routine);
            if (returns == Returns.DECLARED || returns == Returns.INFERRED) {
                steps.add(Statements.poll());
            }
            routine.setBody(Node.after(steps, statements(definition.parameters(), definition.body(), body)));
            return routine.body();
        });
    }

    /** A function's body in the place of a call, so that it sees the variables around it. */
    Node inline(
            List<Declare> parameters,
            Statement statement,
            Scope scope,
            List<Node> arguments,
            Returns returns,
            Span call) {
        if (!inlining.add(statement.span().start())) {
            throw Fault.unsupported(call, "recursion in a function that stands within another");
        }
        try {
            List<Node> steps = new ArrayList<>();
            List<Node> kept =
                    arguments.stream().map(argument -> argument.kept(steps)).toList();
            String key = context.body.keyAt(call);
            return Node.after(steps, settled(key, returns, call, result -> {
                FunctionBody body = body(key, result, returns, true);
                return context.within(new Scope(scope, true), body, () -> {
                    List<Node> bindings = new ArrayList<>();
                    for (int i = 0; i < parameters.size(); i++) {
                        bindings.add(context.statements.bind(
                                parameters.get(i), i < kept.size() ? kept.get(i) : Node.constant(Type.NULL, null)));
                    }
                    if (body.result() != null) {
                        bindings.add(Node.save(body.result(), Node.constant(result, null)));
                    }
                    return Node.after(bindings, statements(parameters, statement, body));
                });
            }));
        } finally {
            inlining.remove(statement.span().start());
        }
    }

    /**
     * Checks a function's body with the result type inferred so far. If its return statements widen that type, checks
     * it again.
     */
    private Node settled(String key, Returns returns, Span span, Function<Type, Node> check) {
        if (depth >= DEEPEST_CALLS) {
            throw new Fault(span, "functions call each other more than " + DEEPEST_CALLS + " levels deep");
        }
        depth++;
        try {
            if (returns != Returns.INFERRED) {
                return check.apply(
                        switch (returns) {
                            case PORTS -> Type.LONG;
                            case INTEGER -> Type.INTEGER;
                            case TRUTH -> Type.BOOLEAN;
                            default -> Type.VOID;
                        });
            }
            Type assumed = requireNonNullElse(context.inferredTypes.get(key), Type.NULL);
            Node node = check.apply(assumed);
            Type found = context.inferredTypes.get(key);
            return found == null || found.equals(assumed) ? node : check.apply(found);
        } finally {
            depth--;
        }
    }

    private static FunctionBody body(String key, Type result, Returns returns, boolean inlined) {
        return new FunctionBody(
                key, new Object(), result.is(Kind.VOID) ? null : new Variable(result), returns, inlined, null, null);
    }

    private Node statements(List<Declare> parameters, Statement statement, FunctionBody body) {
        List<Node> steps = new ArrayList<>();
        for (Declare parameter : parameters) {
            if (parameter.value() != null) {
                Span span = parameter.span();
                steps.add(context.statements.check(new Evaluate(
                        span,
                        new Expression.Assign(
                                span, "??", new Expression.Name(span, parameter.name()), parameter.value()))));
            }
        }
        steps.add(Node.labeled(
                body.exit(),
                statement instanceof Block block
                        ? context.statements.all(block.statements())
                        : context.statements.check(statement)));
        return Node.after(steps, body.result() == null ? Node.NOTHING : Node.load(body.result()));
    }

    Node giveBack(Return statement) {
        FunctionBody body = context.body;
        Expression written = statement.value();
        Variable result = body.result();
        if (body.isTopLevel()) {
            throw new Fault(statement.span(), "return can stand only in a function");
        }
        if (written == null
                && (body.returns() == Returns.PORTS || (body.returns() == Returns.DECLARED && result != null))) {
            throw new Fault(
                    statement.span(),
                    body.returns() == Returns.PORTS
                            ? "return needs ALL, SKIP, STOP or a port"
                            : "return needs a value");
        }
        if (written == null || result == null) {
            return Node.sequence(
                    written == null ? Node.NOTHING : context.expressions.effect(written), Node.leave(body.exit()));
        }
        List<Node> steps = new ArrayList<>();
        Node value = body.returns() == Returns.TRUTH && !context.ctl2
                ? context.expressions.condition(written)
                : body.returns() == Returns.INFERRED
                        ? context.expressions.check(written)
                        : context.expressions.withFallback(written, steps);
        if (value.type().is(Kind.VOID)) {
            return Node.sequence(value, Node.leave(body.exit()));
        }
        if (body.returns() == Returns.INFERRED) {
            context.inferredTypes.widen(body.key(), value.type());
        }
        context.doubtfulText.noteSaved(result, context.doubtfulText.origin(value));
        boolean ports = body.returns() == Returns.PORTS;
        Node saved = Node.save(
                result,
                ports
                        ? ports(value, written.span())
                        : context.conversions.convert(value, result.type(), written.span(), "the function's result"));
        steps.add(context.noting.returned(saved, written.span(), ports, () -> Node.load(result)));
        return Node.after(steps, Node.leave(body.exit()));
    }

    private Node ports(Node value, Span span) {
        if (value.type().is(Kind.LIST)) {
            Node list = context.conversions.convert(value, Type.list(Type.INTEGER), span, "the result");
            return Node.invoke(Type.LONG, Machine.class, "portList", Node.MACHINE, list);
        }
        if (!value.type().isNumeric()) {
            throw new Fault(
                    span,
                    "the result must be ALL, SKIP, STOP, a port or a list of ports, but is "
                            + Conversions.a(value.type()));
        }
        return context.conversions.force(
                context.conversions.convert(value, Type.INTEGER, span, "the result"), Type.LONG);
    }
}
