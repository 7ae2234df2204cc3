package dev.tenon.builtin.route;

import dev.tenon.component.BatchOperator;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.data.Batch;
import java.util.BitSet;

/** Sends every row to every output. */
public final class SimpleCopy implements Component {
    private static final Declaration DECLARATION = Declaration.of(
                    "SIMPLE_COPY", "Copy", Declaration.Group.ROUTE, "Sends every row to every output.")
            .inputs(Port.required("in"))
            .outputs(Port.required("copy").repeating())
            .words("duplicate", "fan out", "broadcast", "tee", "multicast")
            .role(Declaration.Role.COPY)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        int outputs = Math.max(1, binder.outputCount());
        return Binding.of(context -> new BatchOperator(context) {
                    @Override
                    protected void accept(Batch batch) {
                        emitToAll(outputs, batch);
                    }
                })
                .outputs(outputs, binder.input(0))
                .passesRows(outputs, new BitSet())
                .independentRows(true);
    }
}
