package dev.tenon.language.machine;

import dev.tenon.language.Environment;
import dev.tenon.language.Spelling;
import dev.tenon.language.syntax.Sources;
import dev.tenon.language.tree.Operation;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * What all instances of a program share.
 *
 * @param read the input fields that code reads record by record
 * @param mentioned for each input, the fields that messages show
 * @param entries the names of the entries, in the order that {@link Machine#run} knows them
 * @param fixedResult what {@code transform} always gives, if it does nothing else
 */
public record Executable(
        Environment environment,
        Spelling spelling,
        Sources sources,
        ErrorActions errorActions,
        List<OutputPlan> outputs,
        List<Operation.ReadInput> read,
        List<BitSet> mentioned,
        List<String> entries,
        int globals,
        OptionalInt fixedResult,
        Supplier<Machine> machines) {}
