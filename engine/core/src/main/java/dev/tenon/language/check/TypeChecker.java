package dev.tenon.language.check;

import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.language.Contract;
import dev.tenon.language.Environment;
import dev.tenon.language.FieldAssignment;
import dev.tenon.language.FieldReference;
import dev.tenon.language.Output;
import dev.tenon.language.Side;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.syntax.Parser;
import dev.tenon.language.syntax.Sources;
import dev.tenon.language.syntax.Statement;
import dev.tenon.language.syntax.Statement.Block;
import dev.tenon.language.syntax.Statement.Definition;
import dev.tenon.language.syntax.Statement.Evaluate;
import dev.tenon.language.syntax.Statement.Return;
import dev.tenon.language.tree.Type;
import dev.tenon.language.tree.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses code and checks it until its inferred types have settled. */
public final class TypeChecker {
    private static final int MOST_PASSES = 40;
    private static final Span START = new Span(0, 0);
    private static final Pattern OTHER_LANGUAGE = Pattern.compile(
            "(?m)^\\s*+(?://#(?:TL|CTL1)\\b|(?:public\\s++)?(?:final\\s++)?class\\s++\\w++\\s++(?:extends|implements)\\b)");

    private TypeChecker() {}

    public static CheckResult check(
            Sources sources, Spelling spelling, Environment environment, CompletionProbe probe) {
        return check(sources, spelling, environment, probe, new Noting(sources, false));
    }

    /** As {@link #check}, for code whose statements note their values as they run. */
    public static CheckResult checkNoting(Sources sources, Spelling spelling, Environment environment) {
        return check(sources, spelling, environment, new CompletionProbe(-1), new Noting(sources, true));
    }

    private static CheckResult check(
            Sources sources, Spelling spelling, Environment environment, CompletionProbe probe, Noting noting) {
        List<Fault> syntaxFaults = new ArrayList<>();
        Matcher other = OTHER_LANGUAGE.matcher(sources.code());
        if (other.find()) {
            return failed(
                    environment,
                    Fault.unsupported(
                            new Span(other.start(), other.end()),
                            other.group().contains("#") ? "CTL1" : "a transform in Java"));
        }
        try {
            List<Statement> written = Parser.parse(sources, spelling, environment.resources(), syntaxFaults);
            List<Statement> statements = environment.contract().kind() == Contract.Kind.FORMULAS
                    ? FormulaResults.asTransform(written, syntaxFaults)
                    : asFunctions(written, environment);
            InferredTypes inferredTypes = new InferredTypes(new Conversions(spelling == Spelling.CTL2));
            for (int pass = 0; pass < MOST_PASSES; pass++) {
                CheckContext context = new CheckContext(environment, spelling, sources, inferredTypes, probe, noting);
                context.formulas.define(written);
                context.functions.define(statements);
                Unit unit = new EntryFunctions(context).build(context.statements.all(statements));
                boolean stateless = isStateless(context, unit);
                context.functions.checkUnused();
                if (!inferredTypes.takeChange()) {
                    // If there are syntax errors, only those are reported. Type errors are then mostly their
                    // consequences.
                    return new CheckResult(
                            unit,
                            syntaxFaults.isEmpty() ? context.faults : syntaxFaults,
                            outputs(context),
                            List.copyOf(context.ports.references.values()),
                            List.copyOf(context.ports.indirectReferences.values()),
                            assignments(context),
                            context.functions.names(),
                            stateless);
                }
            }
            return failed(
                    environment,
                    new Fault(
                            START,
                            "the types in this code do not settle; a list or map may have been put into itself"));
        } catch (TenonException e) {
            return failed(environment, new Fault(START, e.getMessage()));
        } catch (StackOverflowError e) {
            return failed(environment, new Fault(START, "the code is nested too deeply"));
        }
    }

    /** A condition may be a bare expression, which then is the result of {@code filter()}. */
    private static List<Statement> asFunctions(List<Statement> statements, Environment environment) {
        int last = statements.size() - 1;
        boolean bare = environment.contract().kind() == Contract.Kind.CONDITION
                && last >= 0
                && statements.stream()
                        .noneMatch(statement -> statement instanceof Definition definition
                                && definition.name().equals("filter"));
        if (!bare || !(statements.get(last) instanceof Evaluate condition)) {
            return statements;
        }
        List<Statement> all = new ArrayList<>(statements);
        all.set(
                last,
                new Definition(
                        condition.span(),
                        "filter",
                        List.of(),
                        null,
                        new Return(condition.span(), condition.expression())));
        return all;
    }

    private static boolean isStateless(CheckContext context, Unit unit) {
        boolean shares = context.changesContainers
                && context.globals.visible().values().stream().anyMatch(Type::isMutable);
        return !context.stateful
                && !shares
                && !unit.entries().containsKey("postExecute")
                && context.environment.errorActions().isBlank();
    }

    private static List<@Nullable Schema> outputs(CheckContext context) {
        List<@Nullable Schema> schemas = new ArrayList<>();
        for (Output output : context.environment.outputs()) {
            Schema schema = context.ports.schema(Side.OUTPUT, schemas.size());
            schemas.add(output instanceof Output.Declared || schema.size() > 0 ? schema : null);
        }
        return schemas;
    }

    private static List<FieldAssignment> assignments(CheckContext context) {
        List<FieldAssignment> found = new ArrayList<>();
        for (Contract.Entry entry : context.environment.contract().entries()) {
            for (Definition definition : context.functions.named(entry.name())) {
                for (Statement statement :
                        definition.body() instanceof Block block ? block.statements() : List.<Statement>of()) {
                    if (statement instanceof Evaluate evaluate
                            && evaluate.expression() instanceof Expression.Assign assign
                            && assign.operator().isEmpty()) {
                        FieldReference target = context.ports.references.get(
                                assign.target().span().start());
                        if (target != null && target.side() == Side.OUTPUT) {
                            found.add(new FieldAssignment(
                                    target, valueSpan(assign, context.sources.code()), evaluate.span()));
                        }
                    }
                }
            }
        }
        found.sort(Comparator.comparingInt(assignment -> assignment.statement().start()));
        return found;
    }

    /** With the brackets around the value, which its own span leaves out. */
    private static Span valueSpan(Expression.Assign assign, String code) {
        int start = code.indexOf('=', assign.target().span().end()) + 1;
        while (start < assign.value().span().start() && Character.isWhitespace(code.charAt(start))) {
            start++;
        }
        return new Span(start, assign.span().end());
    }

    private static CheckResult failed(Environment environment, Fault fault) {
        List<@Nullable Schema> outputs = new ArrayList<>();
        environment
                .outputs()
                .forEach(output -> outputs.add(output instanceof Output.Declared declared ? declared.schema() : null));
        return new CheckResult(
                new Unit(Map.of(), 0), List.of(fault), outputs, List.of(), List.of(), List.of(), Set.of(), true);
    }
}
