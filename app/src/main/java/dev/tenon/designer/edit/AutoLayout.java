package dev.tenon.designer.edit;

import dev.tenon.graph.GraphEdge;
import dev.tenon.graph.PortRef;
import dev.tenon.language.Side;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Arranges nodes in layers from left to right, with few crossing edges. */
public final class AutoLayout {
    static {
        // The first call registers the options of every algorithm on the class path.
        LayoutMetaDataService.getInstance();
    }

    private AutoLayout() {}

    /** A box for each node. They start below the notes, which stay where they are. */
    public static Map<String, Box> of(CanvasLayout layout) {
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(CoreOptions.DIRECTION, Direction.RIGHT);
        root.setProperty(CoreOptions.SPACING_NODE_NODE, 48.0);
        root.setProperty(CoreOptions.SPACING_COMPONENT_COMPONENT, 48.0);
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
