package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.NodeShape;
import dev.tenon.designer.edit.Point;
import dev.tenon.designer.model.EdgeCount;
import dev.tenon.designer.model.OpenGraph;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.Group;

/** The counts beside the outputs that have no edge. */
final class PortCounts extends Group {
    private final OpenGraph open;
    private final Function<String, NodeShape> drawn;
    private final Map<PortRef, CountLabel> labels = new HashMap<>();
    private Detail detail = Detail.FULL;

    /** @param drawn where a node is on the canvas just now, which during a drag is not where the graph has it */
    PortCounts(OpenGraph open, Function<String, NodeShape> drawn) {
        this.open = open;
        this.drawn = drawn;
    }

    void refresh(Iterable<String> nodes) {
        Map<PortRef, EdgeCount> counts = new HashMap<>();
        for (String node : nodes) {
            for (NodeShape.Slot slot : drawn.apply(node).outputs()) {
                if (!slot.connected() && !slot.spare()) {
                    PortRef port = new PortRef(node, slot.number());
                    open.tracer
                            .count(port)
                            .or(() -> open.results.unconnected(port))
                            .ifPresent(count -> counts.put(port, count));
                }
            }
        }
        labels.keySet().retainAll(counts.keySet());
        getChildren().retainAll(labels.values());
        counts.forEach((port, count) -> labels.computeIfAbsent(port, this::add).show(count));
        followNodes();
    }

    void followNodes() {
        labels.forEach((port, label) -> {
            NodeShape shape = drawn.apply(port.node());
            label.standAt(new Point(shape.portX(Side.OUTPUT), shape.portY(Side.OUTPUT, port.port())));
        });
    }

    void suit(Detail now) {
        detail = now;
        labels.values().forEach(label -> label.suit(now));
    }

    /** The output whose count is at this point. */
    Optional<PortRef> at(Point2D point) {
        return labels.entrySet().stream()
                .filter(entry -> entry.getValue().covers(point))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private CountLabel add(PortRef port) {
        CountLabel label = new CountLabel(CountLabel.Place.PORT, "count-" + port.node() + "-out-" + port.port());
        label.suit(detail);
        getChildren().add(label);
        return label;
    }
}
