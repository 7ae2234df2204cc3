package dev.tenon.jet;

import static java.util.Objects.requireNonNull;

import dev.tenon.component.Spread;
import dev.tenon.data.Globs;
import dev.tenon.plan.Link;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides which nodes spread over the members. A node spreads only if that gives the same rows, and leaves sorted rows in their order. */
final class PlacementPlanner {
    /** Files below this are read on one member, and a lookup made of them is copied to all. */
    private static final long LARGE_BYTES = 8 << 20;

    private final Plan plan;
    private final Map<String, Placement> placements = new LinkedHashMap<>();
    private final Map<String, String> reasons = new HashMap<>();
    private final Set<String> ordered = new HashSet<>();
    private final Set<String> sorted = new HashSet<>();
    private final Set<String> large = new HashSet<>();

    /** @param nodes those of one stage */
    PlacementPlanner(Plan plan, List<PlannedNode> nodes, int members) {
        this.plan = plan;
        for (int i = nodes.size() - 1; i >= 0; i--) {
            if (nodes.get(i).outputs().stream().anyMatch(this::needsOrder)) {
                ordered.add(nodes.get(i).id());
            }
        }
        for (PlannedNode node : nodes) {
            String obstacle = obstacle(node);
            placements.put(node.id(), obstacle.isEmpty() && members > 1 ? spreadOf(node) : Placement.SINGLE);
            reasons.put(node.id(), obstacle);
        }
    }

    Map<String, Placement> placements() {
        return placements;
    }

    /** Where a node runs, in words. */
    String describe(String node) {
        int inputs = plan.node(node).orElseThrow().inputs().size();
        return switch (requireNonNull(placements.get(node))) {
            case SINGLE ->
                "runs on one member"
                        + (requireNonNull(reasons.get(node)).isEmpty() ? "" : ", because " + reasons.get(node));
            case SPLITS -> "reads in splits on all members";
            case ROWS -> "runs on all members" + (inputs > 1 ? ", with its lookups broadcast" : "");
            case KEYS -> "runs on all members, partitioned by key";
        };
    }

    private boolean needsOrder(Link link) {
        PlannedNode consumer = plan.node(link.to().node()).orElseThrow();
        return plan.holdsBack(link)
                || ordered.contains(consumer.id())
                || !consumer.bound().spread().ignoresOrder(link.to().port());
    }

    /** Why the node cannot spread, or the empty text. Call it for a node only after its sources, since it records which are sorted or large. */
    private String obstacle(PlannedNode node) {
        Spread spread = node.bound().spread();
        if (spread.isSorting()
                || (!node.inputs().isEmpty()
                        && sorted.contains(node.inputs().get(0).from().node()))) {
            sorted.add(node.id());
        }
        if (node.parallelism() > 0
                || (node.inputs().isEmpty()
                        ? isLarge(spread)
                        : node.inputs().stream().anyMatch(this::isLarge))) {
            large.add(node.id());
        }
        if (!spread.isInSplits() && !spread.allowsRoundRobin() && spread.keys().isEmpty()) {
            return "it cannot be distributed";
        }
        if (node.endless() || node.inputs().stream().anyMatch(plan::holdsBack)) {
            return node.endless() ? "its input is endless" : "its input comes from an earlier phase or stage";
        }
        if (sorted.contains(node.id()) || ordered.contains(node.id())) {
            return sorted.contains(node.id()) ? "its rows are sorted" : "what follows depends on the order of its rows";
        }
        return large.contains(node.id()) ? "" : "its input is small";
    }

    private Placement spreadOf(PlannedNode node) {
        Spread spread = node.bound().spread();
        if (spread.isInSplits()) {
            return Placement.SPLITS;
        }
        boolean smallLookups = node.inputs().stream().skip(1).noneMatch(this::isLarge);
        return spread.allowsRoundRobin() && (smallLookups || spread.keys().isEmpty()) ? Placement.ROWS : Placement.KEYS;
    }

    private boolean isLarge(Link link) {
        return large.contains(link.from().node());
    }

    /** A source of unknown size counts as large; a pipe can be read only once, and counts as small. */
    private static boolean isLarge(Spread source) {
        return source.files()
                .map(glob -> Globs.files(glob).stream()
                                .mapToLong(file -> file.toFile().length())
                                .sum()
                        >= LARGE_BYTES)
                .orElse(true);
    }
}
