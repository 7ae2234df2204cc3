package dev.tenon.designer.panels;

import dev.tenon.builtin.flags.FlagJoin;
import dev.tenon.builtin.flags.FlagReport;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** The rows of the insight panel for a flag join: how many keys have each combination. A click selects those keys. */
record FlagFindings(Document document, String join) {
    List<Node> of(FlagReport report) {
        String where = document.graph()
                .node(join)
                .map(node -> node.setting(FlagJoin.WHERE.name()))
                .orElse("");
        HBox heading = Widgets.row(Widgets.growing(Widgets.label(
                where.isEmpty()
                        ? Figures.count(report.keys(), "key") + ". Click a combination to keep only its keys."
                        : Figures.count(report.selected()) + " of " + Figures.count(report.keys(), "key") + " are "
                                + where,
                "strong")));
        if (!where.isEmpty()) {
            heading.getChildren().add(Widgets.link("Keep all keys", () -> select("")));
        }
        long most = report.combinations().stream()
                .mapToLong(FlagReport.Combination::keys)
                .max()
                .orElse(0);
        List<Node> rows = new ArrayList<>(List.of(heading));
        for (FlagReport.Combination combination : report.combinations()) {
            String flags = combination.flags().isEmpty() ? "no flag" : String.join(" + ", combination.flags());
            Button button = Widgets.button(flags, () -> select(combination.where()), "chip", "combination");
            button.setMinWidth(Region.USE_COMPUTED_SIZE);
            button.setTooltip(Widgets.tooltip(combination.where()));
            Widgets.state(button, "selected", combination.where().equals(where));
            ShareBar bar = Widgets.styled(Widgets.growing(new ShareBar(combination.keys(), most)), "plain");
            bar.setOnMouseClicked(event -> button.fire());
            rows.add(Widgets.row(button, Widgets.label(Figures.count(combination.keys()), "figure"), bar));
        }
        return rows;
    }

    private void select(String where) {
        document.edit(graph -> Nodes.set(graph, join, FlagJoin.WHERE, where));
    }
}
