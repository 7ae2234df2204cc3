package dev.tenon.language.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.Inferred;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.language.FieldReference;
import dev.tenon.language.Output;
import dev.tenon.language.Side;
import dev.tenon.language.Span;
import dev.tenon.language.Spelling;
import dev.tenon.language.machine.DecimalMath;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Expression.Index;
import dev.tenon.language.syntax.Expression.Literal;
import dev.tenon.language.syntax.Expression.Member;
import dev.tenon.language.syntax.Expression.Port;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the ports and fields that code names, and collects the fields of inferred outputs. */
final class Ports {

    /** By offset. */
    final SortedMap<Integer, FieldReference> references = new TreeMap<>();

    /** By offset. See {@link dev.tenon.language.Program#indirectReferences}. */
    final SortedMap<Integer, FieldReference> indirectReferences = new TreeMap<>();

    private final CheckContext context;
    private final List<Schema> inputs;
    private final List<Output> outputs;
    private final List<List<Field>> inferred = new ArrayList<>();

    /** A port with one of its fields, or with none for the whole record. */
    record Reference(Side side, int port, @Nullable String field, boolean byPosition, Span span, Span nameSpan) {}

    Ports(CheckContext context) {
        this.context = context;
        this.inputs = context.environment.inputs();
        this.outputs = context.environment.outputs();
        outputs.forEach(output -> inferred.add(new ArrayList<>()));
    }

    /** Null if the expression is not a port or one of its fields. */
    @Nullable
    Reference reference(Expression expression, boolean target) {
        Reference written = written(expression, target);
        return written == null || target ? written : context.formulas.resolve(expression, written);
    }

    private @Nullable Reference written(Expression expression, boolean target) {
        Span span = expression.span();
        if (expression instanceof Port port) {
            Side side = side(port, target);
            int number = number(port, side);
            boolean shortField = port.side() == null
                    && (number < 0 || schema(side, 0).indexOf(port.port()) >= 0)
                    && !Character.isDigit((port.port() + " ").charAt(0));
            return checked(
                    new Reference(side, shortField ? 0 : number, shortField ? port.port() : null, false, span, span),
                    port);
        }
        Port port = null;
        String field = "";
        Span name = span;
        if (expression instanceof Member member && member.target() instanceof Port owner) {
            port = owner;
            field = member.name();
            name = member.nameSpan();
        } else if (expression instanceof Index index
                && index.target() instanceof Port owner
                && index.index() instanceof Literal literal
                && literal.value() instanceof String text) {
            port = owner;
            field = text;
            name = literal.span();
        }
        if (port == null) {
            return null;
        }
        Side side = side(port, target);
        int number = number(port, side);
        boolean member = expression instanceof Member;
        if (number < 0 && port.side() == null && !(member && field.equals("*"))) {
            return null;
        }
        boolean byPosition = member && field.length() < 9 && field.chars().allMatch(c -> c >= '0' && c <= '9');
        return checked(
                new Reference(
                        side,
                        port.port().isEmpty() ? 0 : number,
                        member && field.equals("*") ? null : field,
                        byPosition,
                        span,
                        name),
                port);
    }

    private Reference checked(Reference reference, Port written) {
        int count = reference.side == Side.INPUT ? inputs.size() : outputs.size();
        if (reference.port < 0 || reference.port >= count) {
            String side = reference.side == Side.INPUT ? "input" : "output";
            String known = count == 0
                    ? "this code has no " + side + "s"
                    : count == 1 ? "only " + side + " 0 is connected" : "the " + side + "s are 0 to " + (count - 1);
            throw new Fault(
                    written.span(),
                    "there is no " + side + " " + (reference.port < 0 ? written.port() : reference.port) + "; "
                            + known);
        }
        context.probe.sawMember(reference.nameSpan, Type.record(schema(reference.side, reference.port)));
        if (context.body.isTopLevel()) {
            throw new Fault(reference.span, "the fields of ports can be used only inside a function");
        }
        if (reference.side == Side.OUTPUT && outputs.get(reference.port) instanceof Output.Forbidden forbidden) {
            throw new Fault(reference.span, forbidden.message());
        }
        return reference;
    }

    /** The position of the referenced field. */
    int field(Reference reference) {
        String name = requireNonNull(reference.field);
        Schema schema = schema(reference.side, reference.port);
        int index = reference.byPosition ? Integer.parseInt(name) : schema.indexOf(name);
        boolean found = index >= 0 && index < schema.size();
        mention(reference, found ? schema.field(index).name() : name);
        if (!found) {
            String port = (reference.side == Side.INPUT ? "input " : "output ") + reference.port;
            throw new Fault(
                    reference.nameSpan,
                    port + " has no field " + Values.quoted(name) + Names.didYouMean(name, schema.names()));
        }
        return index;
    }

