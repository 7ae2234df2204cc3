package dev.tenon.components.route;

import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.Port;
import dev.tenon.component.Step;
import java.util.BitSet;

/** Takes rows and does nothing with them. */
public final class Trash implements Component {
    private static final Declaration DECLARATION = Declaration.of(
                    "TRASH", "Trash", Declaration.Group.WRITE, "Discards rows. Its edges are still counted.")
            .inputs(Port.required("in").repeating())
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        int inputs = binder.inputs().size();
        return Binding.of(context -> () -> {
                    boolean ended = true;
                    for (int port = 0; port < inputs; port++) {
                        ended &= context.input(port).poll() == null
                                && context.input(port).ended();
                    }
                    return ended ? Step.DONE : Step.ANY_INPUT;
                })
                .uses((input, wanted) -> new BitSet());
    }
}
