package dev.tenon.language.check;

import static java.util.Objects.requireNonNull;

import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.machine.Arithmetic;
import dev.tenon.language.machine.Comparisons;
import dev.tenon.language.machine.Containers;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.syntax.Statement;
import dev.tenon.language.syntax.Statement.Block;
import dev.tenon.language.syntax.Statement.Case;
import dev.tenon.language.syntax.Statement.Declare;
import dev.tenon.language.syntax.Statement.Definition;
import dev.tenon.language.syntax.Statement.Evaluate;
import dev.tenon.language.syntax.Statement.ForEach;
import dev.tenon.language.syntax.Statement.If;
import dev.tenon.language.syntax.Statement.Jump;
import dev.tenon.language.syntax.Statement.Loop;
import dev.tenon.language.syntax.Statement.Mutability;
import dev.tenon.language.syntax.Statement.Return;
import dev.tenon.language.syntax.Statement.Switch;
import dev.tenon.language.syntax.Statement.Try;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Type.Kind;
import dev.tenon.language.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Checks statements. A fault in one does not stop the check of the others. */
final class Statements {
    private final CheckContext context;

    Statements(CheckContext context) {
        this.context = context;
    }

    Node all(List<Statement> statements) {
        for (Statement statement : statements) {
            if (statement instanceof Definition definition && context.scope != context.globals) {
                context.scope.define(definition);
            }
        }
        List<Node> steps = new ArrayList<>();
        for (Statement statement : statements) {
            steps.add(check(statement));
        }
        return Node.sequence(steps);
    }

    Node check(Statement statement) {
        context.probe.sawStatement(statement.span(), context.scope);
        if (statement instanceof Block block) {
            return block.scoped() ? context.scoped(() -> all(block.statements())) : all(block.statements());
        }
        if (statement instanceof Definition) {
            return Node.NOTHING;
        }
        return Node.sequence(
                Node.mark(statement.span().start()), context.recovering(() -> plain(statement), Node.NOTHING));
    }

    private Node plain(Statement statement) {
        if (statement instanceof Evaluate evaluate) {
            return context.expressions.effect(evaluate.expression());
        } else if (statement instanceof Declare declare) {
            return declaration(declare);
        } else if (statement instanceof If choice) {
            return Node.choice(
                    context.noting.tested(
                            condition(choice.condition()), choice.condition().span()),
                    branch(choice.whenTrue()),
                    choice.whenFalse() == null ? Node.NOTHING : branch(choice.whenFalse()));
        } else if (statement instanceof Return result) {
            return context.functions.giveBack(result);
        } else if (statement instanceof Loop loop) {
            return loop(loop);
        } else if (statement instanceof ForEach loop) {
            return forEach(loop);
        } else if (statement instanceof Switch choice) {
            return context.scoped(() -> cases(choice));
        } else if (statement instanceof Try attempt) {
            return attempt(attempt);
        }
        Jump jump = (Jump) statement;
        Object label = jump.continues() ? context.body.continueLabel() : context.body.breakLabel();
        if (label == null) {
            throw new Fault(
                    jump.span(), "there is no loop to " + (jump.continues() ? "continue" : "break out of") + " here");
        }
        return Node.leave(label);
    }

    private Node branch(Statement statement) {
        return context.scoped(() -> check(statement));
    }

    private Node condition(Expression condition) {
        return context.recovering(() -> context.expressions.condition(condition), Node.bool(false));
    }

