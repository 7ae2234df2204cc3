package dev.tenon.builtin.db;

import dev.tenon.component.Level;
import dev.tenon.component.OperatorContext;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * What a node waits for while the database works.
 *
 * @param statement its start, in quotes, for messages
 * @param timeout zero for no limit
 * @param log hears of a long wait, on any thread
 */
record Wait(String statement, Duration timeout, Consumer<String> log) {
    static final Wait UNWATCHED = new Wait("", Duration.ZERO, message -> {});

    static Wait of(String statement, Duration timeout, OperatorContext context) {
        return new Wait(statement, timeout, message -> context.log(Level.INFO, message));
    }
}
