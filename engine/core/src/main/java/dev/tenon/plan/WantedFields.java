package dev.tenon.plan;

import dev.tenon.component.Binding;
import dev.tenon.data.Schema;
import dev.tenon.graph.PortRef;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Works out, from the writers back, which fields of each output anything reads. */
public final class WantedFields {
    private final Map<PortRef, BitSet> wanted = new HashMap<>();

    public WantedFields(Plan plan) {
        List<PlannedNode> nodes = plan.nodes();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            PlannedNode node = nodes.get(i);
            Binding binding = node.binding();
            for (Link link : node.inputs()) {
                Optional.ofNullable(binding)
                        .flatMap(Binding::fieldUse)
                        .ifPresent(use ->
                                wanted.put(link.from(), use.of(link.to().port(), port -> wantedOf(node, port))));
            }
        }
    }

    public boolean isWanted(PortRef output, int field) {
        BitSet fields = wanted.get(output);
        return fields == null || fields.get(field);
    }

    private BitSet wantedOf(PlannedNode node, int port) {
        PortRef output = new PortRef(node.id(), port);
        BitSet fields = new BitSet();
        Schema schema = node.outputSchemas().get(port);
        if (schema != null
                && node.outputs().stream().anyMatch(link -> link.from().equals(output))) {
            IntStream.range(0, schema.size())
                    .filter(field -> isWanted(output, field))
                    .forEach(fields::set);
        }
        return fields;
    }
}
