package dev.tenon.language.check;

import dev.tenon.data.Schema;
import dev.tenon.language.FieldAssignment;
import dev.tenon.language.FieldReference;
import dev.tenon.language.syntax.Fault;
import dev.tenon.language.tree.Unit;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the checker has found out. The unit may run only if there are no faults.
 *
 * @param outputs each output's fields; null if it has none
 */
public record CheckResult(
        Unit unit,
        List<Fault> faults,
        List<@Nullable Schema> outputs,
        List<FieldReference> references,
        List<FieldReference> indirectReferences,
        List<FieldAssignment> assignments,
        Set<String> functions,
        boolean stateless) {}
