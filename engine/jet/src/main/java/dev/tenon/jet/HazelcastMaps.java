package dev.tenon.jet;

import com.hazelcast.cluster.Address;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastJsonValue;
import dev.tenon.component.OperatorContext;
import dev.tenon.component.spi.ClusterMaps;
import dev.tenon.data.TenonException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Reads an IMap or a ReplicatedMap . */
public final class HazelcastMaps implements ClusterMaps {
    /** The member on which a run takes place. */
    record LocalMember(HazelcastInstance member) {}

    private record Client(HazelcastInstance instance) implements AutoCloseable {
        @Override
        public void close() {
            instance.shutdown();
        }
    }

    @Override
    public Map<Object, Object> getAll(Address address, Set<Object> keys, OperatorContext context) {
        HazelcastInstance hazelcast = connection(address.cluster(), context);
        Map<Object, Object> found = new HashMap<>();
        try {
            if (address.replicated()) {
                keys.forEach(key ->
                        found.put(key, hazelcast.getReplicatedMap(address.map()).get(key)));
            } else {
                found.putAll(hazelcast.getMap(address.map()).getAll(keys));
            }
        } catch (RuntimeException e) {
            throw new TenonException("cannot read the map " + address.map() + ": " + e.getMessage(), e);
        }
        found.replaceAll((key, value) -> value instanceof HazelcastJsonValue json ? new Json(json.getValue()) : value);
        return found;
    }

    private static HazelcastInstance connection(String cluster, OperatorContext context) {
        if (cluster.isEmpty()) {
            return context.shared(LocalMember.class, "", () -> {
                        throw new TenonException(
                                "the table names no cluster, so it can be read only with --engine jet");
                    })
                    .member;
        }
        return context.shared(Client.class, cluster, () -> new Client(ClusterMember.connect(Endpoint.parse(cluster))))
                .instance;
    }
}
