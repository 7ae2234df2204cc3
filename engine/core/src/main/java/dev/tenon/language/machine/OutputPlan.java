package dev.tenon.language.machine;

import dev.tenon.data.Schema;
import dev.tenon.language.tree.Operation;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the fields of one output come from. A field that is neither written nor copied stays cleared.
 *
 * @param written the fields that code sets record by record
 * @param copies by field, the input columns that are taken over whole
 */
public record OutputPlan(@Nullable Schema schema, BitSet written, Map<Integer, Operation.ReadInput> copies) {}
