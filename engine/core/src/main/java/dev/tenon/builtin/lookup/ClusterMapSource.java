package dev.tenon.builtin.lookup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.builtin.join.ask.KeySource;
import dev.tenon.builtin.json.JsonRecords;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.spi.ClusterMaps;
import dev.tenon.data.Schema;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.BadValue;
import dev.tenon.data.text.Converter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the values of a cluster's map into rows. A value is JSON, a Java map, or the one field beside the key. */
final class ClusterMapSource implements KeySource {
    /** @param keyField the field that holds the map's key */
    record Table(ClusterMaps.Address address, Schema schema, int keyField) {}

    private final ClusterMaps maps = ServiceLoader.load(ClusterMaps.class, ClusterMaps.class.getClassLoader())
            .findFirst()
            .orElseThrow(() -> new TenonException("a Hazelcast map needs tenon-jet on the class path"));
    private final Table table;
    private final OperatorContext context;
    private final JsonRecords records;
    private final Converter keyType;

    ClusterMapSource(Table table, OperatorContext context) {
        this.table = table;
        this.context = context;
        this.records = new JsonRecords(table.schema());
        this.keyType = Converter.exact(table.schema().field(table.keyField()));
    }

    @Override
    public List<List<@Nullable Object[]>> ask(List<@Nullable Object[]> keys) throws IOException {
        List<Optional<Object>> typed =
                keys.stream().map(key -> inMapType(key[0])).toList();
        Map<Object, Object> found = maps.getAll(
                table.address(), typed.stream().flatMap(Optional::stream).collect(Collectors.toSet()), context);
        List<List<@Nullable Object[]>> answers = new ArrayList<>();
        for (Optional<Object> key : typed) {
            Object value = key.map(found::get).orElse(null);
            List<@Nullable Object[]> rows = value == null ? List.of() : records.records(json(value));
            rows.forEach(row -> row[table.keyField()] = key.orElseThrow());
            answers.add(rows);
        }
        return answers;
    }

    /** A map tells the integer 1 from the long 1. A key that the map's type cannot hold matches nothing. */
    private Optional<Object> inMapType(@Nullable Object key) {
        try {
            return Optional.ofNullable(keyType.convert(key));
        } catch (BadValue unfit) {
            return Optional.empty();
        }
    }

    private JsonNode json(Object value) throws IOException {
        boolean oneField = table.schema().size() == 2;
        if (value instanceof ClusterMaps.Json json) {
            return JsonRecords.MAPPER.readTree(json.text());
        }
        if (value instanceof String text && !oneField) {
            return JsonRecords.MAPPER.readTree(text);
        }
        if (!oneField && !(value instanceof Map)) {
            throw new TenonException("the map " + table.address().map()
                    + " holds a value that is neither JSON nor a map, which cannot fill the fields "
                    + table.schema().names());
        }
        ObjectNode object = JsonRecords.MAPPER.createObjectNode();
        (value instanceof Map<?, ?> members
                        ? members
                        : Map.of(table.schema().field(1 - table.keyField()).name(), value))
                .forEach((name, member) ->
                        object.put(String.valueOf(name), member == null ? null : Values.text(member)));
        return object;
    }

    @Override
    public void close() {
        // The connection to the cluster belongs to the run, and closes with it.
    }
}
