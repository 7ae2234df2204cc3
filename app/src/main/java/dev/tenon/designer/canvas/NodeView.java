package dev.tenon.designer.canvas;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.component.Declaration;
import dev.tenon.designer.edit.Box;
import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.edit.Wording;
import dev.tenon.designer.model.GraphChecker;
import dev.tenon.designer.ui.Icons;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.Graph;
import dev.tenon.graph.GraphNode;
import dev.tenon.language.Side;
import dev.tenon.plan.Problem;
import dev.tenon.runtime.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Circle;
import javafx.scene.transform.Scale;
import org.jspecify.annotations.Nullable;

/** One node: icon, name, summary, status, problem badge and ports. Zoomed out, it has less {@link Detail}. */
final class NodeView extends Pane {
    private static final double PORT_RADIUS = 5;
    private static final double ICON = 30;
    private static final double LINE = 17;

    /** How far a name below the node may reach out on either side: less than half of the usual gap to the next node. */
    private static final double OVERHANG = 44;

    private record End(Side side, int port) {}

    private final Label name = Widgets.label("", "node-name");
    private final Label summary = Widgets.label("", "node-summary");
    private final Label badge = Widgets.label("", "node-badge");
    private final Label phase = Widgets.label("", "node-phase");
    private final Circle status = Widgets.styled(new Circle(3.5), "node-status");
    private final Map<End, Circle> ports = new HashMap<>();
    private final List<Node> portLegend = new ArrayList<>();
    private final Scale nameScale = new Scale(1, 1, 0, 0);
    private final Region icon;
    private final String type;
    private NodeShape shape;
    private Detail detail = Detail.FULL;

    NodeView(GraphNode node, NodeShape shape) {
        this.type = node.type();
        this.shape = shape;
        this.icon = Icons.tile(Nodes.declaration(type).orElse(null), ICON);
        setId("node-" + node.id());
        setManaged(false);
        setPickOnBounds(true);
        setAccessibleRole(AccessibleRole.LIST_ITEM);
        name.setOnMouseEntered(event -> name.setTooltip(Widgets.tooltip(name.getText())));
        summary.setOnMouseEntered(event -> summary.setTooltip(Widgets.tooltip(summary.getText())));
        build();
        moveTo(shape);
    }

    /** Whether this view can show the node as it is now, or a new one is needed. */
    boolean suits(GraphNode node, NodeShape other) {
        return type.equals(node.type())
                && shape.inputs().equals(other.inputs())
                && shape.outputs().equals(other.outputs());
    }

    NodeShape shape() {
        return shape;
    }

    void moveTo(NodeShape moved) {
        shape = moved;
        setTranslateX(moved.box().x());
        setTranslateY(moved.box().y());
    }

    void show(GraphNode node) {
        name.setText(node.label());
        phase.setText(node.phase() == 0 ? "" : "phase " + node.phase());
        Widgets.state(this, "off", Nodes.isDisabled(node));
    }

    void show(String line, List<Problem> problems, Graph graph) {
        summary.setText(line);
        badge.setText(String.valueOf(problems.size()));
        badge.setVisible(!problems.isEmpty());
        Widgets.state(badge, "warning", problems.stream().noneMatch(Problem::stopsRun));
        Widgets.state(badge, "unfinished", problems.stream().allMatch(GraphChecker::isUnfinished));
        String messages =
                problems.stream().map(problem -> Wording.of(problem, graph)).collect(Collectors.joining("\n"));
        if (!messages.equals(requireNonNullElse(getAccessibleHelp(), ""))) {
            badge.setTooltip(Widgets.tooltip(messages));
            setAccessibleHelp(messages);
        }
        setAccessibleText(name.getText() + ", " + line);
    }

    void show(Run.@Nullable NodeState state) {
        status.setVisible(state != null);
        Widgets.state(status, "running", state == Run.NodeState.RUNNING);
        Widgets.state(status, "done", state == Run.NodeState.DONE);
        Widgets.state(this, "failed", state == Run.NodeState.FAILED);
    }

    void suit(Detail now) {
        if (!now.equals(detail)) {
            detail = now;
            arrange();
        }
    }

    /** Whether the name stands below the node, with its text at this point of the canvas. */
    boolean hasNameBelowAt(Point2D point) {
        if (detail.level() != Detail.Level.NAME_BELOW
                || !name.getBoundsInParent().contains(parentToLocal(point))) {
            return false;
        }
        return Math.abs(point.getX() - shape.box().centerX()) <= name.prefWidth(-1) * detail.enlargement() / 2;
    }

