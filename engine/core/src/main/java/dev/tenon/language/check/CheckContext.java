package dev.tenon.language.check;

import dev.tenon.data.FieldType;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.Side;
import dev.tenon.language.Spelling;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.syntax.Sources;
import dev.tenon.language.syntax.TypeName;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What the parts of the type checker share during one pass over the code. */
final class CheckContext {
    /** Bounds the work on functions that are checked once per call or per argument type. */
    private static final int MOST_STEPS = 1_000_000;

    final Environment environment;
    final Spelling spelling;
    final boolean ctl2;
    final Sources sources;
    final InferredTypes inferredTypes;
    final CompletionProbe probe;
    final List<Fault> faults = new ArrayList<>();
    final Scope globals = new Scope(null, true);

    final Noting noting;
    final Conversions conversions;
    final Operators operators;
    final Ports ports;
    final DoubtfulText doubtfulText;
    final Expressions expressions = new Expressions(this);
    final Assignments assignments = new Assignments(this);
    final FormulaResults formulas = new FormulaResults(this);
    final DateSetters dateSetters = new DateSetters(this);
    final Records records = new Records(this);
    final Calls calls = new Calls(this);
    final ResourceCalls resources = new ResourceCalls(this);
    final Overloads overloads = new Overloads(this);
    final Statements statements = new Statements(this);
    final Functions functions = new Functions(this);

    Scope scope = globals;
    FunctionBody body = FunctionBody.topLevel();
    int globalCount;
    boolean stateful;
    /** Whether a function changes a list, map or record, which a global may share. */
    boolean changesContainers;

    private int steps;

    /** Whether the expression being checked goes to the log, where the text {@code null} is no loss. */
    boolean inMessage;

    CheckContext(
            Environment environment,
            Spelling spelling,
            Sources sources,
            InferredTypes inferredTypes,
            CompletionProbe probe,
            Noting noting) {
        this.noting = noting;
        this.environment = environment;
        this.spelling = spelling;
        this.ctl2 = spelling == Spelling.CTL2;
        this.sources = sources;
        this.inferredTypes = inferredTypes;
        this.probe = probe;
        this.conversions = new Conversions(ctl2);
        this.operators = new Operators(this);
        this.ports = new Ports(this);
        this.doubtfulText = new DoubtfulText(this);
    }

    /**
     * Runs the check. If it throws a fault, records that and returns {@code standIn}, so that the rest of the code is
     * still checked.
     */
    Node recovering(Supplier<Node> check, Node standIn) {
        Scope outerScope = scope;
        FunctionBody outerBody = body;
        try {
            return check.get();
        } catch (Fault fault) {
            scope = outerScope;
            body = outerBody;
            if (!fault.getMessage().isEmpty()) {
                faults.add(fault);
            }
            return standIn;
        }
    }

    Node within(Scope innerScope, FunctionBody innerBody, Supplier<Node> check) {
        Scope outerScope = scope;
        FunctionBody outerBody = body;
        scope = innerScope;
        body = innerBody;
        try {
            return check.get();
        } finally {
            scope = outerScope;
            body = outerBody;
        }
    }

    Node scoped(Supplier<Node> check) {
        return within(new Scope(scope, false), body, check);
    }

    void step() {
        if (++steps > MOST_STEPS) {
            throw new TenonException("the code is too complex: it expands to more than " + MOST_STEPS + " expressions");
        }
    }

    void noteChange() {
        changesContainers |= !body.isTopLevel();
    }

    Type resolve(TypeName name) {
        List<TypeName> parts = name.arguments();
        if (name.name().equals("list") && parts.size() == 1) {
            return Type.list(valueType(parts.get(0)));
        }
        if (name.name().equals("map") && parts.size() == 2) {
            return Type.container(Type.Kind.MAP, valueType(parts.get(0)), valueType(parts.get(1)));
        }
        Schema accumulator = environment.accumulator();
        if (name.name().equals("VoidMetadata")
                || (accumulator != null && accumulator.name().equals(name.name()))) {
            return Functions.accumulator(environment);
        }
        return Type.named(name.name())
                .or(() -> ports.recordNamed(name.name()))
                .or(() -> environment.resources().metadata(name.name()).map(Type::record))
                .orElseThrow(() -> new Fault(
                        name.span(),
                        "there is no type or metadata \"" + name.name() + "\""
                                + Names.didYouMean(
                                        name.name(),
                                        Arrays.stream(FieldType.values())
                                                .map(FieldType::toString)
                                                .toList())));
    }

    Type valueType(TypeName name) {
        Type type = resolve(name);
        if (type.is(Type.Kind.VOID)) {
            throw new Fault(name.span(), "only a function can be void");
        }
        return type;
    }

    /** How code refers to the first input field of this name, in any letter case. */
    Optional<String> inputField(String name) {
        boolean brief = environment.contract().kind() == Contract.Kind.FORMULAS
                || (environment.contract().kind() == Contract.Kind.CONDITION
                        && environment.inputs().size() == 1
                        && spelling == Spelling.DEFAULT);
        return IntStream.range(0, environment.inputs().size())
                .boxed()
                .flatMap(port -> environment.inputs().get(port).names().stream()
                        .filter(name::equalsIgnoreCase)
                        .map(field -> brief
                                ? Spelling.shortReference(field)
                                : spelling.fieldReference(Side.INPUT, port, field)))
                .findFirst();
    }
}
