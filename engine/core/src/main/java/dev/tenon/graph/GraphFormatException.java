package dev.tenon.graph;

import dev.tenon.data.TenonException;

/** The text cannot be read as a graph at all. The message names neither the file nor the line. */
public final class GraphFormatException extends TenonException {
    private static final long serialVersionUID = 1;

    private final int line;

    GraphFormatException(int line, String message) {
        super(message);
        this.line = Math.max(1, line);
    }

    public int line() {
        return line;
    }
}