    /** Lights up the ports on one side that pass the test, and no others. */
    void light(Side side, IntPredicate valid) {
        ports.forEach((end, circle) -> Widgets.state(circle, "target", end.side() == side && valid.test(end.port())));
    }

    private void build() {
        Declaration declaration = Nodes.declaration(type).orElse(null);
        double width = shape.box().width();
        resize(width, shape.box().height());
        getStyleClass().addAll("node", Icons.styleOf(declaration));
        icon.setManaged(false);
        icon.resize(ICON, ICON);
        name.setManaged(false);
        name.getTransforms().add(nameScale);
        getChildren().addAll(icon, name);
        place(summary, 51, 29, width - 58, 16);
        place(phase, 6, -17, 80, 16);
        place(badge, width - 12, -8, 19, 19);
        badge.setVisible(false);
        status.relocate(width - 16, 9);
        status.setVisible(false);
        getChildren().add(status);
        if (shape.isLabelled()) {
            Region rule = Widgets.styled(new Region(), "node-rule");
            place(rule, 2, NodeShape.HEADER - 2, width - 4, 1);
            portLegend.add(rule);
        }
        for (Side side : Side.values()) {
            shape.slots(side).forEach(slot -> addPort(side, slot));
        }
        arrange();
    }

    /** The box and the ports never change with the zoom, so neither do the edges. */
    private void arrange() {
        double width = shape.box().width();
        double height = shape.box().height();
        double enlargement = detail.enlargement();
        Detail.Level level = detail.level();
        switch (level) {
            case FULL -> {
                placeIcon(27, NodeShape.HEADER / 2, ICON);
                placeName(new Box(51, 10, width - 62, 19));
            }
            case NAME_INSIDE -> {
                placeIcon(24, NodeShape.HEADER / 2, ICON);
                placeName(new Box(45, 1, width - 51, NodeShape.HEADER - 2));
            }
            case NAME_BELOW, ICON_ONLY -> {
                placeIcon(width / 2, height / 2, Math.min(height - 4, 36 * enlargement));
                placeName(new Box(-OVERHANG, height + 2, width + 2 * OVERHANG, LINE * enlargement));
            }
        }
        name.setVisible(level != Detail.Level.ICON_ONLY);
        summary.setVisible(level == Detail.Level.FULL);
        phase.setVisible(!detail.isFar());
        portLegend.forEach(part -> part.setVisible(!detail.isFar()));
        for (Node mark : List.of(badge, status)) {
            mark.setScaleX(enlargement);
            mark.setScaleY(enlargement);
        }
        Widgets.state(this, "brief", level == Detail.Level.NAME_INSIDE);
        Widgets.state(this, "far", detail.isFar());
    }

    private void placeIcon(double centerX, double centerY, double size) {
        icon.relocate(centerX - ICON / 2, centerY - ICON / 2);
        icon.setScaleX(size / ICON);
        icon.setScaleY(size / ICON);
    }

    private void placeName(Box box) {
        double scale = detail.enlargement();
        nameScale.setX(scale);
        nameScale.setY(scale);
        name.resizeRelocate(box.x(), box.y(), box.width() / scale, box.height() / scale);
    }

    private void addPort(Side side, NodeShape.Slot slot) {
        double width = shape.box().width();
        double y = shape.portY(side, slot.number()) - shape.box().y();
        Circle circle = Widgets.styled(new Circle(side == Side.INPUT ? 0 : width, y, PORT_RADIUS), "port");
        circle.setId(getId() + (side == Side.INPUT ? "-in-" : "-out-") + slot.number());
        circle.setAccessibleText(slot.label());
        circle.setManaged(false);
        Widgets.state(circle, "spare", slot.spare());
        Widgets.state(circle, "connected", slot.connected());
        ports.put(new End(side, slot.number()), circle);
        getChildren().add(circle);
        if (shape.isLabelled()) {
            Label label = Widgets.label(slot.label(), "port-label");
            label.setAlignment(side == Side.INPUT ? Pos.CENTER_LEFT : Pos.CENTER_RIGHT);
            Widgets.state(label, "spare", slot.spare());
            place(label, side == Side.INPUT ? 12 : width / 2 - 8, y - 9, width / 2 - 4, 18);
            portLegend.add(label);
        }
    }

    private void place(Region part, double x, double y, double width, double height) {
        part.setManaged(false);
        part.resizeRelocate(x, y, width, height);
        getChildren().add(part);
    }
}
