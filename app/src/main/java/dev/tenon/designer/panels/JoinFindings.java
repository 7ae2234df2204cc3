package dev.tenon.designer.panels;

import dev.tenon.builtin.join.ask.AskingJoin;
import dev.tenon.builtin.join.match.JoinReport;
import dev.tenon.builtin.join.window.WindowJoin;
import dev.tenon.component.Attribute;
import dev.tenon.component.KeySettings;
import dev.tenon.designer.edit.KeyFix;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.designer.ui.Figures;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.PortRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The rows of the insight panel for one join's report. */
final class JoinFindings {
    private final OpenGraph open;
    private final String join;
    private final Runnable showData;

    JoinFindings(OpenGraph open, String join, Runnable showData) {
        this.open = open;
        this.join = join;
        this.showData = showData;
    }

    List<Node> of(JoinReport report, boolean exact) {
        List<Node> rows = new ArrayList<>(List.of(masters(report.matched(), report.unmatched())));
        for (JoinReport.Lookup lookup : report.lookups()) {
            String rest = Figures.count(lookup.unused())
                    + (exact ? " unused" : " not met by the sample")
                    + (lookup.discarded() > 0
                            ? " · " + Figures.count(lookup.discarded(), "duplicate") + " discarded"
                            : "");
            rows.add(bar(lookup.input(), lookup.used(), lookup.rows(), "used", rest, exact && lookup.unused() > 0));
        }
        for (JoinReport.Lookup lookup : report.lookups()) {
            String where = report.lookups().size() > 1 ? " in " + inputName(lookup.input()) : "";
            if (!lookup.misses().isEmpty()) {
                rows.add(Widgets.label("Why rows found no match" + where, "strong"));
                lookup.misses().stream()
                        .sorted(Comparator.comparing(miss -> miss.keyCleanup().isEmpty()))
                        .forEach(miss -> rows.add(miss(miss)));
            }
            if (!lookup.multiplying().isEmpty()) {
                rows.add(Widgets.label("Keys that multiply rows" + where, "strong"));
                lookup.multiplying()
                        .forEach(key -> rows.add(finding(
                                key.masters() * key.matches(),
                                "rows from " + Figures.count(key.masters(), "master") + " × "
                                        + Figures.count(key.matches()) + " matches",
                                key.key(),
                                new Region())));
            }
        }
        return rows;
    }

    List<Node> of(AskingJoin.Report report) {
        return List.of(
                masters(report.matched(), report.unmatched()),
                finding(report.queries(), "keys were asked for", "", new Region()),
                finding(report.cacheHits(), "were answered from the cache", "", new Region()),
                finding(report.multipleMatches(), "got more than one row", "", new Region()));
    }

    List<Node> of(WindowJoin.Report report) {
        return List.of(
                masters(report.matched(), report.unmatched()),
                late(0, report.lateMasters()),
                late(1, report.lateLookups()),
                finding(report.mostHeld(), "rows were held at once, at most", "", new Region()));
    }

    /** The late rows of input n leave on output n + 2. */
    private Node late(int input, long rows) {
        return finding(rows, "late or without a time", inputName(input), rows > 0 ? rowsLink(input + 2) : new Region());
    }

    private Region rowsLink(int output) {
        return Widgets.styled(
                Widgets.link("Show rows", () -> {
                    open.previewer.show(new PortRef(join, output));
                    showData.run();
                }),
                "small");
    }

    private Node masters(long matched, long unmatched) {
        boolean inner = !setting("joinType").toLowerCase(Locale.ROOT).matches("(\\w+outer#?)+");
        return bar(
                0,
                matched,
                matched + unmatched,
                "matched",
                Figures.count(unmatched) + (inner ? " unmatched" : " unmatched, and kept"),
                inner && unmatched > 0);
    }

    private static HBox finding(long count, String words, String examples, Region action) {
        Label shown = Widgets.growing(Widgets.label(examples, "mono", "muted"));
        shown.setTooltip(Widgets.tooltip(examples));
        Label reason = Widgets.label(words, "reason");
        reason.setTooltip(Widgets.tooltip(words));
        return Widgets.styled(
                Widgets.row(Widgets.label(Figures.count(count), "figure"), reason, shown, action), "finding");
    }

    /** The rows left over of input n leave on output n + 1. */
    private Node bar(int input, long part, long whole, String word, String rest, boolean hasRows) {
        HBox figures = Widgets.row(
                Widgets.label(
                        Figures.count(part) + " " + word + " · " + Figures.percent(part, whole), "muted", "small"),
                Widgets.spacer(),
                Widgets.label(rest, "muted", "small"));
        if (hasRows && open.checker.output(new PortRef(join, input + 1)).isPresent()) {
            figures.getChildren().add(rowsLink(input + 1));
        }
        return Widgets.row(
                Widgets.label(inputName(input), "input-name"),
                Widgets.growing(new VBox(1, new ShareBar(part, whole), figures)));
    }

    private Node miss(JoinReport.Miss miss) {
        String examples = miss.examples().stream()
                .map(example -> example.master() + (example.lookup().isEmpty() ? "" : " → " + example.lookup()))
                .collect(Collectors.joining(",  "));
        return finding(
                miss.rows(),
                miss.message().replaceFirst("^[\\d,]+ ", ""),
                examples,
                miss.keyCleanup().isEmpty() ? new Region() : fix(miss.keyCleanup()));
    }

    private Button fix(String cleanups) {
        List<String> wanted = List.of(cleanups.split(";"));
        String label = KeySettings.CLEANUP.choices().stream()
                .filter(choice -> wanted.contains(choice.value()))
                .map(Attribute.Choice::label)
                .collect(Collectors.joining(" + "));
        Button button =
                Widgets.button(label, () -> open.document.edit(graph -> KeyFix.apply(graph, join, wanted)), "accent");
        button.setId("fix-" + String.join("-", wanted));
        button.setTooltip(Widgets.tooltip("Adds " + cleanups + " to the join's key cleanup. The data stays as it is."));
        return button;
    }

    private String setting(String name) {
        return open.document.graph().node(join).map(node -> node.setting(name)).orElse("");
    }

    private String inputName(int input) {
        Graph graph = open.document.graph();
        return graph.edgeInto(new PortRef(join, input))
                .map(edge -> Nodes.label(graph, edge.from().node()))
                .orElse("Input " + input);
    }
}
