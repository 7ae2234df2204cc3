package dev.tenon.component;

import dev.tenon.data.TenonException;

/** Thrown by {@link Component#bind} when the node's fields can be known only once its phase starts. */
public final class Deferred extends TenonException {
    private static final long serialVersionUID = 1;

    public Deferred(String reason) {
        super(reason);
    }
}
