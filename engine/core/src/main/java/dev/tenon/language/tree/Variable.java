package dev.tenon.language.tree;

/** A local variable, or a global one at a fixed position. */
public final class Variable {
    private static final int LOCAL = -1;

    private final Type type;
    private final int position;

    public Variable(Type type) {
        this(type, LOCAL);
    }

    public Variable(Type type, int position) {
        this.type = type;
        this.position = position;
    }

    public Type type() {
        return type;
    }

    public boolean isGlobal() {
        return position != LOCAL;
    }

    public int position() {
        return position;
    }
}
