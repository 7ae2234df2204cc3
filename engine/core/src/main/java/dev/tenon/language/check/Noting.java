package dev.tenon.language.check;

import dev.tenon.language.Span;
import dev.tenon.language.machine.LineNotes;
import dev.tenon.language.machine.Machine;
import dev.tenon.language.syntax.Sources;
import dev.tenon.language.tree.Node;
import dev.tenon.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Adds the steps by which statements give their values to {@link LineNotes}. For an ordinary run it adds none. */
final class Noting {
    private static final Node NOTES = Node.invoke(Type.OBJECT, Machine.class, "notes", Node.MACHINE);

    private final Sources sources;
    private final boolean wanted;

    Noting(Sources sources, boolean wanted) {
        this.sources = sources;
        this.wanted = wanted;
    }

    /** The statement, and then a note of what it has assigned to the target that is written at this place. */
    Node assigned(Node statement, Span target, Supplier<Node> value) {
        return !wanted || sources.isImported(target)
                ? statement
                : after(statement, "note", target, sources.code().substring(target.start(), target.end()), value);
    }

    /** @param ports whether the result names outputs */
    Node returned(Node statement, Span span, boolean ports, Supplier<Node> value) {
        // The return that ends formulas is not written anywhere, and so has an empty span.
        return wanted && span.end() > span.start()
                ? after(statement, ports ? "notePorts" : "note", span, "", value)
                : statement;
    }

    /** The value of a condition, noted on the way. */
    Node tested(Node condition, Span span) {
        if (!wanted) {
            return condition;
        }
        List<Node> steps = new ArrayList<>();
        Node value = condition.kept(steps);
        return Node.sequence(after(Node.sequence(steps), "note", span, "if", () -> value), value);
    }

    private static Node after(Node statement, String method, Span span, String name, Supplier<Node> value) {
        Node note = Node.invoke(
                Type.VOID, LineNotes.class, method, NOTES, Node.integer(span.start()), Node.text(name), value.get());
        return Node.sequence(
                statement,
                Node.choice(Node.invoke(Type.BOOLEAN, LineNotes.class, "isTaking", NOTES), note, Node.NOTHING));
    }
}
