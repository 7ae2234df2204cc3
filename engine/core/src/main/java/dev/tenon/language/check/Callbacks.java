package dev.tenon.language.check;

import dev.tenon.language.Span;
import dev.tenon.language.check.FunctionBody.Returns;
import dev.tenon.language.machine.CallbackReplace;
import dev.tenon.language.machine.CallbackSort;
import dev.tenon.language.machine.Containers;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Expression.Call;
import dev.tenon.language.syntax.Expression.Lambda;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.syntax.Statement;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Type.Kind;
import dev.tenon.language.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One call of a method that takes a function, such as {@code map}. It becomes a loop with the function's body in it. */
final class Callbacks {
    private static final Set<String> OF_LISTS =
            Set.of("map", "filter", "find", "findIndex", "some", "every", "forEach", "reduce", "sort");

    private final CheckContext context;
    private final Call call;
    private final Expression receiver;
    private final List<Node> steps = new ArrayList<>();
    private final Object end = new Object();

    Callbacks(CheckContext context, Call call, Expression receiver) {
        this.context = context;
        this.call = call;
        this.receiver = receiver;
    }

    /** Null if the call takes no function. */
    @Nullable
    Node call() {
        List<Expression> arguments = call.arguments();
        if (call.name().startsWith("replace") && arguments.size() == 2 && arguments.get(1) instanceof Lambda) {
            return replace();
        }
        if (!OF_LISTS.contains(call.name())
                || arguments.isEmpty()
                || (call.name().equals("find") && !isFunction(arguments.get(0)))) {
            return null;
        }
        Node source = context.expressions.value(receiver).kept(steps);
        Node list = Statements.elements(source, receiver.span());
        return Node.after(
                steps,
                switch (call.name()) {
                    case "map", "filter" -> collect(list);
                    case "reduce" -> reduce(list);
                    case "sort" -> sort(source);
                    case "forEach" ->
                        context.statements.each(
                                list,
                                end,
                                (element, position) -> apply(
                                                Returns.IGNORED,
                                                element,
                                                source.type().is(Kind.MAP)
                                                        ? context.expressions.element(
                                                                Node.invoke(
                                                                        Type.list(source.type()
                                                                                .key()),
                                                                        Containers.class,
                                                                        "keys",
                                                                        source),
                                                                position)
                                                        : position)
                                        .discarded());
                    default -> search(list);
                });
    }

    private Node collect(Node list) {
        boolean filters = call.name().equals("filter");
        Variable result = new Variable(Type.OBJECT);
        Type[] element = {list.type().element()};
        steps.add(Node.save(result, Node.invoke(Type.OBJECT, Containers.class, "newList")));
        steps.add(context.statements.each(list, end, (each, position) -> {
            Node value = filters ? each : apply(Returns.INFERRED, each, position);
            element[0] = value.type();
            Node add = Node.invoke(Type.VOID, Containers.class, "add", Node.load(result), value);
            return filters ? Node.choice(apply(Returns.TRUTH, each, position), add, Node.NOTHING) : add;
        }));
        return Node.load(result).as(Type.list(element[0]));
    }

    private Node search(Node list) {
        String name = call.name();
        boolean every = name.equals("every");
        Node otherwise = name.equals("find")
                ? Node.constant(list.type().element(), null)
                : name.equals("findIndex") ? Node.integer(-1) : Node.bool(every);
        Variable result = new Variable(otherwise.type());
        steps.add(Node.save(result, otherwise));
        steps.add(context.statements.each(list, end, (element, position) -> {
            Node test = apply(Returns.TRUTH, element, position);
            Node found = name.equals("find") ? element : name.equals("findIndex") ? position : Node.bool(!every);
            return Node.choice(
                    every ? Operators.not(test) : test,
                    Node.sequence(Node.save(result, found), Node.leave(end)),
                    Node.NOTHING);
        }));
        return Node.load(result);
    }

