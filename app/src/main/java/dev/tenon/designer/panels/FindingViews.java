package dev.tenon.designer.panels;

import dev.tenon.component.Attribute;
import dev.tenon.component.Finding;
import dev.tenon.component.KeySettings;
import dev.tenon.designer.edit.FuzzyFollowUp;
import dev.tenon.designer.edit.KeyFix;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.Notice;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.model.Selection;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.GraphNode;
import dev.tenon.graph.PortRef;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Draws a node's findings as the rows of the insight panel, and carries out their actions. */
final class FindingViews {
    private final OpenGraph open;
    private final GraphNode node;
    private final List<Finding> findings;
    private final Runnable showData;

    FindingViews(OpenGraph open, NodeFindings found, Runnable showData) {
        this.open = open;
        this.node = found.node();
        this.findings = found.findings();
        this.showData = showData;
    }

    List<Node> rows() {
        return findings.stream()
                .filter(finding -> !(finding instanceof Finding.ToReview))
                .map(this::row)
                .toList();
    }

    private Node row(Finding finding) {
        if (finding instanceof Finding.Heading heading) {
            return ending(Widgets.row(Widgets.growing(Widgets.label(heading.text(), "strong"))), heading.action());
        }
        if (finding instanceof Finding.Count count) {
            return count(count);
        }
        return finding instanceof Finding.Share share ? share(share) : option((Finding.Option) finding);
    }

    private Node count(Finding.Count count) {
        Label words = Widgets.label(count.words(), "reason");
        words.setTooltip(Widgets.tooltip(count.words()));
        Label examples = Widgets.growing(Widgets.label(count.examples(), "mono", "muted"));
        examples.setTooltip(Widgets.tooltip(count.examples()));
        HBox row = Widgets.row(Widgets.label(Figures.count(count.number()), "figure"), words, examples);
        return Widgets.styled(ending(row, count.action()), "finding");
    }

    private Node share(Finding.Share share) {
        String part =
                Figures.count(share.part()) + " " + share.word() + " · " + Figures.percent(share.part(), share.whole());
        HBox figures = Widgets.row(
                Widgets.label(part, "muted", "small"), Widgets.spacer(), Widgets.label(share.rest(), "muted", "small"));
        return Widgets.row(
                Widgets.label(share.name(), "input-name"),
                Widgets.growing(
                        new VBox(1, new ShareBar(share.part(), share.whole()), ending(figures, share.action()))));
    }

    private Node option(Finding.Option option) {
        Finding.Action.Change change = option.change();
        Button button = Widgets.button(change.label(), () -> apply(change), "chip", "combination");
        button.setMinWidth(Region.USE_COMPUTED_SIZE);
        button.setTooltip(Widgets.tooltip(change.value()));
        Widgets.state(
                button,
                "selected",
                change.value().equals(node.setting(change.attribute().name())));
        long most = findings.stream()
                .mapToLong(finding -> finding instanceof Finding.Option other ? other.number() : 0)
                .max()
                .orElse(0);
        ShareBar bar = Widgets.styled(Widgets.growing(new ShareBar(option.number(), most)), "plain");
        bar.setOnMouseClicked(event -> button.fire());
        return Widgets.row(button, Widgets.label(Figures.count(option.number()), "figure"), bar);
    }

    /** The row with the action's control at its end. */
    private HBox ending(HBox row, Finding.Action action) {
        if (action instanceof Finding.Action.ShowRows rows) {
            PortRef output = new PortRef(node.id(), rows.output());
            if (open.checker.output(output).isPresent()) {
                row.getChildren().add(Widgets.styled(Widgets.link("Show rows", () -> show(output)), "small"));
            }
        } else if (action instanceof Finding.Action.Change change) {
            row.getChildren().add(Widgets.link(change.label(), () -> apply(change)));
        } else if (action instanceof Finding.Action.AddKeyCleanups add) {
            row.getChildren().add(cleanupButton(add.cleanups()));
        } else if (action instanceof Finding.Action.MatchFuzzily fuzzily) {
            row.getChildren().add(fuzzyButton(fuzzily));
        }
        return row;
    }

    private Button cleanupButton(List<String> cleanups) {
        String label = KeySettings.CLEANUP.choices().stream()
                .filter(choice -> cleanups.contains(choice.value()))
                .map(Attribute.Choice::label)
                .collect(Collectors.joining(" + "));
        Button button = Widgets.button(
                label, () -> open.document.edit(graph -> KeyFix.apply(graph, node.id(), cleanups)), "accent");
        button.setId("fix-" + String.join("-", cleanups));
        button.setTooltip(Widgets.tooltip(
                "Adds " + String.join(";", cleanups) + " to the join's key cleanup. The data stays as it is."));
        return button;
    }

    private Button fuzzyButton(Finding.Action.MatchFuzzily action) {
        Button button = Widgets.button(
                "Match by likeness",
                () -> {
                    GraphNode fuzzy = FuzzyFollowUp.nodeFor(open.document.graph(), node, action.lookup());
                    open.document.edit(graph -> FuzzyFollowUp.apply(graph, node, fuzzy, action));
                    open.document.select(Selection.of(fuzzy.id()));
                    if (action.outer()) {
                        open.notice.set(Notice.info(
                                node.label() + " is now an inner join. The rows that it misses go on through "
                                        + fuzzy.label() + ", which keeps them all."));
                    }
                },
                "accent");
        button.setId("fix-typos");
        button.setTooltip(Widgets.tooltip("Sends the unmatched rows through a fuzzy join with the same key."));
        return button;
    }

    private void show(PortRef output) {
        open.previewer.show(output);
        showData.run();
    }

    private void apply(Finding.Action.Change change) {
        open.document.edit(graph -> Nodes.set(graph, node.id(), change.attribute(), change.value()));
    }
}
