package dev.tenon.language.check;

import dev.tenon.language.Contract;
import dev.tenon.language.Span;
import dev.tenon.language.check.FunctionBody.Returns;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.syntax.Statement.Declare;
import dev.tenon.language.syntax.Statement.Definition;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Routine;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Unit;
import dev.tenon.language.tree.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Wraps the functions that a component calls, so that each takes no parameters and gives a long. */
final class EntryFunctions {
    private final CheckContext context;
    private final Map<String, Routine> routines = new LinkedHashMap<>();

    EntryFunctions(CheckContext context) {
        this.context = context;
    }

    /** @param globals the statements that stand outside functions */
    Unit build(Node globals) {
        List<Node> start = new ArrayList<>(List.of(globals));
        for (String name : List.of("init", "preExecute")) {
            start.add(lifeCycle(name));
        }
        if (!context.globals.visible().isEmpty() || start.stream().anyMatch(step -> !isEmpty(step))) {
            add(Unit.START, Node.sequence(start));
        }
        if (!context.functions.named("postExecute").isEmpty()) {
            add("postExecute", lifeCycle("postExecute"));
        }
        for (Contract.Entry entry : context.environment.contract().entries()) {
            context.recovering(() -> entry(entry), Node.NOTHING);
        }
        if (!context.functions.named("getMessage").isEmpty()) {
            add(
                    "getMessage",
                    context.recovering(
                            () -> {
                                Node message = call("getMessage", List.of(), null);
                                return message.type().is(Type.Kind.VOID)
                                        ? message
                                        : Node.invoke(Type.VOID, Machine.class, "give", Node.MACHINE, message);
                            },
                            Node.NOTHING));
        }
        return new Unit(routines, context.globalCount);
    }

    /**
     * The call of a function such as {@code init}, or nothing if it is absent or empty. CloverETL's templates define
     * them all with empty bodies, and calling one would make the code stateful and so confine it to one core.
     */
    private Node lifeCycle(String name) {
        if (context.functions.named(name).isEmpty()) {
            return Node.NOTHING;
        }
        Node call = context.recovering(
                () -> call(
                        name,
                        name.equals("init")
                                ? List.of(Node.integer(
                                        context.environment.outputs().size()))
                                : List.of(),
                        Returns.IGNORED),
                Node.NOTHING);
        return call.operation() instanceof Operation.Run run
                        && isEmpty(run.routine().body())
                ? Node.NOTHING
                : call;
    }

    private static boolean isEmpty(Node node) {
        Operation operation = node.operation();
        boolean idle = operation == Operation.Control.SEQUENCE
                || operation instanceof Operation.Mark
                || operation instanceof Operation.Labeled
                || operation instanceof Operation.Leave
                || operation instanceof Operation.Constant;
        return idle && node.operands().stream().allMatch(EntryFunctions::isEmpty);
    }

    private Node entry(Contract.Entry entry) {
        String name = entry.name();
        if (context.functions.named(name).isEmpty()) {
            if (entry.required()) {
                List<String> others = List.copyOf(context.functions.names());
                throw new Fault(
                        new Span(0, 0),
                        "the code needs a function " + name + "()"
                                + (others.isEmpty() ? "" : ", but has only " + String.join(", ", others)));
            }
            return Node.NOTHING;
        }
        List<Node> arguments = new ArrayList<>();
        for (Contract.Value parameter : entry.parameters()) {
            Type type = parameter == Contract.Value.ACCUMULATOR
                    ? Functions.accumulator(context.environment)
                    : parameter == Contract.Value.BOOLEAN ? Type.BOOLEAN : Type.INTEGER;
            arguments.add(Node.invoke(type, Machine.class, "argument", Node.MACHINE, Node.integer(arguments.size())));
        }
        Returns returns =
                switch (entry.result()) {
                    case PORTS -> Returns.PORTS;
                    case INTEGER, CODE -> Returns.INTEGER;
                    case BOOLEAN -> Returns.TRUTH;
                    default -> Returns.IGNORED;
                };
        Node call = call(name, arguments, returns);
        Definition definition = context.functions.named(name).get(0);
        if ((returns == Returns.PORTS || entry.result() == Contract.Value.INTEGER)
                && !context.ctl2
                && context.faults.isEmpty()
                && !gives(((Operation.Run) call.operation()).routine())) {
            context.faults.add(new Fault(
                    definition.span(),
                    name + "() must return "
                            + (entry.result() == Contract.Value.PORTS ? "ALL, SKIP, STOP or a port" : "an integer")));
        }
        add(
                name,
                context.functions.named(name + "OnError").isEmpty()
                        ? call
                        : guarded(call, name + "OnError", arguments, returns));
        return call;
    }

