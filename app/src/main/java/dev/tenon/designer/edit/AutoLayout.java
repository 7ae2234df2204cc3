package dev.tenon.designer.edit;

import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.WrappingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Arranges nodes in layers from left to right, with few crossing edges. A long graph is broken into rows, like text. */
public final class AutoLayout {
    /** A graph that fits at this zoom stays in one row, where its flow is easiest to follow. */
    private static final double ROOMY = 0.5;

    /** Rows must show the graph this much larger to be worth the edges that run back. */
    private static final double WORTHWHILE = 1.25;

    /** Leaves room for the name that stands below a node when the view is zoomed out. */
    private static final double GAP_BELOW = 64;

    static {
        // The first call registers the options of every algorithm on the class path.
        LayoutMetaDataService.getInstance();
    }

    private AutoLayout() {}

    /** A box for each node, all in one row. They start below the notes, which stay where they are. */
    public static Map<String, Box> of(CanvasLayout layout) {
        return layered(layout, WrappingStrategy.OFF, 2);
    }

    /**
     * As {@link #of(CanvasLayout)}, but in several rows if one would be too small to read.
     *
     * @param room the pixels in which the graph will be shown
     */
    public static Map<String, Box> of(CanvasLayout layout, Box room) {
        Map<String, Box> flat = of(layout);
        if (zoom(flat, room) >= ROOMY) {
            return flat;
        }
        Map<String, Box> wrapped =
                layered(layout, WrappingStrategy.MULTI_EDGE, Math.max(1, room.width()) / Math.max(1, room.height()));
        return zoom(wrapped, room) > WORTHWHILE * zoom(flat, room) ? wrapped : flat;
    }

    private static double zoom(Map<String, Box> boxes, Box room) {
        return boxes.values().stream()
                .reduce(Box::union)
                .map(all -> all.zoomToFit(room))
                .orElse(1.0);
    }

    private static Map<String, Box> layered(CanvasLayout layout, WrappingStrategy wrapping, double aspectRatio) {
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(CoreOptions.DIRECTION, Direction.RIGHT);
        root.setProperty(CoreOptions.SPACING_NODE_NODE, GAP_BELOW);
        root.setProperty(CoreOptions.SPACING_COMPONENT_COMPONENT, GAP_BELOW);
        root.setProperty(CoreOptions.SPACING_EDGE_NODE, 40.0);
        root.setProperty(CoreOptions.ASPECT_RATIO, aspectRatio);
        root.setProperty(LayeredOptions.WRAPPING_STRATEGY, wrapping);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, CanvasLayout.GAP);
        Map<String, ElkNode> nodes = new LinkedHashMap<>();
        layout.shapes().forEach((id, shape) -> {
            ElkNode node = ElkGraphUtil.createNode(root);
            node.setDimensions(shape.box().width(), shape.box().height());
            node.setProperty(CoreOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_POS);
            nodes.put(id, node);
        });
        for (GraphEdge edge : layout.graph().edges()) {
            ElkGraphUtil.createSimpleEdge(
                    port(layout, nodes, edge.from(), Side.OUTPUT), port(layout, nodes, edge.to(), Side.INPUT));
        }
        new LayeredLayoutProvider().layout(root, new BasicProgressMonitor());
        double top =
                layout.notes().values().stream().mapToDouble(Box::bottom).max().orElse(0) + 24;
        Map<String, Box> boxes = new HashMap<>();
        nodes.forEach((id, node) -> boxes.put(
                id,
                new Box(
                        CanvasLayout.snapped(node.getX() + 24),
                        Math.rint(node.getY() + top),
                        node.getWidth(),
                        node.getHeight())));
        return boxes;
    }

    private static ElkPort port(CanvasLayout layout, Map<String, ElkNode> nodes, PortRef end, Side side) {
        NodeShape shape = layout.shape(end.node());
        ElkPort port = ElkGraphUtil.createPort(nodes.get(end.node()));
        port.setLocation(
                shape.portX(side) - shape.box().x(),
                shape.portY(side, end.port()) - shape.box().y());
        port.setProperty(CoreOptions.PORT_SIDE, side == Side.INPUT ? PortSide.WEST : PortSide.EAST);
        return port;
    }
}
