package dev.tenon.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.cluster.Address;
import com.hazelcast.jet.config.EdgeConfig;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Edge;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.ProcessorSupplier;
import com.hazelcast.jet.core.processor.Processors;
import dev.tenon.component.Spread;
import dev.tenon.data.TenonException;
import dev.tenon.plan.Link;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.runtime.HostedRun;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One stage of a phase as a Core API DAG: a vertex per node, with one processor on each member, and an edge per link. */
final class PhaseDag {
    /** Jet counts items, and each of ours is thousands of rows. */
    private static final int QUEUED_PACKETS = 8;

    private PhaseDag() {}

    /** @param members the addresses of the run's members, the first being the one for single instances */
    static DAG of(String runId, Plan plan, Map<String, Placement> placements, List<String> members) {
        DAG dag = new DAG();
        placements
                .keySet()
                .forEach(node -> dag.newVertex(node, new VertexSupplier(runId, node, placements, members))
                        .localParallelism(1));
        for (String node : placements.keySet()) {
            List<Link> outputs = withinStage(plan, plan.node(node).orElseThrow().outputs());
            for (Link link : outputs) {
                int inputOrdinal = withinStage(
                                plan, plan.node(link.to().node()).orElseThrow().inputs())
                        .indexOf(link);
                dag.edge(Edge.from(requireNonNull(dag.getVertex(node)), outputs.indexOf(link))
                        .to(requireNonNull(dag.getVertex(link.to().node())), inputOrdinal)
                        .distributed()
                        .<Packet, Integer>partitioned(Packet::partition, (partition, count) -> partition)
                        .setConfig(new EdgeConfig().setQueueSize(QUEUED_PACKETS)));
            }
        }
        return dag;
    }

    private static List<Link> withinStage(Plan plan, List<Link> links) {
        return links.stream().filter(link -> !plan.holdsBack(link)).toList();
    }

    /** Jet routes by partition and not by member, so this finds a partition that each member owns, to address packets with. */
    private static final class VertexSupplier implements ProcessorMetaSupplier {
        private static final long serialVersionUID = 1;

        private final String runId;
        private final String node;
        private final HashMap<String, Placement> placements;
        private final String[] members;
        private int[] partitions = {};

        VertexSupplier(String runId, String node, Map<String, Placement> placements, List<String> members) {
            this.runId = runId;
            this.node = node;
            this.placements = new HashMap<>(placements);
            this.members = members.toArray(String[]::new);
        }

        @Override
        public void init(ProcessorMetaSupplier.Context context) {
            Map<String, int[]> owned = new HashMap<>();
            context.partitionAssignment().forEach((address, own) -> owned.put(address.toString(), own));
            if (!owned.keySet().equals(Set.of(members))) {
                throw new TenonException(
                        "the cluster's members are changing; run the graph again once they have settled");
            }
            partitions = Arrays.stream(members)
                    .mapToInt(member -> requireNonNull(owned.get(member))[0])
                    .toArray();
        }

        @Override
        public Function<Address, ProcessorSupplier> get(List<Address> addresses) {
            return address -> new MemberSupplier(
                    runId, node, placements, partitions, List.of(members).indexOf(address.toString()));
        }
    }

    /** Makes one member's processor. */
    private static final class MemberSupplier implements ProcessorSupplier {
        private static final long serialVersionUID = 1;

        private final String runId;
        private final String node;
        private final HashMap<String, Placement> placements;
        private final int[] partitions;
        private final int member;
        private transient @Nullable HostedRun run;

        MemberSupplier(String runId, String node, Map<String, Placement> placements, int[] partitions, int member) {
            this.runId = runId;
            this.node = node;
            this.placements = new HashMap<>(placements);
            this.partitions = partitions;
            this.member = member;
        }

        @Override
        public void init(ProcessorSupplier.Context context) {
            run = MemberRuns.of(context.hazelcastInstance()).get(runId).hosted();
        }

        @Override
        public List<Processor> get(int count) {
            boolean single = placements.get(node) == Placement.SINGLE;
            if (single && member > 0) {
                return List.of(Processors.noopP().get());
            }
            Plan plan = requireNonNull(run).plan();
            PlannedNode planned = plan.node(node).orElseThrow();
            List<Link> outputs = withinStage(plan, planned.outputs());
            return List.of(new OperatorProcessor(
                    run.drive(node, single ? Spread.Share.WHOLE : new Spread.Share(member, partitions.length)),
                    withinStage(plan, planned.inputs()),
                    outputs,
                    outputs.stream()
                            .map(link -> new Router(link, plan, placements, partitions, member))
                            .toList()));
        }
    }
}
