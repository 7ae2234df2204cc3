package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.Box;
import dev.tenon.designer.edit.Nodes;
import dev.tenon.designer.model.Document;
import dev.tenon.designer.ui.Icons;
import dev.tenon.designer.ui.Widgets;
import dev.tenon.graph.GraphNode;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.Group;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.SVGPath;

/** The whole graph in small, while a part of it is out of view. A click or drag goes there. */
final class Minimap extends Pane {
    private static final double WIDTH = 128;
    private static final double HEIGHT = 80;
    private static final double MARGIN = 8;

    private final Document document;
    private final Viewport viewport;
    private final Group blocks = new Group();
    private final Rectangle frame = Widgets.styled(new Rectangle(), "minimap-frame");
    private Box bounds = new Box(0, 0, 1, 1);

    Minimap(Document document, Viewport viewport) {
        this.document = document;
        this.viewport = viewport;
        getStyleClass().addAll("minimap", "floating");
        setAccessibleText("Minimap");
        setMinSize(WIDTH, HEIGHT);
        setMaxSize(WIDTH, HEIGHT);
        setClip(new Rectangle(WIDTH, HEIGHT));
        getChildren().addAll(blocks, frame);
        setOnMousePressed(this::go);
        setOnMouseDragged(this::go);
        document.changed.listen(this::draw);
        viewport.changed.listen(this::follow);
        draw();
    }

    /** One shape per group of components keeps a large graph cheap to draw. */
    private void draw() {
        bounds = document.layout().bounds().orElse(new Box(0, 0, 1, 1));
        Map<String, StringBuilder> outlines = new HashMap<>();
        for (GraphNode node : document.graph().nodes()) {
            Box box = shrunk(document.layout().shape(node.id()).box());
            outlines.computeIfAbsent(Icons.styleOf(Nodes.declaration(node).orElse(null)), group -> new StringBuilder())
                    .append("M" + box.x() + " " + box.y() + "H" + box.right() + "V" + box.bottom() + "H" + box.x()
                            + "z");
        }
        blocks.getChildren().clear();
        outlines.forEach((group, outline) -> {
            SVGPath path = Widgets.styled(new SVGPath(), "minimap-block", group);
            path.setContent(outline.toString());
            blocks.getChildren().add(path);
        });
        follow();
    }

    private void follow() {
        setVisible(isPressed() || (!blocks.getChildren().isEmpty() && !viewport.shows(bounds)));
        Box box = shrunk(viewport.visible());
        frame.setX(box.x());
        frame.setY(box.y());
        frame.setWidth(box.width());
        frame.setHeight(box.height());
    }

    private void go(MouseEvent event) {
        viewport.centerOn(
                bounds.centerX() + (event.getX() - WIDTH / 2) / scale(),
                bounds.centerY() + (event.getY() - HEIGHT / 2) / scale());
    }

    private double scale() {
        return Math.min(0.12, Math.min((WIDTH - 2 * MARGIN) / bounds.width(), (HEIGHT - 2 * MARGIN) / bounds.height()));
    }

    private Box shrunk(Box box) {
        double scale = scale();
        return new Box(
                WIDTH / 2 + (box.x() - bounds.centerX()) * scale,
                HEIGHT / 2 + (box.y() - bounds.centerY()) * scale,
                box.width() * scale,
                box.height() * scale);
    }
}
