package dev.tenon.language;

import dev.tenon.data.Schema;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Checked code. It never changes, and threads may share it. With errors, it still tells what it could work out. */
public interface Program {
    Spelling spelling();

    /** In order of position. */
    List<Diagnostic> diagnostics();

    default boolean hasErrors() {
        return diagnostics().stream().anyMatch(Diagnostic::isError);
    }

    /** The declared or inferred schema; empty for a forbidden port, and for an inferred one that nothing assigns. */
    Optional<Schema> output(int port);

    /** The positions of the fields of this input that the code reads. Other columns may be blank. */
    BitSet fieldsRead(int input);

    /**
     * Whether a record's result depends on that record alone: no written globals, randomness, sequences, logging or
     * life-cycle functions. If so, several instances may run on different batches at once.
     */
    boolean isStateless();

    /** Whether the code has this entry function. */
    boolean defines(String entry);

    /** Every mention of a port's field by name, in order of position. */
    List<FieldReference> fieldReferences();

    /**
     * The mentions of a port's field that do not name the port, in order of position: through a record that has its
     * fields, as in {@code r.price}, or in {@code const {price} = $in[0]}. Their spans cover only the name.
     */
    default List<FieldReference> indirectReferences() {
        return List.of();
    }

    /** The statements {@code $out.f = expression} that stand directly in an entry function, in order. */
    List<FieldAssignment> assignments();

    /** A new instance with its own globals; cheap after the first. The program must have no errors. */
    Instance instantiate(Host host);
}
