package dev.tenon.jet;

import static java.util.Objects.requireNonNull;

import dev.tenon.data.Batch;
import dev.tenon.data.key.KeyEncoder;
import dev.tenon.plan.Link;
import dev.tenon.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Divides the batches of one link among the members that run its consumer. */
final class Router {
    private final Placement from;
    private final Placement to;
    private final boolean firstInput;
    private final @Nullable KeyEncoder key;
    private final int[] partitions;
    private int member;

    /** @param partitions for each member, a partition that it owns */
    Router(Link link, Plan plan, Map<String, Placement> placements, int[] partitions, int ownMember) {
        this.from = requireNonNull(placements.get(link.from().node()));
        this.to = requireNonNull(placements.get(link.to().node()));
        this.firstInput = link.to().port() == 0;
        this.key = to == Placement.KEYS
                ? plan.node(link.to().node())
                        .orElseThrow()
                        .bound()
                        .spread()
                        .keys()
                        .get(link.to().port())
                : null;
        this.partitions = partitions;
        this.member = ownMember;
    }

    List<Packet> route(Batch batch) {
        if (key != null) {
            int[][] rows = key.encode(batch).rowsByMember(partitions.length);
            return IntStream.range(0, rows.length)
                    .filter(target -> rows[target].length > 0)
                    .mapToObj(target -> new Packet(partitions[target], batch.gather(rows[target], rows[target].length)))
                    .toList();
        }
        if (to == Placement.SINGLE) {
            return List.of(new Packet(partitions[0], batch));
        }
        if (!firstInput) {
            return IntStream.of(partitions)
                    .mapToObj(partition -> new Packet(partition, batch))
                    .toList();
        }
        // Batches of a single instance go to the members in turn. Those of a spread node stay on their own member.
        member = from == Placement.SINGLE ? (member + 1) % partitions.length : member;
        return List.of(new Packet(partitions[member], batch));
    }
}
