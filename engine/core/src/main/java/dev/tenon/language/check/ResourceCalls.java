package dev.tenon.language.check;

import dev.tenon.data.Field;
import dev.tenon.data.Names;
import dev.tenon.data.Values;
import dev.tenon.language.Resources;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.syntax.Expression;
import dev.tenon.language.syntax.Expression.Call;
import dev.tenon.language.syntax.Expression.Literal;
import dev.tenon.language.syntax.Expression.Member;
import dev.tenon.language.syntax.Expression.Name;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What code can do with {@code sequence(Name)}, {@code lookup(Name)} and {@code dictionary}. */
final class ResourceCalls {
    private final CheckContext context;

    ResourceCalls(CheckContext context) {
        this.context = context;
    }

    /** Null unless the expression is {@code dictionary.name}. */
    Resources.@Nullable Entry entry(Expression expression) {
        if (!(expression instanceof Member member && member.target() instanceof Name owner)
                || !owner.name().equals("dictionary")
                || context.scope.find(owner.name()) != null) {
            return null;
        }
        context.stateful = true;
        return context.environment
                .resources()
                .dictionaryEntry(member.name())
                .orElseThrow(
                        () -> new Fault(member.nameSpan(), "the dictionary has no entry \"" + member.name() + "\""));
    }

    static Node read(Resources.Entry entry) {
        return Node.invoke(
                Type.of(entry.field()).plain(), Machine.class, "readEntry", Node.MACHINE, Node.object(entry));
    }

    Node call(Call resource, Call method) {
        context.stateful = true;
        if (resource.arguments().isEmpty()) {
            throw new Fault(resource.span(), resource.name() + "() needs a name");
        }
        return resource.name().equals("sequence")
                ? sequence(resource, method)
                : lookup(resource.arguments().get(0), method);
    }

    private Node sequence(Call resource, Call method) {
        Expression name = resource.arguments().get(0);
        Resources.Counter counter = context.environment
                .resources()
                .sequence(word(name))
                .orElseThrow(() -> new Fault(name.span(), "there is no sequence \"" + word(name) + "\""));
        requireOneOf(method, List.of("next", "current", "reset"));
        Node value = Node.invoke(
                Type.LONG, Machine.class, "sequence", Node.MACHINE, Node.object(counter), Node.text(method.name()));
        return switch (resource.arguments().size() > 1
                ? word(resource.arguments().get(1))
                : "integer") {
            case "long" -> value;
            case "string" -> context.conversions.toText(value);
            case "integer" -> context.conversions.force(value, Type.INTEGER);
            default ->
                throw new Fault(resource.arguments().get(1).span(), "a sequence gives an integer, a long or a string");
        };
    }

    private Node lookup(Expression name, Call method) {
        Resources.Table table = context.environment
                .resources()
                .lookupTable(word(name))
                .orElseThrow(() -> new Fault(name.span(), "there is no lookup table \"" + word(name) + "\""));
        requireOneOf(method, List.of("get", "next", "count", "put"));
        Type record = Type.record(table.schema());
        List<Expression> arguments = method.arguments();
        int count = method.name().equals("next")
                ? 0
                : method.name().equals("put") ? 1 : table.key().size();
        if (arguments.size() != count) {
            throw new Fault(
                    method.nameSpan(),
                    method.name() + " takes " + count + (count == 1 ? " argument" : " arguments") + " on this table");
        }
        if (method.name().equals("next")) {
            return Node.invoke(record, Machine.class, "lookupNext", Node.MACHINE, Node.object(table));
        }
        if (method.name().equals("put")) {
            Node row = context.conversions.convert(
                    context.expressions.value(arguments.get(0)),
                    record,
                    arguments.get(0).span(),
                    "the lookup table");
            return Node.invoke(Type.BOOLEAN, Machine.class, "lookupPut", Node.MACHINE, Node.object(table), row);
        }
        List<Node> key = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Field field = table.schema().field(table.key().get(i));
            key.add(context.conversions.convert(
                    context.expressions.value(arguments.get(i)),
                    Type.of(field).plain(),
                    arguments.get(i).span(),
                    "key " + Values.quoted(field.name())));
        }
        boolean counts = method.name().equals("count");
        return Node.invoke(
                counts ? Type.INTEGER : record,
                Machine.class,
                counts ? "lookupCount" : "lookupFirst",
                Node.MACHINE,
                Node.object(table),
                context.expressions.list(key, Type.OBJECT));
    }

    private static void requireOneOf(Call method, List<String> names) {
        if (!names.contains(method.name())) {
            throw new Fault(
                    method.nameSpan(),
                    "there is no method \"" + method.name() + "\"" + Names.didYouMean(method.name(), names));
        }
    }

    private static String word(Expression expression) {
        if (expression instanceof Literal literal && literal.value() instanceof String text) {
            return text;
        }
        if (expression instanceof Name name) {
            return name.name();
        }
        throw new Fault(expression.span(), "this must be a name");
    }
}