    private Node declaration(Declare declare) {
        Scope scope = declare.binding() == Mutability.HOISTED ? context.scope.function() : context.scope;
        Scope.Named earlier = scope.own(declare.name());
        Expression written = declare.value();
        if (earlier != null && declare.binding() == Mutability.HOISTED) {
            return written == null
                    ? Node.NOTHING
                    : context.expressions.effect(new Expression.Assign(
                            declare.span(), "", new Expression.Name(declare.span(), declare.name()), written));
        }
        if (earlier != null && context.spelling != Spelling.PSEUDO_RUST) {
            throw new Fault(declare.span(), declare.name() + " is declared twice");
        }
        List<Node> steps = new ArrayList<>();
        try {
            Type type = declare.type() == null ? null : context.valueType(declare.type());
            if (type != null
                    && type.is(Kind.RECORD)
                    && written instanceof Expression.Member whole
                    && whole.name().equals("*")) {
                return Node.sequence(
                        bind(scope, declare, Conversions.initial(type), declare.span()),
                        context.records.copy(new Expression.Name(declare.span(), declare.name()), written, true));
            }
            Node value = written != null
                    ? context.expressions.withFallback(written, steps)
                    : type != null && context.ctl2 ? Conversions.initial(type) : Node.constant(Type.NULL, null);
            Node bound = bind(scope, declare, value, written == null ? declare.span() : written.span());
            context.dateSetters.noteDeclared(
                    requireNonNull(scope.own(declare.name())).variable());
            return Node.after(steps, bound);
        } catch (Fault fault) {
            scope.declare(declare.name(), new Scope.Named(new Variable(Type.BROKEN), false, null));
            throw fault;
        }
    }

    /** Declares a variable in the current scope and gives it its first value. */
    Node bind(Declare declare, Node value) {
        return bind(context.scope, declare, value, declare.span());
    }

    private Node bind(Scope scope, Declare declare, Node value, Span span) {
        Scope.Named named = declare(scope, declare, value.type());
        return context.noting.assigned(
                context.assignments.save(named, declare.name(), value, span),
                declare.span(),
                () -> Node.load(named.variable()));
    }

    Scope.Named declare(Scope scope, Declare declare, Type first) {
        String inferenceKey = declare.type() == null ? context.body.keyAt(declare.span()) + declare.name() : null;
        Type type = declare.type() != null
                ? context.valueType(declare.type())
                : context.inferredTypes.first(requireNonNull(inferenceKey), first);
        Variable variable = scope == context.globals ? new Variable(type, context.globalCount++) : new Variable(type);
        Scope.Named named = new Scope.Named(variable, declare.binding() == Mutability.CONSTANT, inferenceKey);
        scope.declare(declare.name(), named);
        return named;
    }

    private Node loop(Loop loop) {
        Object end = new Object();
        Node test = loop.condition() == null
                ? Node.NOTHING
                : Node.sequence(
                        Node.mark(loop.condition().span().start()),
                        Node.choice(condition(loop.condition()), Node.NOTHING, Node.leave(end)));
        List<Node> steps = new ArrayList<>(List.of(loopBody(loop.body(), end)));
        for (Expression update : loop.updates()) {
            steps.add(check(new Evaluate(update.span(), update)));
        }
        steps.add(loop.testsFirst() ? 0 : 1, test);
        return repeat(end, steps);
    }

    private Node loopBody(Statement body, Object end) {
        Object next = new Object();
        return Node.labeled(
                next,
                context.within(new Scope(context.scope, false), context.body.withJumps(end, next), () -> check(body)));
    }

    /** Repeats the steps until one leaves the label. */
    static Node repeat(Object end, List<Node> steps) {
        return Node.labeled(end, Node.of(Operation.Control.REPEAT, Type.VOID, Node.after(steps, poll())));
    }

    static Node poll() {
        return Node.invoke(Type.VOID, Machine.class, "poll", Node.MACHINE);
    }

    /** Runs the body on each element of a list and its position, until it leaves the label. */
    Node each(Node source, Object end, BiFunction<Node, Node, Node> body) {
        List<Node> steps = new ArrayList<>();
        Node list = source.kept(steps);
        Variable counter = new Variable(Type.INTEGER);
        Node position = Node.load(counter);
        steps.add(Node.save(counter, Node.integer(0)));
        List<Node> round = new ArrayList<>();
        Node more = Node.invoke(
                Type.BOOLEAN,
                Comparisons.class,
                "orderLongs",
                position,
                Node.invoke(Type.INTEGER, Containers.class, "size", list),
                Node.integer(Comparisons.LESS));
        round.add(Node.choice(more, Node.NOTHING, Node.leave(end)));
        round.add(body.apply(context.expressions.element(list, position).kept(round), position));
        round.add(Node.save(
                counter, Node.invoke(Type.INTEGER, Arithmetic.class, "addWrapping", position, Node.integer(1))));
        return Node.after(steps, repeat(end, round));
    }

