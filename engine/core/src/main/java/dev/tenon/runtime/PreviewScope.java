package dev.tenon.runtime;

import dev.tenon.component.Binding;
import dev.tenon.data.spill.Spool;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import dev.tenon.plan.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of a plan that feeds one output, and where a preview stops reading it. */
final class PreviewScope {
    /** The master rows that a sort or an aggregate sees in a sampled preview. */
    static final int COLLECTED_ROWS = 100_000;
    /**
     * The rows that a sampled preview of local files reads. Small jobs so get exact counts.
     */
    private static final int COUNTED_ROWS = 50_000;

    /** The memory for {@link Keeps#ALL_THAT_FIT}. */
    private static final long FURTHER_BYTES = 4 << 20;

    /** The rows that a sampled preview takes from a source that may never end. */
    private static final int MOST_GENERATED_ROWS = 1_000_000;

    /** Which of the output's rows become the sample. */
    enum Keeps {
        NO_ROWS,
        ROWS_ASKED_FOR,
        ALL_THAT_FIT
    }

    private final PortRef output;
    private final int rows;
    private final long rowsToRead;
    private final Set<String> ids = new HashSet<>();
    private final List<PortRef> endedByCode = new ArrayList<>();
    private Keeps keeps = Keeps.ROWS_ASKED_FOR;
    private @Nullable PortRef cutAt;
    private @Nullable String changedByCut;

    /** @param sampled whether a node that needs its whole master input may be given only the start of it */
    PreviewScope(Plan plan, PortRef output, int rows, boolean sampled) {
        this.output = output;
        this.rows = rows;
        Deque<String> open = new ArrayDeque<>(List.of(output.node()));
        plan.node(output.node())
                .ifPresent(last -> plan.nodes().stream()
                        .filter(node -> node.fillsTableFor(last))
                        .forEach(filler -> open.add(filler.id())));
        for (String id = open.poll(); id != null; id = open.poll()) {
            if (ids.add(id)) {
                plan.node(id)
                        .ifPresent(node -> node.inputs()
                                .forEach(link -> open.add(link.from().node())));
            }
        }
        this.rowsToRead =
                sampled && Plan.reachOf(nodes(plan)) == Binding.Reach.LOCAL ? Math.max(rows, COUNTED_ROWS) : rows;
        if (sampled) {
            findCut(plan);
            nodes(plan).stream()
                    .filter(node -> node.binding() != null && node.bound().isEndedByCode())
                    .flatMap(node -> node.outputs().stream())
                    .filter(link -> ids.contains(link.to().node()))
                    .forEach(link -> endedByCode.add(link.from()));
        }
    }

    /**
     * Follows input 0 upstream from the previewed node, to find the link at which a sampled preview stops reading: the
     * input of the furthest node that needs all its rows, such as a sort. Also notes a node on the way whose result
     * that would change.
     */
    private void findCut(Plan plan) {
        String changing = null;
        Set<String> seen = new HashSet<>();
        for (PortRef at = output; seen.add(at.node()); ) {
            PlannedNode node = plan.node(at.node()).orElse(null);
            if (node == null || node.binding() == null || node.inputs().isEmpty()) {
                return;
            }
            if (!node.bound().isValidOnPartialInput() || (node.inputs().size() > 1 && at.port() > 1)) {
                changing = node.node().label();
            }
            at = node.inputs().get(0).from();
            if (node.bound().isCollected(0)) {
                cutAt = at;
                changedByCut = changing;
            }
        }
    }

    PreviewScope keeping(Keeps rowsToKeep) {
        keeps = rowsToKeep;
        return this;
    }

    PortRef output() {
        return output;
    }

    boolean contains(GraphNode node) {
        return ids.contains(node.id());
    }

    List<PlannedNode> nodes(Plan plan) {
        return plan.nodes().stream().filter(node -> ids.contains(node.id())).toList();
    }

    /** What keeps these nodes from running. */
    List<Problem> problems(Plan plan) {
        List<Problem> problems = new ArrayList<>();
        for (PlannedNode node : nodes(plan)) {
            if (node.state() == PlannedNode.State.BROKEN) {
                node.problems().stream().filter(Problem::stopsRun).forEach(problems::add);
                if (problems.isEmpty()) {
                    return plan.problems();
                }
            } else if (node.binding() != null && !node.bound().writtenFiles().isEmpty()) {
                problems.add(refusal(node.id(), "it writes a file, which a preview never does"));
            } else if (node.binding() != null && node.bound().isChangingServer()) {
                problems.add(refusal(node.id(), "it changes a database, which a preview never does"));
            }
        }
        boolean deferred =
                plan.node(output.node()).filter(PlannedNode::awaitsFields).isPresent();
        if (problems.isEmpty() && !deferred && plan.output(output).isEmpty()) {
            problems.add(refusal(output.node(), "output " + output.port() + " gives no rows"));
        }
        return problems;
    }

    private static Problem refusal(String node, String message) {
        return new Problem(Problem.Kind.ERROR, 0, node, "", 0, message);
    }

    /** The channel that takes the previewed rows. Nothing reads it, so it only samples and counts. */
    Channel tap(Spool spool) {
        Channel tap = new Channel(spool, keeps == Keeps.NO_ROWS ? 0 : rows);
        if (keeps == Keeps.ALL_THAT_FIT) {
            tap.sampleFurther(FURTHER_BYTES);
        }
        tap.dropRows();
        tap.limit(rowsToRead);
        return tap;
    }

    void cut(Map<PortRef, Channel> channels) {
        Optional.ofNullable(cutAt).map(channels::get).ifPresent(channel -> channel.limit(COLLECTED_ROWS));
        endedByCode.stream()
                .map(channels::get)
                .filter(Objects::nonNull)
                .forEach(channel -> channel.limit(MOST_GENERATED_ROWS));
    }

    boolean wasCut(EmbeddedRun run) {
        return collectedPart(run) || unendedSource(run).isPresent();
    }

    private boolean collectedPart(EmbeddedRun run) {
        return cutAt != null && run.channel(cutAt).isCut();
    }

    private Optional<String> unendedSource(EmbeddedRun run) {
        return endedByCode.stream()
                .filter(port -> run.channel(port).isCut() && run.channel(port).rows() == MOST_GENERATED_ROWS)
                .map(PortRef::node)
                .findFirst();
    }

    /** Why the rows may differ from a full run's; empty if each is a row that the full run gives. */
    String caveat(Plan plan, EmbeddedRun run) {
        Optional<PlannedNode> unended = unendedSource(run).flatMap(plan::node);
        if (unended.isPresent()) {
            return String.format(
                    Locale.ROOT,
                    "%s had not stopped after %,d rows, and the preview used only those. A full run waits for its STOP, and may give other rows.",
                    unended.get().node().label(),
                    MOST_GENERATED_ROWS);
        }
        if (changedByCut != null && collectedPart(run)) {
            return String.format(
                    Locale.ROOT,
                    "%s saw only a sample of %,d rows, so a full run may give other rows.",
                    changedByCut,
                    COLLECTED_ROWS);
        }
        return nodes(plan).stream()
                .filter(PlannedNode::readsEarlierOutput)
                .findFirst()
                .map(node -> node.node().label()
                        + " reads a file that an earlier phase writes; the preview shows that file as it is now.")
                .orElse("");
    }
}
