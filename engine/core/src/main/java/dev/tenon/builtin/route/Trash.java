package dev.tenon.builtin.route;

import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.InputsAsTheyCome;
import dev.tenon.component.Port;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Takes rows and does nothing with them. */
public final class Trash implements Component {
    private static final Declaration DECLARATION = Declaration.of(
                    "TRASH", "Trash", Declaration.Group.WRITE, "Discards rows. Its edges are still counted.")
            .inputs(Port.required("in").repeating())
            .words("discard", "drop", "ignore", "sink")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        int inputs = binder.inputs().size();
        return Binding.of(context -> new InputsAsTheyCome(context, inputs, (batch, port) -> {}))
                .spreads(how -> IntStream.range(0, inputs).forEach(port -> how.ignoringOrder(port, true)))
                .uses((input, wanted) -> new BitSet());
    }
}
