package dev.tenon.jet;

import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.InputsInTurn;
import dev.tenon.component.Port;
import dev.tenon.data.Batch;
import java.util.List;

/** A component from outside Tenon, listed in the tests' service file. */
public final class Twice implements Component {
    @Override
    public Declaration declaration() {
        return Declaration.of("TWICE", "Twice", Declaration.Group.SHAPE, "Sends each batch twice.")
                .inputs(Port.required("in"))
                .outputs(Port.required("out"))
                .build();
    }

    @Override
    public Binding bind(Binder binder) {
        return Binding.of(context -> new InputsInTurn(
                        context, 1, (batch, port) -> context.emit(0, Batch.concat(List.of(batch, batch)))))
                .output(0, binder.input(0));
    }
}
