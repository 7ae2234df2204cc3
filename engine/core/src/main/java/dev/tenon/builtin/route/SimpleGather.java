package dev.tenon.builtin.route;

import dev.tenon.component.Binder;
import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.component.Declaration;
import dev.tenon.component.InputsAsTheyCome;
import dev.tenon.component.InputsInTurn;
import dev.tenon.component.Port;
import dev.tenon.data.Batch;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Brings its inputs together. */
public final class SimpleGather implements Component {
    private static final Declaration DECLARATION = Declaration.of(
                    "SIMPLE_GATHER",
                    "Gather",
                    Declaration.Group.ROUTE,
                    "Gives the rows of all inputs. Finite inputs come in port order, so that every run gives the same bytes; endless ones as they arrive.")
            .inputs(Port.required("in").repeating())
            .outputs(Port.required("out").repeating())
            .words("union", "collect", "funnel", "fan in")
            .build();

    @Override
    public Declaration declaration() {
        return DECLARATION;
    }

    @Override
    public Binding bind(Binder binder) {
        CommonFields fields = CommonFields.of(binder.inputs());
        int inputs = binder.inputs().size();
        int outputs = Math.max(1, binder.outputCount());
        boolean endless = IntStream.range(0, inputs).anyMatch(binder::isEndless);
        return Binding.of(context -> {
                    ObjIntConsumer<Batch> send = (batch, port) -> {
                        Batch fitted = fields.fit(port, batch);
                        IntStream.range(0, outputs).forEach(output -> context.emit(output, fitted));
                    };
                    return endless
                            ? new InputsAsTheyCome(context, inputs, send)
                            : new InputsInTurn(context, inputs, send);
                })
                .outputs(outputs, fields.schema())
                .validOnPartialInput(true);
    }
}
