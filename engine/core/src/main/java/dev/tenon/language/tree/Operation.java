package dev.tenon.language.tree;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** What a {@link Node} does with its operands. */
public sealed interface Operation {
    enum Control implements Operation {
        /** Runs the operands in order and gives the last. */
        SEQUENCE,
        /** Gives the second operand if the first is true, and the third if it is false or null. */
        CHOICE,
        /** Runs its operand until that leaves. */
        REPEAT,
        /** Gives the running machine. */
        MACHINE
    }

    /** A boxed value of the node's type. */
    record Constant(@Nullable Object value) implements Operation {}

    record Load(Variable variable) implements Operation {}

    record Save(Variable variable) implements Operation {}

    /** Calls Java. Operands and result are boxed or unboxed to suit; a {@code long} passes as it is held. */
    record Invoke(Method method) implements Operation {}

    record Run(Routine routine) implements Operation {}

    /** Runs its operand, which may {@link Leave} this label. */
    record Labeled(Object label) implements Operation {}

    record Leave(Object label) implements Operation {}

    /** Runs the first operand; if that fails, puts the message in the variable and runs the second. */
    record Attempt(Variable message) implements Operation {}

    /** Says where in the code the next fault will have happened. */
    record Mark(int offset) implements Operation {}

    /**
     * An input field as its column stores it, so a short decimal is its unscaled long.
     *
     * @param slot the field's position among the fields of all inputs
     */
    record ReadInput(int port, int field, int slot) implements Operation {}

    /** An output field as its column stores it. */
    record ReadOutput(int port, int field) implements Operation {}

    record WriteOutput(int port, int field) implements Operation {}

    /** A whole output record, through which any of its fields may be read or written. */
    record OutputRecord(int port) implements Operation {}
}
