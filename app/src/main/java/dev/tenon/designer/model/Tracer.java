package dev.tenon.designer.model;

import dev.tenon.component.Binding;
import dev.tenon.designer.edit.Subgraphs;
import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.plan.Plan;
import dev.tenon.rows.RowFilter;
import dev.tenon.rows.RowStore;
import dev.tenon.rows.ValueTrace;
import dev.tenon.runtime.RunResult;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows one value through the graph. It searches the rows of the last run. If an edit has outdated those, it first has
 * all rows read without writing, provided that this touches only local files.
 */
public final class Tracer {
    public final Signal changed = new Signal();

    private final Document document;
    private final GraphChecker checker;
    private final Runner runner;
    private final Searches searches;
    private RowFilter.@Nullable Holds value;
    private String pickedField = "";
    private @Nullable RowStore searched;
    private @Nullable ValueTrace trace;
    private Searches.@Nullable Search search;
    private String trouble = "";

    Tracer(Document document, GraphChecker checker, Runner runner, Searches searches) {
        this.document = document;
        this.checker = checker;
        this.runner = runner;
        this.searches = searches;
        runner.changed.listen(this::update);
        runner.outdated.listen(this::update);
        document.changed.listen(this::update);
    }

    /** @param field the one that the value was picked from; empty if it was typed */
    public void trace(String text, String field) {
        pickedField = field;
        trace(new RowFilter.Holds(text));
    }

    /** Whether the value counts only in fields that are named like the one that it was picked from. */
    public void limitToField(boolean limited) {
        value().ifPresent(traced -> trace(new RowFilter.Holds(traced.value(), limited ? pickedField : "")));
    }

    public String pickedField() {
        return value == null ? "" : pickedField;
    }

    private void trace(RowFilter.Holds wanted) {
        forget();
        value = wanted;
        boolean local = checker.plan().map(Plan::reach).equals(Optional.of(Binding.Reach.LOCAL));
        if (runner.store().isEmpty() && local) {
            runner.readAll();
        }
        update();
    }

    public void clear() {
        forget();
        value = null;
        changed.fire();
    }

    public Optional<RowFilter.Holds> value() {
        return Optional.ofNullable(value);
    }

    public Optional<ValueTrace> result() {
        return Optional.ofNullable(trace);
    }

    /** The rows on an edge that hold the value. */
    public Optional<ValueTrace.Hits> hits(GraphEdge edge) {
        return Optional.ofNullable(searched)
                .flatMap(RowStore::plan)
                .flatMap(plan -> plan.sourceOf(edge.id()))
                .flatMap(output -> result().map(found -> found.hits().get(output)));
    }

    /** What an edge shows in place of its count. */
    public Optional<EdgeCount> count(GraphEdge edge) {
        return hits(edge).map(Tracer::countOf);
    }

    public Optional<EdgeCount> count(PortRef output) {
        return result().map(found -> found.hits().get(output)).map(Tracer::countOf);
    }

    /** What became of the rows that left the job at this node. */
    public Optional<ValueTrace.Exit> exitAt(String node) {
        return result().stream()
                .flatMap(found -> found.exits().stream())
                .filter(exit -> Subgraphs.owner(document.graph(), exit.node()).equals(node))
                .findFirst();
    }

    private static EdgeCount countOf(ValueTrace.Hits hits) {
        return new EdgeCount(hits.rows(), 0, hits.whole() ? EdgeCount.Kind.TRACED : EdgeCount.Kind.TRACED_IN_PART);
    }

    /** Whether there is a value, but no rows to look for it in. */
    public boolean needsRows() {
        return value != null && searched == null && !runner.isRunning();
    }

    /** Why there is no result; empty if there is one, or no value. */
    public String status() {
        if (value == null || trace != null) {
            return "";
        }
        if (needsRows()) {
            boolean failed = runner.isFresh()
                    && runner.result()
                            .filter(ended -> ended.status() != RunResult.Status.CANCELLED && !ended.isOk())
                            .isPresent();
            return failed
                    ? "The graph has a problem, so its rows cannot be searched."
                    : "No run has kept the rows of the graph as it is now.";
        }
        return runner.isRunning() ? "Reading all rows…" : search != null ? "Searching…" : trouble;
    }

    private void update() {
        RowFilter.Holds wanted = value;
        if (wanted == null) {
            return;
        }
        RowStore store = runner.store().orElse(null);
        if (store == null) {
            forget();
        } else if (!store.equals(searched)) {
            forget();
            searched = store;
            search = searches.start(
                    "Tracing",
                    progress -> ValueTrace.of(store, wanted, progress),
                    found -> ended(found, ""),
                    failure -> ended(null, failure.orElse("The search was cancelled.")));
        }
        changed.fire();
    }

    private void ended(@Nullable ValueTrace found, String why) {
        search = null;
        trace = found;
        trouble = why;
        changed.fire();
    }

    private void forget() {
        Optional.ofNullable(search).ifPresent(Searches.Search::abandon);
        search = null;
        searched = null;
        trace = null;
    }
}
