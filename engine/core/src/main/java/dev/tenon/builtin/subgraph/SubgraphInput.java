package dev.tenon.builtin.subgraph;

import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Deferred;
import dev.tenon.component.Port;
import dev.tenon.data.TenonException;

/** Where a subgraph's rows come from. A plan has one for each input of the calling node, fed by the caller's edge. */
public final class SubgraphInput implements Component {
    private static final Declaration DECLARATION = Declaration.of(
                    "SUBGRAPH_INPUT",
                    "Subgraph input",
                    Declaration.Group.ROUTE,
                    "In a subgraph, gives the rows that the calling node gets. Each output is an input of that node.")
            .outputs(Port.required("input").repeating())
            .words("entry", "from the caller")
            .role(Declaration.Role.SUBGRAPH_INPUT)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        if (!binder.inputs().isEmpty()) {
            return PassThrough.of(binder.inputs());
        }
        if (binder.isRunStarting()) {
            throw new TenonException("a subgraph gets its rows from a caller; run a graph that calls this one");
        }
        throw new Deferred("its fields come from a caller");
    }
}
