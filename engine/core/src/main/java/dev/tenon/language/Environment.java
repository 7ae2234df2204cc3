package dev.tenon.language;

import dev.tenon.data.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that code is checked against.
 *
 * @param inputs the schema on each input port
 * @param outputs each output port; a port past the end of the list does not exist
 * @param errorActions what negative return codes do, as in {@code -1=CONTINUE;MIN_INT=STOP}; empty for the default
 * @param accumulator the fields of {@link Contract.Value#ACCUMULATOR}, if they are declared
 */
public record Environment(
        Contract contract,
        List<Schema> inputs,
        List<Output> outputs,
        Resources resources,
        String errorActions,
        @Nullable Schema accumulator) {
    public Environment {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
    }

    public static Environment of(Contract contract, List<Schema> inputs, List<Output> outputs) {
        return new Environment(contract, inputs, outputs, Resources.NONE, "", null);
    }

    public Environment withResources(Resources named) {
        return new Environment(contract, inputs, outputs, named, errorActions, accumulator);
    }

    public Environment withErrorActions(String actions) {
        return new Environment(contract, inputs, outputs, resources, actions, accumulator);
    }

    public Environment withAccumulator(@Nullable Schema schema) {
        return new Environment(contract, inputs, outputs, resources, errorActions, schema);
    }
}
