package dev.tenon.language.tree;

import java.util.List;

/** A function for one set of parameter types. Its body is set last, since it may call the routine itself. */
public final class Routine {
    private final List<Variable> parameters;
    private final Type result;
    private Node body = Node.NOTHING;

    public Routine(List<Variable> parameters, Type result) {
        this.parameters = List.copyOf(parameters);
        this.result = result;
    }

    public static Routine of(List<Variable> parameters, Node body) {
        Routine routine = new Routine(parameters, body.type());
        routine.setBody(body);
        return routine;
    }

    public List<Variable> parameters() {
        return parameters;
    }

    public Type result() {
        return result;
    }

    /** Its value is the result. */
    public Node body() {
        return body;
    }

    public void setBody(Node changed) {
        body = changed;
    }
}
