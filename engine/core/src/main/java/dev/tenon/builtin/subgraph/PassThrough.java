package dev.tenon.builtin.subgraph;

import dev.tenon.component.Binding;
import dev.tenon.component.InputsAsTheyCome;
import dev.tenon.component.Step;
import dev.tenon.data.Schema;
import java.util.List;

/** Hands the rows of each input to the output of the same number. */
final class PassThrough {
    private PassThrough() {}

    static Binding of(List<Schema> inputs) {
        int count = inputs.size();
        Binding binding = Binding.of(context -> count == 0
                ? () -> Step.DONE
                : new InputsAsTheyCome(context, count, (batch, port) -> context.emit(port, batch)));
        for (int port = 0; port < count; port++) {
            binding.output(port, inputs.get(port));
        }
        return binding.uses((input, wanted) -> wanted.apply(input)).independentRows(count == 1);
    }
}
