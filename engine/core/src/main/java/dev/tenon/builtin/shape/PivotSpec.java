package dev.tenon.builtin.shape;

import dev.tenon.builtin.group.Totals;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One checked pivot.
 *
 * @param pivoted the input's field whose values become fields
 * @param totals gives the <em>cells</em>: the fields of the row's key, then the pivoted value, then the measure
 * @param columns the only values allowed; null if the data decides
 */
record PivotSpec(
        Schema input, int pivoted, Totals totals, @Nullable List<String> columns) {
    Schema cells() {
        return totals.output();
    }

    List<Field> rowKey() {
        return cells().fields().subList(0, cells().size() - 2);
    }

    Field measure() {
        return cells().field(cells().size() - 1).withoutLayout();
    }

    Schema output(List<String> names) {
        return Schema.of(
                input.name(),
                Stream.concat(rowKey().stream(), names.stream().map(measure()::withName))
                        .toList());
    }
}