    void mention(Reference reference, String name) {
        if (reference.byPosition || context.sources.isImported(reference.span)) {
            return;
        }
        boolean destructured =
                context.spelling == Spelling.DEFAULT && !context.sources.code().startsWith("$", reference.span.start());
        Span span = destructured ? reference.nameSpan : reference.span;
        (destructured ? indirectReferences : references)
                .put(span.start(), new FieldReference(reference.side, reference.port, name, span));
    }

    /** Notes the name of a field of a record, if that record has the fields of a port. */
    void mentionIn(Type record, String name, Span span) {
        Type.Origin origin = record.origin();
        if (origin != null && !context.sources.isImported(span)) {
            indirectReferences.put(span.start(), new FieldReference(origin.side(), origin.port(), name, span));
        }
    }

    boolean isInferred(Reference reference) {
        return reference.side == Side.OUTPUT && outputs.get(reference.port) instanceof Output.Inferred;
    }

    /** Gives an inferred output a field that can hold the value, and returns its position. */
    int infer(int port, String name, Node value, Span span) {
        requireScalar(value, span);
        List<Field> fields = inferred.get(port);
        String key = "out " + port + " " + name;
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(name)) {
                context.inferredTypes.widen(key, value.type());
                // The field is no longer a plain copy of one column.
                fields.set(i, withDoubtOf(value, fields.get(i).withoutProperties(Set.of(Inferred.PROPERTY))));
                return i;
            }
        }
        return append(port, name, context.inferredTypes.first(key, value.type()), value);
    }

    static void requireScalar(Node value, Span span) {
        if (!value.type().isScalar() && !value.type().is(Type.Kind.NULL)) {
            throw new Fault(span, "a field cannot hold " + Conversions.a(value.type()));
        }
    }

    /** Gives an inferred output one more field, even if it has one of this name, and returns its position. */
    int append(int port, String name, Type type, Node value) {
        List<Field> fields = inferred.get(port);
        Field source = source(value);
        if (source != null && Type.of(source).equals(type)) {
            fields.add(source.withName(name).withoutLayout());
        } else {
            fields.add(withDoubtOf(value, type.asField(name)));
        }
        return fields.size() - 1;
    }

    private Field withDoubtOf(Node value, Field field) {
        return Optional.ofNullable(context.doubtfulText.origin(value))
                .flatMap(Doubt::of)
                .map(doubt -> doubt.on(field))
                .orElse(field);
    }

    /** The input field of which this value is a plain copy. */
    @Nullable
    Field source(Node value) {
        Field field = stored(value).operation() instanceof Operation.ReadInput read
                ? inputs.get(read.port()).field(read.field())
                : null;
        return field != null && Type.of(field).equals(value.type()) ? field : null;
    }

    /** A field's value as its column stores it. */
    static Node stored(Node value) {
        return value.invokes(DecimalMath.class, "ofUnscaled") ? value.operand(0) : value;
    }

    FieldAccess fields(Side side, int port) {
        int firstSlot = side == Side.INPUT
                ? inputs.subList(0, port).stream().mapToInt(Schema::size).sum()
                : 0;
        return new FieldAccess() {
            @Override
            public Schema schema() {
                return Ports.this.schema(side, port);
            }

            @Override
            public Node read(int field) {
                return Node.of(
                        side == Side.INPUT
                                ? new Operation.ReadInput(port, field, firstSlot + field)
                                : new Operation.ReadOutput(port, field),
                        Records.storedType(schema().field(field)));
            }

            @Override
            public Node write(int field, Node stored) {
                return Node.of(new Operation.WriteOutput(port, field), Type.VOID, stored);
            }
        };
    }

    /** Has no fields if the port is forbidden, absent or not assigned yet. */
    Schema schema(Side side, int port) {
        if (side == Side.INPUT && port < inputs.size()) {
            return inputs.get(port);
        }
        boolean exists = side == Side.OUTPUT && port < outputs.size();
        if (exists && outputs.get(port) instanceof Output.Declared declared) {
            return declared.schema();
        }
        return Schema.of("out" + port, exists ? inferred.get(port) : List.of());
    }

    Type recordType(Side side, int port) {
        return Type.record(schema(side, port), new Type.Origin(side, port));
    }

    Optional<Type> recordNamed(String name) {
        for (Side side : Side.values()) {
            int port = portNamed(name, side);
            if (port >= 0) {
                return Optional.of(recordType(side, port));
            }
        }
        return Optional.empty();
    }

    private int number(Port port, Side side) {
        String text = port.port();
        boolean digits = !text.isEmpty() && text.length() < 9 && text.chars().allMatch(c -> c >= '0' && c <= '9');
        return digits ? Integer.parseInt(text) : context.ctl2 ? portNamed(text, side) : -1;
    }

    private int portNamed(String name, Side side) {
        int count = side == Side.INPUT ? inputs.size() : outputs.size();
        return IntStream.range(0, count)
                .filter(port -> schema(side, port).name().equals(name))
                .findFirst()
                .orElse(-1);
    }

    private static Side side(Port port, boolean target) {
        return requireNonNullElse(port.side(), target ? Side.OUTPUT : Side.INPUT);
    }
}
