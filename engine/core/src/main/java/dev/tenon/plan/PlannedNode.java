package dev.tenon.plan;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Binding;
import dev.tenon.component.Component;
import dev.tenon.data.Batch;
import dev.tenon.data.Question;
import dev.tenon.data.Schema;
import dev.tenon.graph.GraphNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One enabled node after the check.
 *
 * @param component null if the type is unknown
 * @param inputs in port order
 * @param binding null unless the component got as far as making one
 * @param outputSchemas the schema on each output where it is known: the edge's metadata, else what the node gives
 * @param code by attribute name
 * @param questions those behind its problems, which the designer can answer in a click
 * @param endless whether its outputs end only when the run is stopped
 * @param readsEarlierOutput whether it reads a file that an earlier phase writes
 */
public record PlannedNode(
        GraphNode node,
        @Nullable Component component,
        State state,
        List<Link> inputs,
        List<Link> outputs,
        @Nullable Binding binding,
        Map<Integer, Schema> outputSchemas,
        Map<String, CodeUnit> code,
        List<Problem> problems,
        List<Question> questions,
        int parallelism,
        boolean endless,
        boolean readsEarlierOutput) {
    public enum State {
        READY,
        /** Its fields, or those of a node upstream, are known only when the run starts. */
        DEFERRED,
        /** It has a problem, or a problem upstream hides its input. */
        BROKEN
    }

    public String id() {
        return node.id();
    }

    /** The binding of a node that is ready. */
    public Binding bound() {
        return requireNonNull(binding, node.id());
    }

    /** Whether the fields of output 0 depend on the node's data. */
    public boolean findsFields() {
        return binding != null && binding.foundOutput().isPresent();
    }

    /** Whether it fills a lookup table that this other node may use. */
    public boolean fillsTableFor(PlannedNode other) {
        return fillsTable() && node.phase() < other.node.phase();
    }

    public boolean fillsTable() {
        return binding != null && binding.isFillingTable();
    }

    /** Whether the fields of its outputs will become known during the run. */
    public boolean awaitsFields() {
        return state == State.DEFERRED || (state == State.READY && findsFields() && outputSchemas.isEmpty());
    }

    PlannedNode withOutput(Schema schema) {
        Map<Integer, Schema> found = Map.of(0, schema);
        return new PlannedNode(
                node,
                component,
                state,
                inputs,
                outputs,
                binding,
                found,
                code,
                problems,
                questions,
                parallelism,
                endless,
                readsEarlierOutput);
    }

    /** This node with another operator in place of its own, and with these of its inputs. */
    public PlannedNode doneBy(Binding other, List<Link> keptInputs) {
        return new PlannedNode(
                node,
                component,
                State.READY,
                keptInputs,
                outputs,
                other,
                outputSchemas,
                Map.of(),
                problems,
                questions,
                parallelism,
                endless,
                false);
    }

    /** The outputs on which its operator may emit rows. */
    public Set<Integer> emittingPorts() {
        return findsFields() ? Set.of(0) : outputSchemas.keySet();
    }

    /** Makes what the operator emits on this port fit the edge's metadata. */
    public UnaryOperator<Batch> conversion(int port) {
        Schema declared = outputSchemas.get(port);
        Schema given = bound().output(port).orElse(declared);
        return declared == null || given == null ? UnaryOperator.identity() : SchemaFit.conversion(given, declared);
    }
}