    private static boolean gives(Routine routine) {
        boolean[] found = {false};
        routine.body()
                .walk(node -> found[0] |= node.operation() instanceof Operation.Leave
                        || (node.operation() instanceof Operation.Invoke invoke
                                && invoke.method().getName().equals("raiseError")));
        return found[0];
    }

    private Node guarded(Node call, String handler, List<Node> arguments, Returns returns) {
        Variable message = new Variable(Type.STRING);
        Variable result = new Variable(Type.LONG);
        List<Node> all = new ArrayList<>(List.of(Node.load(message), Node.text("")));
        all.addAll(arguments);
        Node attempt = Node.of(
                new Operation.Attempt(message),
                Type.VOID,
                Node.save(result, asLong(call)),
                Node.save(result, asLong(call(handler, all, returns))));
        return Node.sequence(attempt, Node.load(result));
    }

    private Node call(String name, List<Node> available, @Nullable Returns returns) {
        Definition definition = context.functions.named(name).get(0);
        int count = definition.parameters().size();
        if (count > available.size()) {
            throw new Fault(
                    definition.span(),
                    name + "() takes "
                            + (available.isEmpty() ? "no parameters" : "only " + Overloads.describe(available)));
        }
        List<Node> arguments = new ArrayList<>(available.subList(0, count));
        Routine routine = context.functions.routine(
                definition, arguments.stream().map(Node::type).toList(), returns);
        for (int i = 0; i < count; i++) {
            Declare parameter = definition.parameters().get(i);
            if (isAbsentAccumulator(
                    arguments.get(i).type(), routine.parameters().get(i).type())) {
                arguments.set(i, unusedArgument(routine, routine.parameters().get(i), parameter));
                continue;
            }
            arguments.set(
                    i,
                    context.conversions.convert(
                            arguments.get(i),
                            routine.parameters().get(i).type(),
                            parameter.span(),
                            "parameter " + parameter.name()));
        }
        return Node.run(routine, arguments);
    }

    /** Whether code declares the accumulator as some record, although the node has no metadata for one. */
    private boolean isAbsentAccumulator(Type given, Type declared) {
        return context.environment.accumulator() == null
                && given.is(Type.Kind.RECORD)
                && declared.is(Type.Kind.RECORD)
                && !declared.equals(given);
    }

    /** CloverETL lets such code run. It must not use the parameter, since no record is kept between the calls. */
    private static Node unusedArgument(Routine routine, Variable variable, Declare parameter) {
        routine.body().walk(node -> {
            if (node.operation() instanceof Operation.Load load
                    && load.variable().equals(variable)) {
                throw new Fault(
                        parameter.span(),
                        "the code uses " + parameter.name()
                                + ", but the node has no accumulator; set groupAccumulatorMetadataId to the id of its metadata");
            }
        });
        return Node.constant(variable.type(), null);
    }

    private void add(String name, Node body) {
        routines.put(name, Routine.of(List.of(), asLong(body)));
    }

    private static Node asLong(Node node) {
        return node.type().isLong() ? node : Node.sequence(node, Node.constant(Type.LONG, 0L));
    }
}
