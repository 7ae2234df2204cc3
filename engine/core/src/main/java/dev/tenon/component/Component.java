package dev.tenon.component;

import dev.tenon.data.Schema;
import java.util.List;
import java.util.Map;

/**
 * A type of node. Implementations hold no state, have a public constructor without arguments, and are listed in
 * {@code META-INF/services/dev.tenon.component.Component}.
 */
public interface Component {
    Declaration declaration();

    /**
     * Checks one node and says how it runs. It may read local files, but runs no transform, starts no program and,
     * unless {@link Binder#isRunStarting()}, contacts no server.
     *
     * <p>Report each problem to the binder and go on where possible; a binding made after an error is never run. A
     * {@code TenonException} ends the binding and becomes the node's problem.
     */
    Binding bind(Binder binder);

    /** One line about a node for the canvas, such as {@code left outer · customer_id}. Settings may be incomplete. */
    default String summary(Settings settings) {
        return "";
    }

    /**
     * Values for the settings of a node that has just been given an input in the designer. Only settings that are
     * still empty take them. It runs off the UI thread, and contacts no server.
     */
    default Map<Attribute, String> suggestions(List<Schema> inputs) {
        return Map.of();
    }
}
