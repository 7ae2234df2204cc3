package dev.tenon.designer.inspector;

import dev.tenon.designer.code.CodeEditor;
import dev.tenon.designer.ui.Widgets;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/**
 * Scrolls a form, and keeps the control under the pointer still when a message comes or goes above it: the form slides by
 * as much the other way. It slides back when the pointer leaves or the user scrolls.
 */
final class SteadyScroll extends StackPane {
    /** The style class of whatever a form shows unasked, such as an error or a question. */
    static final String MESSAGE = "message";

    private final ScrollPane scroll = new ScrollPane();
    private final Button above = Widgets.button("↑ There is a message above", this::showTop, "message-above");
    private Region form = new Region();

    /** The control under the pointer, and then each part of the form around it, in case it is rebuilt. */
    private List<Node> anchors = List.of();

    private double messagesHeight;
    private boolean layingOut;

    /** A message has come or gone since the last click. What follows from it may take several layouts to settle. */
    private boolean holding;

    /** The last click answered a question. The next one belongs in its place, in view, whatever that moves. */
    private boolean answering;

    SteadyScroll() {
        scroll.setFitToWidth(true);
        scroll.setFitToHeight(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        above.setVisible(false);
        above.setFocusTraversable(false);
        setAlignment(above, Pos.TOP_CENTER);
        getChildren().addAll(scroll, above);
        addEventFilter(MouseEvent.MOUSE_ENTERED_TARGET, this::anchor);
        addEventFilter(MouseEvent.MOUSE_MOVED, this::anchor);
        setOnMouseExited(event -> {
            anchors = List.of();
            slideBack();
        });
        addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
            holding = false;
            answering = Widgets.outwardFrom(event.getTarget())
                    .anyMatch(part -> part.getStyleClass().contains(MESSAGE));
        });
        addEventFilter(ScrollEvent.SCROLL, event -> slideBack());
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB) {
                slideBack();
            }
        });
        scroll.vvalueProperty().addListener((property, before, now) -> {
            if (!layingOut) {
                slideBack();
            }
        });
    }

    void show(Region content) {
        form = content;
        answering = false;
        anchors = List.of();
        scroll.setContent(content);
        showTop();
    }

    void slideBack() {
        holding = false;
        form.setTranslateY(0);
        above.setVisible(false);
    }

    @Override
    protected void layoutChildren() {
        Node anchor = anchors.stream().filter(this::isInForm).findFirst().orElse(null);
        double before = anchor == null ? 0 : top(anchor);
        layingOut = true;
        super.layoutChildren();
        scroll.layout();
        layingOut = false;
        double height = messages()
                .mapToDouble(message -> message.getLayoutBounds().getHeight())
                .sum();
        holding |= height != messagesHeight && anchor != null && !answering;
        if (holding && anchor != null) {
            form.setTranslateY(form.getTranslateY() + before - top(anchor));
            above.setVisible(form.getTranslateY() < 0 && messages().anyMatch(message -> top(message) < top(scroll)));
        }
        messagesHeight = height;
    }

    private void showTop() {
        scroll.setVvalue(0);
        slideBack();
    }

    /** The parts inside a control move when it scrolls its own content, so they are no anchors. */
    private void anchor(MouseEvent event) {
        List<Node> around = Widgets.outwardFrom(event.getPickResult().getIntersectedNode())
                .takeWhile(node -> !node.equals(form))
                .toList();
        int control = 0;
        for (int index = 0; index < around.size(); index++) {
            if (around.get(index) instanceof Control || around.get(index) instanceof CodeEditor) {
                control = index;
            }
        }
        anchors = around.subList(control, around.size());
    }

    private Stream<Node> messages() {
        return form.lookupAll("." + MESSAGE).stream().filter(this::isInForm);
    }

    private boolean isInForm(Node node) {
        return Widgets.isInside(node, form)
                && Widgets.outwardFrom(node)
                        .takeWhile(part -> !part.equals(form))
                        .allMatch(Node::isVisible);
    }

    private static double top(Node node) {
        return node.localToScene(0, 0).getY();
    }
}
