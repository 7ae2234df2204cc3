package dev.tenon.jet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastJsonValue;
import dev.tenon.builtin.join.ask.KeySource;
import dev.tenon.builtin.json.JsonRecords;
import dev.tenon.builtin.lookup.ClusterMaps;
import dev.tenon.component.OperatorContext;
import dev.tenon.data.TenonException;
import dev.tenon.data.Values;
import dev.tenon.data.text.BadValue;
import dev.tenon.data.text.Converter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads an IMap or a ReplicatedMap as a lookup table. A value is JSON, a Java map, or the one field beside the key. */
public final class HazelcastMaps implements ClusterMaps {
    /** The member on which a run takes place. */
    record Own(HazelcastInstance member) {}

    private record Client(HazelcastInstance instance) implements AutoCloseable {
        @Override
        public void close() {
            instance.shutdown();
        }
    }

    @Override
    public KeySource open(Table table, OperatorContext context) {
        return new Reading(
                table,
                context,
                new JsonRecords(table.schema()),
                Converter.exact(table.schema().field(table.keyField())));
    }

    private record Reading(Table table, OperatorContext context, JsonRecords records, Converter keyType)
            implements KeySource {
        @Override
        public List<List<@Nullable Object[]>> ask(List<@Nullable Object[]> keys) throws IOException {
            List<Optional<Object>> typed =
                    keys.stream().map(key -> inMapType(key[0])).toList();
            Map<Object, Object> found =
                    fetch(typed.stream().flatMap(Optional::stream).collect(Collectors.toSet()));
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

        private Map<Object, Object> fetch(Set<Object> keys) {
            HazelcastInstance hazelcast = table.cluster().isEmpty()
                    ? context.shared(Own.class, "", () -> {
                                throw new TenonException(
                                        "the table names no cluster, so it can be read only with --engine jet");
                            })
                            .member
                    : context.shared(
                                    Client.class,
                                    table.cluster(),
                                    () -> new Client(ClusterMember.connect(Endpoint.parse(table.cluster()))))
                            .instance;
            try {
                if (!table.replicated()) {
                    return hazelcast.getMap(table.map()).getAll(keys);
                }
                Map<Object, Object> found = new HashMap<>();
                keys.forEach(key ->
                        found.put(key, hazelcast.getReplicatedMap(table.map()).get(key)));
                return found;
            } catch (RuntimeException e) {
                throw new TenonException("cannot read the map " + table.map() + ": " + e.getMessage(), e);
            }
        }

        private JsonNode json(Object value) throws IOException {
            boolean oneField = table.schema().size() == 2;
            if (value instanceof HazelcastJsonValue || (value instanceof String && !oneField)) {
                return JsonRecords.MAPPER.readTree(value.toString());
            }
            if (!oneField && !(value instanceof Map)) {
                throw new TenonException("the map " + table.map()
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
            // The client is the run's, and closes with it.
        }
    }
}
