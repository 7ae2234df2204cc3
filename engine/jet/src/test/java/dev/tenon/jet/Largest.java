package dev.tenon.jet;

import dev.tenon.component.Attribute;
import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.ReportType;
import dev.tenon.data.Batch;
import dev.tenon.data.Schema;
import dev.tenon.data.Values;
import java.util.Map;

/** A component from outside Tenon whose report cannot be merged by adding up. */
public final class Largest implements Component {
    record Report(long rows, long largest) {}

    private static final Attribute UNDECLARED = Attribute.flag("undeclared", "", false, "Reports a map instead.");

    @Override
    public Declaration declaration() {
        return Declaration.of("LARGEST", "Largest", Declaration.Group.SHAPE, "Reports the largest number.")
                .inputs(Port.required("in"))
                .outputs(Port.required("out"))
                .attributes(UNDECLARED)
                .reports(ReportType.of(Report.class)
                        .mergedBy((a, b) -> new Report(a.rows + b.rows, Math.max(a.largest, b.largest))))
                .build();
    }

    @Override
    public Binding bind(Binder binder) {
        Schema input = binder.input(0);
        boolean undeclared = binder.settings().flag(UNDECLARED);
        return Binding.of(context -> new BatchOperator(context) {
                    private long rows;
                    private long largest;

                    @Override
                    protected void accept(Batch batch) {
                        for (int row = 0; row < batch.size(); row++, rows++) {
                            largest = Math.max(largest, (Long) Values.get(input.field(0), batch.column(0), row));
                        }
                        context.emit(0, batch);
                    }

                    @Override
                    public Object report() {
                        return undeclared ? Map.of("rows", rows) : new Report(rows, largest);
                    }
                })
                .output(0, input)
                .independentRows(true);
    }
}
