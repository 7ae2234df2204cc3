package dev.tenon.language.check;

import dev.tenon.data.Field;
import dev.tenon.data.FieldType;
import dev.tenon.data.Names;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import dev.tenon.language.Contract;
import dev.tenon.language.Side;
import dev.tenon.language.Span;
import dev.tenon.language.machine.DecimalMath;
import dev.tenon.language.machine.FieldDefaults;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.machine.Row;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Expression.Literal;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Operation;
import dev.tenon.language.tree.Type;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes fields, and copies whole records field by field. */
final class Records {
    private final CheckContext context;

    Records(CheckContext context) {
        this.context = context;
    }

    static Type storedType(Field field) {
        return field.type() == FieldType.DECIMAL && field.storedAsLong() ? Type.LONG : Type.of(field);
    }

    static Node get(FieldAccess record, int index) {
        Field field = record.schema().field(index);
        return field.type() == FieldType.DECIMAL && field.storedAsLong()
                ? Node.invoke(
                        Type.of(field),
                        DecimalMath.class,
                        "ofUnscaled",
                        record.read(index),
                        Node.integer(field.scale()))
                : record.read(index);
    }

    Node set(FieldAccess record, int index, Node value, Span span) {
        Field field = record.schema().field(index);
        Field source = context.ports.source(value);
        boolean required = FieldDefaults.isRequired(field);
        if (source != null && field.holdsColumnOf(source) && !required) {
            return record.write(index, Ports.stored(value));
        }
        Type type = Type.of(field).plain();
        Node stored = context.conversions.convert(value, type, span, "field " + Values.quoted(field.name()));
        if (required) {
            stored = Node.invoke(type, FieldDefaults.class, "orDefault", stored, Node.object(field));
        }
        if (field.type() == FieldType.DECIMAL) {
            Node rounding = Node.object(context.ctl2 ? RoundingMode.DOWN : RoundingMode.HALF_UP);
            stored = Node.invoke(
                    storedType(field),
                    DecimalMath.class,
                    field.storedAsLong() ? "unscaled" : "fitted",
                    stored,
                    Node.object(field),
                    rounding);
        }
        return record.write(index, stored);
    }

    /** The fields of a record that the node gives; it is evaluated at each use. */
    static FieldAccess of(Node row) {
        return new FieldAccess() {
            @Override
            public Schema schema() {
                return row.type().schema();
            }

            @Override
            public Node read(int field) {
                Type type = storedType(schema().field(field));
                return Node.invoke(type, Row.class, type.isLong() ? "getLong" : "getObject", row, Node.integer(field));
            }

            @Override
            public Node write(int field, Node stored) {
                return Node.invoke(
                        Type.VOID,
                        Row.class,
                        stored.type().isLong() ? "setLong" : "setObject",
                        row,
                        Node.integer(field),
                        stored);
            }
        };
    }

    static int field(Schema schema, String name, Span span) {
        int index = name.matches("\\d{1,8}") ? Integer.parseInt(name) : schema.indexOf(name);
        if (index < 0 || index >= schema.size()) {
            throw new Fault(
                    span,
                    "record " + schema.name() + " has no field " + Values.quoted(name)
                            + Names.didYouMean(name, schema.names()));
        }
        return index;
    }

    /** A port's record as a value: an output itself, or a copy of an input. */
    Node whole(Ports.Reference port) {
        FieldAccess fields = context.ports.fields(port.side(), port.port());
        Type type = context.ports.recordType(port.side(), port.port());
        if (port.side() == Side.OUTPUT) {
            if (context.ports.isInferred(port)) {
                throw new Fault(port.span(), "an output without metadata can be used only field by field");
            }
            return Node.of(new Operation.OutputRecord(port.port()), type);
        }
        List<Node> steps = new ArrayList<>();
        Node row = Conversions.initial(type).kept(steps);
        for (int i = 0; i < fields.schema().size(); i++) {
            steps.add(of(row).write(i, fields.read(i)));
        }
        return Node.after(steps, row);
    }

