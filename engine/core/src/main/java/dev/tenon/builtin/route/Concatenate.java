package dev.tenon.builtin.route;

import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.InputsInTurn;
import dev.tenon.component.Port;

/** Appends its inputs to each other. */
public final class Concatenate implements Component {
    private static final Declaration DECLARATION = Declaration.of(
                    "CONCATENATE",
                    "Concatenate",
                    Declaration.Group.ROUTE,
                    "Gives all rows of input 0, then all of input 1, and so on.")
            .inputs(Port.required("in").repeating())
            .outputs(Port.required("out"))
            .words("union all", "append", "stack")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        CommonFields fields = CommonFields.of(binder.inputs());
        int inputs = binder.inputs().size();
        Binding binding = Binding.of(context ->
                new InputsInTurn(context, inputs, (batch, port) -> context.emit(0, fields.fit(port, batch))));
        for (int port = 0; port < inputs - 1; port++) {
            if (binder.isEndless(port)) {
                binding.collects(port);
            }
        }
        return binding.output(0, fields.schema()).validOnPartialInput(true);
    }
}
