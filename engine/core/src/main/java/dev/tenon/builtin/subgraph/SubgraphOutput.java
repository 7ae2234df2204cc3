package dev.tenon.builtin.subgraph;

import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.InputsAsTheyCome;
import dev.tenon.component.Level;
import dev.tenon.component.Port;

/** Where a subgraph's rows leave it. It is bound only in a subgraph that has no caller. */
public final class SubgraphOutput implements Component {
    private static final Declaration DECLARATION = Declaration.of(
                    "SUBGRAPH_OUTPUT",
                    "Subgraph output",
                    Declaration.Group.ROUTE,
                    "In a subgraph, takes the rows that the calling node gives. Each input is an output of that node.")
            .inputs(Port.required("output").repeating())
            .words("exit", "to the caller")
            .role(Declaration.Role.SUBGRAPH_OUTPUT)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        int inputs = binder.inputs().size();
        binder.report(Level.WARNING, "no graph calls this one, so the rows that come here go nowhere");
        return Binding.of(context -> new InputsAsTheyCome(context, inputs, (batch, port) -> {}));
    }
}