    /** Copies the fields that pair up and can be converted. Without a source, it clears the target. */
    Node copy(Expression target, @Nullable Expression source, boolean byName) {
        List<Node> steps = new ArrayList<>();
        Ports.Reference port = context.ports.reference(target, true);
        if (port != null && port.side() == Side.INPUT) {
            throw Assignments.inputIsFixed(port.span());
        }
        if (port != null) {
            context.formulas.refuseAssignment(port.span());
        }
        FieldAccess to = fields(target, true, steps);
        if (source == null || (source instanceof Literal literal && literal.value() == null)) {
            return Node.after(steps, clear(to));
        }
        FieldAccess from = fields(source, false, steps);
        Schema schema = from.schema();
        if (port != null && context.ports.isInferred(port)) {
            for (int i = 0; i < schema.size(); i++) {
                context.ports.infer(port.port(), schema.field(i).name(), get(from, i), target.span());
            }
        }
        int[] partners = partners(to.schema(), schema, byName);
        for (int i = 0; i < partners.length; i++) {
            Node value = partners[i] < 0
                    ? null
                    : narrowed(get(from, partners[i]), to.schema().field(i), source.span());
            if (value != null) {
                steps.add(set(to, i, value, source.span()));
            }
        }
        Node copied = Node.sequence(steps).discarded();
        Ports.Reference input = context.ports.reference(source, false);
        boolean mayBeMissing = context.environment.contract().kind() == Contract.Kind.JOIN;
        if (context.ctl2
                && mayBeMissing
                && input != null
                && input.side() == Side.INPUT
                && port != null
                && !context.ports.isInferred(port)
                && Arrays.stream(partners).anyMatch(partner -> partner < 0)) {
            // In CloverETL, copying from the missing side of an outer join clears the whole target, including the
            // fields that the source does not have.
            return Node.choice(
                    Node.invoke(Type.BOOLEAN, Machine.class, "isMissing", Node.MACHINE, Node.integer(input.port())),
                    clear(to),
                    copied);
        }
        return copied;
    }

    private static Node clear(FieldAccess record) {
        List<Node> steps = new ArrayList<>();
        FieldAccess cleared =
                of(Conversions.initial(Type.record(record.schema())).kept(steps));
        for (int i = 0; i < record.schema().size(); i++) {
            steps.add(record.write(i, cleared.read(i)));
        }
        return Node.after(steps, Node.NOTHING);
    }

    /** CTL2 cuts numbers to fit and passes over other mismatches; elsewhere the usual rules of assignment hold. */
    private @Nullable Node narrowed(Node value, Field field, Span span) {
        Type to = Type.of(field).plain();
        if (!context.ctl2 || context.conversions.tryConvert(value, to) != null) {
            return value;
        }
        if (!to.isNumeric() || !value.type().isNumeric()) {
            return null;
        }
        String function = value.type() + "2" + to;
        return context.overloads.call(function.replace("number", "double"), span, List.of(value));
    }

    private FieldAccess fields(Expression record, boolean target, List<Node> steps) {
        Ports.Reference port = context.ports.reference(record, target);
        if (port != null && port.field() == null) {
            return context.ports.fields(port.side(), port.port());
        }
        Node row = context.expressions.value(record);
        if (!row.type().is(Type.Kind.RECORD)) {
            throw new Fault(record.span(), "this must be a record, but is " + Conversions.a(row.type()));
        }
        if (target) {
            context.noteChange();
            return of(row.kept(steps));
        }
        return of(context.operators
                .orElse(row, Conversions.initial(row.type()), record.span())
                .kept(steps));
    }

    /** For each target field, the source field that feeds it or -1. Exact names pair first. */
    private static int[] partners(Schema to, Schema from, boolean byName) {
        List<String> names = from.names();
        int[] partners = new int[to.size()];
        Arrays.setAll(partners, i -> byName ? names.indexOf(to.field(i).name()) : i < from.size() ? i : -1);
        BitSet taken = new BitSet();
        Arrays.stream(partners).filter(partner -> partner >= 0).forEach(taken::set);
        for (int i = 0; byName && i < partners.length; i++) {
            for (int j = 0; partners[i] < 0 && j < names.size(); j++) {
                if (!taken.get(j) && names.get(j).equalsIgnoreCase(to.field(i).name())) {
                    partners[i] = j;
                    taken.set(j);
                }
            }
        }
        return partners;
    }
}
