package dev.tenon.builtin.route;

import dev.tenon.data.Batch;
import dev.tenon.data.Doubt;
import dev.tenon.data.Field;
import dev.tenon.data.FieldPairing;
import dev.tenon.data.Inferred;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.text.Converter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * One schema for several inputs. Their fields pair as {@link FieldPairing} says, and numbers widen.
 *
 * @param conversions what makes each input's batches fit the schema
 */
record CommonFields(Schema schema, List<UnaryOperator<Batch>> conversions) {
    static CommonFields of(List<Schema> inputs) {
        Schema first = inputs.get(0);
        List<Field> fields = new ArrayList<>(first.fields());
        List<int[]> sources = new ArrayList<>();
        for (int port = 0; port < inputs.size(); port++) {
            Schema input = inputs.get(port);
            sources.add(FieldPairing.of(input.names(), first.names()).sources("input " + port, "input 0"));
            for (int i = 0; i < fields.size(); i++) {
                Field own = input.field(sources.get(port)[i]);
                if (!KeyCodec.areComparable(fields.get(i), own)
                        && !Inferred.NO_VALUES.marks(own)
                        && !Inferred.NO_VALUES.marks(fields.get(i))) {
                    Optional<String> firstDoubt = Doubt.againstOrder(fields.get(i));
                    throw new TenonException(Values.quoted(own.name()) + " on input " + port + " is a " + own.typeName()
                            + ", but " + Values.quoted(first.field(i).name()) + " on input 0 is a "
                            + first.field(i).typeName()
                            + Doubt.againstOrder(own)
                                    .or(() -> firstDoubt)
                                    .map(reason -> ". The " + reason)
                                    .orElse(""));
                }
                fields.set(i, fields.get(i).widenedFor(own));
            }
        }
        requireAgreement(inputs, sources);
        Schema schema = new Schema(first.name(), fields, first.properties());
        return new CommonFields(
                schema,
                IntStream.range(0, inputs.size())
                        .mapToObj(port -> Converter.byField(inputs.get(port), schema, sources.get(port)))
                        .toList());
    }

    /**
     * Pairs the later inputs with each other too. Two of them may share a name that input 0 lacks, and pairing each
     * with input 0 by position could put that name's values into two different fields.
     */
    private static void requireAgreement(List<Schema> inputs, List<int[]> sources) {
        Map<List<String>, Integer> portsByNames = new LinkedHashMap<>();
        for (int port = 1; port < inputs.size(); port++) {
            portsByNames.putIfAbsent(
                    Arrays.stream(sources.get(port))
                            .mapToObj(inputs.get(port).names()::get)
                            .toList(),
                    port);
        }
        portsByNames.forEach((names, port) -> portsByNames.forEach((earlierNames, earlierPort) -> {
            if (earlierPort < port) {
                FieldPairing pairing = FieldPairing.of(names, earlierNames);
                if (pairing.movesNames()) {
                    throw new TenonException(pairing.describeMoves("input " + port, "input " + earlierPort));
                }
            }
        }));
    }

    Batch fit(int port, Batch batch) {
        return conversions.get(port).apply(batch);
    }
}
