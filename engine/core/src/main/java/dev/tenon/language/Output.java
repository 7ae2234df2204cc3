package dev.tenon.language;

import dev.tenon.data.Schema;
import org.jspecify.annotations.Nullable;

/** What code may do with one output port. */
public sealed interface Output {
    /** The port's edge has this schema. */
    record Declared(Schema schema) implements Output {}

    /** The port's fields are those that the code assigns, in order of first assignment, typed by their values. */
    record Inferred() implements Output {}

    /** Assigning to the port is an error with this message. */
    record Forbidden(String message) implements Output {}

    /** {@link Declared} if there is a schema, else {@link Inferred}. */
    static Output declaredOrInferred(@Nullable Schema schema) {
        return schema == null ? new Inferred() : new Declared(schema);
    }
}
