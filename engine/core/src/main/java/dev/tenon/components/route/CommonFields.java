package dev.tenon.components.route;

import dev.tenon.data.Batch;
import dev.tenon.data.Field;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.key.KeyCodec;
import dev.tenon.data.text.Converter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * One schema for several inputs. Fields pair by name if the inputs have the same names, else by position; numbers widen.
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
            if (input.size() != first.size()) {
                throw new TenonException(
                        "input " + port + " has " + input.size() + " fields, but input 0 has " + first.size());
            }
            int[] byName = first.names().stream()
                    .mapToInt(input::indexOf)
                    .filter(field -> field >= 0)
                    .distinct()
                    .toArray();
            sources.add(
                    byName.length == first.size()
                            ? byName
                            : IntStream.range(0, first.size()).toArray());
            for (int i = 0; i < fields.size(); i++) {
                Field own = input.field(sources.get(port)[i]);
                if (!KeyCodec.areComparable(fields.get(i), own)) {
                    throw new TenonException(Values.quoted(own.name()) + " on input " + port + " is a " + own.typeName()
                            + ", but " + Values.quoted(first.field(i).name()) + " on input 0 is a "
                            + first.field(i).typeName());
                }
                fields.set(i, fields.get(i).widenedFor(own));
            }
        }
        Schema schema = new Schema(first.name(), fields, first.properties());
        return new CommonFields(
                schema,
                IntStream.range(0, inputs.size())
                        .mapToObj(port -> Converter.byField(inputs.get(port), schema, sources.get(port)))
                        .toList());
    }

    Batch fit(int port, Batch batch) {
        return conversions.get(port).apply(batch);
    }
}
