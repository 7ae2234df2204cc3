package dev.tenon.designer.inspector;

import dev.tenon.designer.edit.Connections;
import dev.tenon.designer.edit.Globals;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;

/** A card for each of the graph's connections, sequences or lookup tables. */
final class GlobalsEditor extends Form {
    /** @param hint what is said while the graph has none */
    private record Kind(
            String element,
            String title,
            String hint,
            UnaryOperator<Graph> add,
            BiFunction<OpenGraph, String, Editor> card) {}

    private final List<Editor> cards = new ArrayList<>();

    private GlobalsEditor(OpenGraph open, Kind kind) {
        Editor list = new RebuiltEditor<>(
                () -> open.document.graph().globals(kind.element()).stream()
                        .map(global -> global.setting("id"))
                        .toList(),
                ids -> {
                    cards.clear();
                    ids.forEach(id -> cards.add(kind.card().apply(open, id)));
                    return ids.isEmpty()
                            ? List.of(Widgets.paragraph(kind.hint(), "muted", "small"))
                            : cards.stream().map(Editor::view).toList();
                });
        Button add =
                Widgets.link("+ Add " + kind.title().toLowerCase(Locale.ROOT), () -> open.document.edit(kind.add()));
        add.setId("add-" + kind.element());
        add(Controls.titled(kind.title() + "s", list.view(), add), list);
    }

    static Editor connections(OpenGraph open) {
        return new GlobalsEditor(
                open,
                new Kind(
                        Connections.ELEMENT,
                        "Connection",
                        "PostgreSQL, MariaDB, MySQL, Firebird and SQLite need no driver; any other takes a jar.",
                        graph -> Connections.add(graph, graph.freshId("DB")),
                        ConnectionCard::new));
    }

    static Editor sequences(OpenGraph open) {
        return new GlobalsEditor(
                open,
                new Kind(
                        Globals.SEQUENCE,
                        "Sequence",
                        "A counter that code takes numbers from.",
                        Globals::addSequence,
                        SequenceCard::new));
    }

    static Editor lookupTables(OpenGraph open) {
        return new GlobalsEditor(
                open,
                new Kind(
                        Globals.LOOKUP_TABLE,
                        "Lookup table",
                        "Rows that code and lookup joins find by key.",
                        Globals::addLookupTable,
                        LookupTableCard::new));
    }

    @Override
    public void refresh() {
        super.refresh();
        cards.forEach(Editor::refresh);
    }
}