    /** What a loop over this value visits, as a list that is never null. */
    static Node elements(Node source, Span span) {
        Type type = source.type();
        if (type.parts().isEmpty() && !type.is(Kind.STRING) && !type.is(Kind.NULL)) {
            throw new Fault(span, "cannot loop over " + Conversions.a(type));
        }
        return Node.invoke(
                Type.list(type.parts().isEmpty() ? type : type.element()), Containers.class, "values", source);
    }

    private Node forEach(ForEach loop) {
        List<Node> steps = new ArrayList<>();
        Node source = context.expressions.value(loop.source()).kept(steps);
        Declare first = loop.variables().get(0);
        boolean pairs = loop.variables().size() == 2;
        Type type = source.type();
        Node list = type.is(Kind.RECORD) && first.type() != null
                ? fieldsOfType(source, context.valueType(first.type()))
                : elements(source, loop.source().span());
        if (loop.keys() || pairs) {
            list = Node.invoke(
                    Type.list(type.is(Kind.MAP) ? type.key() : Type.INTEGER), Containers.class, "keys", source);
        }
        Object end = new Object();
        return Node.after(
                steps,
                each(
                        list,
                        end,
                        (element, position) -> context.scoped(() -> Node.sequence(
                                bind(first, element),
                                pairs
                                        ? bind(loop.variables().get(1), context.expressions.element(source, element))
                                        : Node.NOTHING,
                                loopBody(loop.body(), end)))));
    }

    private Node fieldsOfType(Node record, Type type) {
        FieldAccess fields = Records.of(record);
        return context.expressions.list(
                IntStream.range(0, fields.schema().size())
                        .mapToObj(i -> Records.get(fields, i))
                        .filter(value -> value.type().plain().equals(type))
                        .toList(),
                type);
    }

    /** Finds the number of the first case that matches, then runs every case from that one on. */
    private Node cases(Switch choice) {
        List<Node> steps = new ArrayList<>();
        Node value = context.expressions.value(choice.value()).kept(steps);
        Variable chosen = new Variable(Type.INTEGER);
        Object found = new Object();
        Object end = new Object();
        List<Node> search = new ArrayList<>();
        List<Node> bodies = new ArrayList<>();
        int otherwise = choice.cases().size();
        for (Case each : choice.cases()) {
            Node number = Node.integer(bodies.size());
            Expression label = each.label();
            if (label == null) {
                otherwise = bodies.size();
            } else {
                Node matches = context.recovering(
                        () -> context.operators.binary("==", value, context.expressions.value(label), label.span()),
                        Node.bool(false));
                search.add(Node.choice(
                        matches, Node.sequence(Node.save(chosen, number), Node.leave(found)), Node.NOTHING));
            }
            Node body = context.within(
                    context.scope, context.body.withJumps(end, context.body.continueLabel()), () -> all(each.body()));
            bodies.add(Node.choice(
                    context.operators.binary("<=", Node.load(chosen), number, choice.span()), body, Node.NOTHING));
        }
        steps.add(Node.labeled(found, Node.after(search, Node.save(chosen, Node.integer(otherwise)))));
        return Node.after(steps, Node.labeled(end, Node.sequence(bodies)));
    }

    private Node attempt(Try attempt) {
        if (context.body.inlined()) {
            throw Fault.unsupported(attempt.span(), "try in a function that stands within another");
        }
        Variable message = new Variable(Type.STRING);
        Node body = check(attempt.body());
        Node handler = context.scoped(() -> Node.sequence(
                attempt.error() == null ? Node.NOTHING : bind(attempt.error(), Node.load(message)),
                check(attempt.handler())));
        return Node.of(new Operation.Attempt(message), Type.VOID, body, handler);
    }
}
