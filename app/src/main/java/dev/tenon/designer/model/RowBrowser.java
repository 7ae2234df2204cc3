package dev.tenon.designer.model;

import dev.tenon.data.key.KeyPart;
import dev.tenon.rows.ColumnProfile;
import dev.tenon.rows.MatchingRows;
import dev.tenon.rows.RowFilter;
import dev.tenon.rows.RowView;
import dev.tenon.rows.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows in the data panel, as the user has filtered and sorted them, and the profiles of their columns. The earlier
 * view stays while the next is worked out, and for good if that is cancelled.
 */
public final class RowBrowser {
    /** The view has changed. */
    public final Signal changed = new Signal();

    /** A profile has arrived, or profiling was cancelled. */
    public final Signal profiled = new Signal();

    /** @param filters a row must meet all */
    public record Query(List<RowFilter> filters, List<KeyPart> order) {
        static final Query NONE = new Query(List.of(), List.of());
    }

    /** @param view what the query gives of the source's rows */
    public record Shown(ShownRows.Source source, Query query, RowView view) {}

    private final Searches searches;
    private final Consumer<String> failed;
    private final Map<Integer, ColumnProfile> profiles = new HashMap<>();
    private ShownRows.@Nullable Source source;
    private Query query = Query.NONE;
    private @Nullable Shown shown;
    private Searches.@Nullable Search querying;
    private Searches.@Nullable Search profiling;
    private List<Integer> fieldsInView = List.of();
    private boolean profilesDeclined;

    RowBrowser(Searches searches, Consumer<String> failed) {
        this.searches = searches;
        this.failed = failed;
    }

    public Optional<Shown> shown() {
        return Optional.ofNullable(shown);
    }

    /** What the user has asked for last, which {@link #shown} may not yet give. */
    public Query query() {
        return query;
    }

    /** Whether the view is about to be replaced. */
    public boolean isBusy() {
        return querying != null;
    }

    /** Of the rows that match the filters. */
    public Optional<ColumnProfile> profile(int field) {
        return Optional.ofNullable(profiles.get(field));
    }

    public boolean areProfilesDeclined() {
        return profilesDeclined;
    }

    /** The query stays for newer rows of the same output with the same fields, and is dropped otherwise. */
    void show(ShownRows.@Nullable Source next) {
        if (next == null || !next.equals(source)) {
            boolean alike = next != null
                    && source != null
                    && next.output().equals(source.output())
                    && next.rows()
                            .schema()
                            .fields()
                            .equals(source.rows().schema().fields());
            source = next;
            ask(alike ? query : Query.NONE);
        }
    }

    /** Replaces the filters on one field. */
    public void filter(int field, List<RowFilter> filters) {
        List<RowFilter> all = new ArrayList<>(query.filters);
        all.removeIf(filter -> filter.field() == field);
        all.addAll(filters);
        filter(all);
    }

    public void filter(List<RowFilter> filters) {
        if (!filters.equals(query.filters)) {
            ask(new Query(List.copyOf(filters), query.order));
        }
    }

    /**
     * Goes from unsorted to ascending, to descending, and back.
     *
     * @param further whether the fields that are sorted by already stay, and come first
     */
    public void cycleSort(int field, boolean further) {
        List<KeyPart> order = new ArrayList<>(query.order);
        order.removeIf(part -> !further && part.field() != field);
        int place = order.indexOf(new KeyPart(field, false));
        if (place >= 0) {
            order.set(place, new KeyPart(field, true));
        } else if (!order.remove(new KeyPart(field, true))) {
            order.add(new KeyPart(field, false));
        }
        ask(new Query(query.filters, List.copyOf(order)));
    }

    /** Only these columns are profiled, one after the other. */
    public void profileOnly(List<Integer> fields) {
        if (!fields.equals(fieldsInView)) {
            fieldsInView = fields;
            profileNext();
        }
    }

    public void resumeProfiles() {
        profilesDeclined = false;
        profileNext();
        profiled.fire();
    }

    /** The values of a field among the rows that meet the other fields' filters and hold this text. */
    public Optional<Searches.Search> valuesOf(int field, String text, Consumer<ColumnProfile> found) {
        List<RowFilter> filters = new ArrayList<>(query.filters);
        filters.removeIf(filter -> filter.field() == field);
        if (!text.isEmpty()) {
            filters.add(new RowFilter.Contains(field, text));
        }
        return Optional.ofNullable(source)
                .map(from -> searches.start(
                        "Listing values",
                        progress -> ColumnProfile.of(MatchingRows.of(from.rows(), filters, progress), field, progress),
                        found,
                        failure -> failure.ifPresent(failed)));
    }

    private void ask(Query next) {
        query = next;
        Optional.ofNullable(querying).ifPresent(Searches.Search::abandon);
        Optional.ofNullable(profiling).ifPresent(Searches.Search::abandon);
        querying = null;
        profiling = null;
        ShownRows.Source from = source;
        if (from == null) {
            publish(null);
            return;
        }
        Rows known = next.filters.isEmpty()
                ? from.rows()
                : shown != null && shown.source.equals(from) && shown.query.filters.equals(next.filters)
                        ? shown.view.rows()
                        : null;
        if (known != null && next.order.isEmpty()) {
            publish(new Shown(from, next, RowView.of(known)));
            return;
        }
        querying = searches.start(
                known == null ? "Filtering" : "Sorting",
                progress -> RowView.sorted(
                        known == null ? MatchingRows.of(from.rows(), next.filters, progress) : known,
                        next.order,
                        progress),
                view -> publish(new Shown(from, next, view)),
                failure -> {
                    failure.ifPresent(failed);
                    publish(
                            shown != null && shown.source.equals(from)
                                    ? shown
                                    : new Shown(from, Query.NONE, RowView.of(from.rows())));
                });
        changed.fire();
    }

    private void publish(@Nullable Shown next) {
        if (next == null || shown == null || !next.view.rows().equals(shown.view.rows())) {
            profiles.clear();
            profilesDeclined = false;
        }
        querying = null;
        shown = next;
        query = next == null ? Query.NONE : next.query;
        changed.fire();
        profileNext();
    }

    private void profileNext() {
        if (shown == null || querying != null || profiling != null || profilesDeclined) {
            return;
        }
        Rows rows = shown.view.rows();
        fieldsInView.stream()
                .filter(field -> field < rows.schema().size() && !profiles.containsKey(field))
                .findFirst()
                .ifPresent(field -> profiling = searches.start(
                        "Profiling " + rows.schema().field(field).name(),
                        progress -> ColumnProfile.of(rows, field, progress),
                        profile -> {
                            profiles.put(field, profile);
                            profileEnded();
                        },
                        failure -> {
                            failure.ifPresent(failed);
                            profilesDeclined = true;
                            profileEnded();
                        }));
    }

    private void profileEnded() {
        profiling = null;
        profileNext();
        profiled.fire();
    }
}
