package dev.tenon.rows;

import dev.tenon.component.Port;
import dev.tenon.component.Reason;
import dev.tenon.data.Batch;
import dev.tenon.data.Counts;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Link;
import dev.tenon.plan.Plan;
import dev.tenon.plan.PlannedNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where the rows that {@linkplain RowFilter.Holds hold a value} went in a run.
 *
 * @param hits for every output, sources first
 * @param exits the places where such rows were set aside, or the value was last seen, sources first
 */
public record ValueTrace(RowFilter.Holds wanted, Map<PortRef, Hits> hits, List<Exit> exits) {
    private static final int EXPLAINED_ROWS = 3;

    /** @param whole whether all rows of the output were searched; if not, there may be more */
    public record Hits(int rows, boolean whole) {}

    /**
     * @param rows the output that has the rows in question
     * @param what happened, in a few words
     * @param why the reasons for the first few such rows; may be empty
     */
    public record Exit(String node, PortRef rows, String what, String why) {}

    public static ValueTrace of(RowStore store, RowFilter.Holds wanted, Progress progress) {
        Plan plan = store.plan().orElseThrow();
        Map<PortRef, RowStore.Kept> kept = new LinkedHashMap<>();
        for (PlannedNode node : plan.nodes()) {
            for (int port : new TreeSet<>(node.outputSchemas().keySet())) {
                PortRef output = new PortRef(node.id(), port);
                store.of(output).ifPresent(rows -> kept.put(output, rows));
            }
        }
        long total = kept.values().stream().mapToLong(own -> own.rows().size()).sum();
        Search search = new Search(plan, kept, progress);
        // Each search announces its own rows. They are announced here at once, so that the progress only ever grows.
        progress.expect(total);
        kept.forEach((output, own) -> {
            progress.expect(-own.rows().size());
            Rows found = MatchingRows.of(own.rows(), List.of(wanted), progress);
            search.hits.put(output, new Hits(found.size(), own.isWhole()));
            if (found.size() > 0) {
                search.firstRows.put(
                        output,
                        IntStream.range(0, Math.min(EXPLAINED_ROWS, found.size()))
                                .mapToObj(found::row)
                                .toList());
            }
        });
        return new ValueTrace(
                wanted,
                search.hits,
                plan.nodes().stream()
                        .flatMap(node -> search.exits(node).stream())
                        .toList());
    }

    private static final class Search {
        final Plan plan;
        final Map<PortRef, RowStore.Kept> kept;
        final Progress progress;
        final Map<PortRef, Hits> hits = new LinkedHashMap<>();
        final Map<PortRef, List<Batch>> firstRows = new LinkedHashMap<>();

        Search(Plan plan, Map<PortRef, RowStore.Kept> kept, Progress progress) {
            this.plan = plan;
            this.kept = kept;
            this.progress = progress;
        }

        List<Exit> exits(PlannedNode node) {
            List<PortRef> outputs = hits.keySet().stream()
                    .filter(output -> output.node().equals(node.id()))
                    .toList();
            List<Exit> exits = new ArrayList<>();
            outputs.stream()
                    .filter(firstRows::containsKey)
                    .forEach(output -> setAside(node, output).ifPresent(exits::add));
            boolean goesNowhere = !node.outputs().isEmpty()
                    && outputs.stream().allMatch(output -> new Hits(0, true).equals(hits.get(output)));
            node.inputs().stream()
                    .map(Link::from)
                    .filter(input -> goesNowhere && firstRows.containsKey(input))
                    .findFirst()
                    .ifPresent(
                            input -> exits.add(
                                    new Exit(
                                            node.id(),
                                            input,
                                            "The value comes in, but does not come out",
                                            "The node leaves out or changes the field, combines the row with others, or makes no row of it.")));
            return exits;
        }

        private Optional<Exit> setAside(PlannedNode node, PortRef output) {
            Optional<Reason> reason = Optional.ofNullable(node.binding()).flatMap(own -> own.reason(output.port()));
            boolean connected =
                    node.outputs().stream().anyMatch(link -> link.from().equals(output));
            if (reason.isEmpty() && (connected || node.outputs().isEmpty())) {
                return Optional.empty();
            }
            String label = Optional.ofNullable(node.component())
                    .flatMap(component -> component.declaration().output(output.port()))
                    .map(Port::label)
                    .orElse("output " + output.port());
            Hits found = hits.getOrDefault(output, new Hits(0, true));
            return Optional.of(new Exit(
                    node.id(),
                    output,
                    (found.whole ? "" : "At least ") + Counts.of(found.rows, "row") + " went to “" + label + "”"
                            + (connected ? "" : ", which leads nowhere"),
                    reason.map(own -> reasons(own, node, output, found)).orElse("")));
        }

        private String reasons(Reason reason, PlannedNode node, PortRef output, Hits found) {
            return firstRows.getOrDefault(output, List.of()).stream()
                    .map(row -> reason.of(row, inputsOf(node)))
                    .distinct()
                    .collect(Collectors.joining(
                            " ", found.rows > EXPLAINED_ROWS ? "Of the first " + EXPLAINED_ROWS + ": " : "", ""));
        }

        private Reason.Inputs inputsOf(PlannedNode node) {
            return new Reason.Inputs() {
                @Override
                public int count() {
                    return node.inputs().size();
                }

                @Override
                public String name(int input) {
                    return plan.node(source(input).node()).orElseThrow().node().label();
                }

                @Override
                public Optional<Iterable<Batch>> rows(int input, BitSet fields) {
                    return Optional.ofNullable(kept.get(source(input)))
                            .filter(RowStore.Kept::isWhole)
                            .map(own -> () -> IntStream.range(0, own.rows().blocks())
                                    .mapToObj(block -> {
                                        progress.advance(0);
                                        return own.rows().batch(block, fields);
                                    })
                                    .iterator());
                }

                private PortRef source(int input) {
                    return node.inputs().get(input).from();
                }
            };
        }
    }
}
