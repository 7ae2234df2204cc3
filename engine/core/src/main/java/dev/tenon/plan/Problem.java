package dev.tenon.plan;

/**
 * Something that the check found.
 *
 * @param line the line in the graph file; 0 if the graph was not read from one
 * @param node the id of the node, or empty for the graph as a whole
 * @param attribute the setting at fault, or empty
 * @param codeLine the line within that setting's code, from 1; 0 if it is not in code
 */
public record Problem(Kind kind, int line, String node, String attribute, int codeLine, String message) {
    public enum Kind {
        /** The graph is invalid. */
        ERROR,
        /** A file or server that the check looked at is at fault. It fails a run as bad data does. */
        DATA_FAULT,
        WARNING
    }

    static Problem error(int line, String node, String message) {
        return new Problem(Kind.ERROR, line, node, "", 0, message);
    }

    static Problem warning(int line, String node, String message) {
        return new Problem(Kind.WARNING, line, node, "", 0, message);
    }

    public boolean stopsRun() {
        return kind != Kind.WARNING;
    }

    /** {@code FILE:LINE: node: message}. */
    public String describe(String file) {
        return file + ":" + line + ": " + this;
    }

    @Override
    public String toString() {
        return (node.isEmpty() ? "" : node + ": ") + (kind == Kind.WARNING ? "warning: " : "") + message;
    }
}