    private Node reduce(Node list) {
        boolean seeded = call.arguments().size() > 1;
        Node first = seeded
                ? context.expressions.value(call.arguments().get(1))
                : Node.constant(list.type().element(), null);
        String inferenceKey = context.body.keyAt(call.nameSpan()) + " total";
        Scope.Named total = new Scope.Named(
                new Variable(context.inferredTypes.first(inferenceKey, first.type())), false, inferenceKey);
        steps.add(context.assignments.save(total, "of reduce", first, call.span()));
        steps.add(context.statements.each(list, end, (element, position) -> {
            Node next = context.assignments.save(
                    total,
                    "of reduce",
                    apply(Returns.INFERRED, Node.load(total.variable()), element, position),
                    call.span());
            return seeded
                    ? next
                    : Node.choice(
                            context.conversions.truth(position, call.span()),
                            next,
                            context.assignments.save(total, "of reduce", element, call.span()));
        }));
        return Node.load(total.variable());
    }

    private Node sort(Node list) {
        if (!list.type().is(Kind.LIST)) {
            throw new Fault(receiver.span(), "only a list can be sorted, but this is " + Conversions.a(list.type()));
        }
        context.noteChange();
        Type element = list.type().element();
        Node sorting = Node.invoke(Type.OBJECT, CallbackSort.class, "of", list).kept(steps);
        Node order = apply(
                Returns.INFERRED,
                Node.invoke(element, CallbackSort.class, "left", sorting),
                Node.invoke(element, CallbackSort.class, "right", sorting));
        Node before = context.operators.binary(
                "<", order, Node.integer(0), call.arguments().get(0).span());
        steps.add(whileAsking(CallbackSort.class, sorting, before));
        return list;
    }

    private Node replace() {
        Node text = context.conversions.convert(
                context.expressions.value(receiver), Type.STRING, receiver.span(), call.name());
        Expression pattern = call.arguments().get(0);
        Node regex = context.conversions.convert(
                context.expressions.value(pattern), Type.REGEX, pattern.span(), call.name() + " with a function");
        Node replacing = Node.invoke(Type.OBJECT, CallbackReplace.class, "of", Node.MACHINE, text, regex)
                .kept(steps);
        Lambda function = (Lambda) call.arguments().get(1);
        List<Node> groups = IntStream.range(0, function.parameters().size())
                .mapToObj(i -> Node.invoke(Type.STRING, CallbackReplace.class, "group", replacing, Node.integer(i)))
                .toList();
        Node replacement = context.functions.inline(
                function.parameters(), function.body(), context.scope, groups, Returns.INFERRED, function.span());
        steps.add(whileAsking(CallbackReplace.class, replacing, context.conversions.toCountedText(replacement)));
        return Node.after(steps, Node.invoke(Type.STRING, CallbackReplace.class, "result", replacing));
    }

    private Node whileAsking(Class<?> type, Node asker, Node answer) {
        return Statements.repeat(
                end,
                List.of(Node.choice(
                        Node.invoke(Type.BOOLEAN, type, "asks", asker),
                        Node.invoke(Type.VOID, type, "answer", asker, answer),
                        Node.leave(end))));
    }

    private boolean isFunction(Expression expression) {
        return expression instanceof Lambda
                || (expression instanceof Name name && context.scope.find(name.name()) == null);
    }

    private Node apply(Returns returns, Node... arguments) {
        Expression function = call.arguments().get(0);
        Span span = function.span();
        if (!isFunction(function)) {
            throw new Fault(span, call.name() + " needs a function here");
        }
        if (function instanceof Name name) {
            List<Statement.Definition> own = context.functions.named(name.name());
            int count = call.name().equals("reduce") || call.name().equals("sort")
                    ? 2
                    : own.isEmpty() ? 1 : Math.min(2, own.get(0).parameters().size());
            List<String> names = List.of("<0>", "<1>").subList(0, count);
            function = new Lambda(
                    span,
                    names.stream()
                            .map(each -> new Statement.Declare(span, Statement.Mutability.CONSTANT, null, each, null))
                            .toList(),
                    new Statement.Return(
                            span,
                            new Call(
                                    span,
                                    null,
                                    name.name(),
                                    span,
                                    names.stream()
                                            .<Expression>map(each -> new Name(span, each))
                                            .toList())));
        }
        Lambda lambda = (Lambda) function;
        return context.functions.inline(
                lambda.parameters(), lambda.body(), context.scope, List.of(arguments), returns, span);
    }
}
