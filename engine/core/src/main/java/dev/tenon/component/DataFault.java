package dev.tenon.component;

import dev.tenon.data.TenonException;

/** Thrown by {@link Component#bind} when the graph is sound, but a file or server that it looked at is not. */
public final class DataFault extends TenonException {
    private static final long serialVersionUID = 1;

    public DataFault(TenonException cause) {
        super(cause.getMessage(), cause);
    }
}
