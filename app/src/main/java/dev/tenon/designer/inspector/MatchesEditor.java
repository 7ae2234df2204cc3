package dev.tenon.designer.inspector;

import dev.tenon.component.Attribute;
import dev.tenon.data.Schema;
import dev.tenon.designer.edit.BestMatch;
import dev.tenon.designer.edit.KeyPairs;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.GraphNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** A join's choice among several matches. Beside the declared choices it offers the best match and the as-of join. */
final class MatchesEditor extends Form {
    private static final Attribute.Choice BEST = new Attribute.Choice("#best", "Use the best");
    private static final Attribute.Choice AS_OF = new Attribute.Choice("#asOf", "As-of join");

    private final Setting setting;

    MatchesEditor(Setting setting) {
        this.setting = setting;
        Editor choice = Controls.choice(setting.attribute().label(), this::choices, this::chosen, this::choose);
        choice.view().setId(setting.controlId());
        beside(setting.attribute().label(), choice);
        add(new RebuiltEditor<>(
                () -> List.of(best(), setting.input(0), setting.input(1)),
                state -> best().map(this::rows).orElse(List.of())));
    }

    private Optional<GraphNode> node() {
        return setting.open().document.graph().node(setting.node());
    }

    /** With several lookups, each has an order and a condition of its own, which this editor does not show. */
    private Optional<BestMatch> best() {
        return node().filter(node -> setting.lookups() == 1).flatMap(node -> BestMatch.of(node, setting.attribute()));
    }

    private String chosen() {
        return best().map(best -> (best.limit() == null ? BEST : AS_OF).value()).orElseGet(setting::value);
    }

    private List<Attribute.Choice> choices() {
        List<Attribute.Choice> choices = new ArrayList<>(setting.attribute().choices());
        for (Attribute.Choice more : List.of(BEST, AS_OF)) {
            if (more.value().equals(chosen()) || suggested(more.value()).isPresent()) {
                choices.add(more);
            }
        }
        return choices;
    }

    /** Empty for a declared choice, and for one that these inputs or this condition do not allow. */
    private Optional<BestMatch> suggested(String choice) {
        boolean asOf = choice.equals(AS_OF.value());
        GraphNode node = node().orElse(null);
        Schema master = setting.input(0).orElse(null);
        Schema lookup = setting.input(1).orElse(null);
        if (node == null
                || master == null
                || lookup == null
                || setting.lookups() > 1
                || !(asOf ? BestMatch.canBeLimited(node, setting.attribute()) : choice.equals(BEST.value()))) {
            return Optional.empty();
        }
        return BestMatch.suggested(
                master, lookup, KeyPairs.of(node).map(key -> key.of(1)).orElse(List.of()), asOf);
    }

    private void choose(String choice) {
        if (choice.equals(BEST.value()) || choice.equals(AS_OF.value())) {
            suggested(choice).ifPresent(this::apply);
        } else {
            boolean shown = best().isPresent();
            edit(node -> (shown ? BestMatch.removeFrom(node, setting.attribute()) : node)
                    .with(setting.attribute().name(), choice));
        }
    }

    /** They read as a sentence: "Latest" since, "on or before" day. */
    private List<Node> rows(BestMatch best) {
        BestMatch.Limit limit = best.limit();
        Node extreme = either(
                "extreme",
                limit == null ? List.of("Highest or latest", "Lowest or earliest") : List.of("Latest", "Earliest"),
                best.highest(),
                highest -> apply(new BestMatch(best.field(), highest, limit)));
        Node first = row(extreme, field(1, best.field(), field -> apply(new BestMatch(field, best.highest(), limit))));
        if (limit == null) {
            return List.of(first);
        }
        Consumer<BestMatch.Limit> limited = changed -> apply(new BestMatch(best.field(), best.highest(), changed));
        String side = best.highest() ? "before" : "after";
        Node reach = either(
                "reach",
                List.of("on or " + side, side),
                limit.inclusive(),
                inclusive -> limited.accept(new BestMatch.Limit(limit.masterField(), inclusive)));
        return List.of(
                first,
                row(
                        reach,
                        field(
                                0,
                                limit.masterField(),
                                field -> limited.accept(new BestMatch.Limit(field, limit.inclusive())))));
    }

    /** A choice of two words, of which the first stands for true. */
    private Node either(String id, List<String> words, boolean value, Consumer<Boolean> chosen) {
        Region box = Controls.pick(
                String.join(" or ", words),
                words,
                words.get(value ? 0 : 1),
                word -> chosen.accept(word.equals(words.get(0))));
        return half(box, id);
    }

    private Node field(int port, String value, Consumer<String> chosen) {
        List<String> names = setting.input(port).map(Schema::names).orElse(List.of());
        Region box = Controls.pick("Field of " + setting.inputName(port), names, value, chosen);
        return half(box, "field-" + port);
    }

    /** Two controls that start from no width share their row evenly. */
    private Node half(Region box, String id) {
        box.setId(setting.controlId() + "-" + id);
        box.setPrefWidth(0);
        return Widgets.growing(box);
    }

    private static Node row(Node words, Node field) {
        return Widgets.styled(Widgets.row(words, field), "field-row");
    }

    private void apply(BestMatch best) {
        edit(node -> best.applyTo(node, setting.attribute()));
    }

    private void edit(UnaryOperator<GraphNode> change) {
        setting.open()
                .document
                .edit(graph -> graph.node(setting.node())
                        .map(change)
                        .map(graph::withNode)
                        .orElse(graph));
    }
}
