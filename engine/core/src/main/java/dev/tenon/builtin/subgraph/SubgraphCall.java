package dev.tenon.builtin.subgraph;

import dev.tenon.component.Attribute;
import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Settings;

/** Stands for the nodes of another graph. In a plan its inputs are the edges that end at that graph's output node. */
public final class SubgraphCall implements Component {
    private static final Attribute FILE = Attribute.of(
                    "jobURL", "Subgraph", Attribute.Kind.INPUT_FILE, "The .sgrf file whose nodes this one stands for.")
            .required();
    private static final Declaration DECLARATION = Declaration.of(
                    "SUBGRAPH",
                    "Subgraph",
                    Declaration.Group.ROUTE,
                    "Stands for the nodes of another graph, so that several jobs can share steps. __NAME sets that graph's parameter NAME.")
            .inputs(Port.optional("in").repeating())
            .outputs(Port.optional("out").repeating())
            .attributes(FILE)
            .words("reuse", "shared steps", "macro", "include")
            .role(Declaration.Role.SUBGRAPH)
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public String summary(Settings settings) {
        return settings.fileName(FILE);
    }

    @Override
    public Binding bind(Binder binder) {
        return PassThrough.of(binder.inputs());
    }
}
