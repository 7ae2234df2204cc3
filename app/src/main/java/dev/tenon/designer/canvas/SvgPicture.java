package dev.tenon.designer.canvas;

import dev.tenon.designer.edit.Box;
import dev.tenon.graph.Element;
import dev.tenon.graph.GraphWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javafx.geometry.Bounds;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.layout.BackgroundFill;
import javafx.scene.layout.BorderStroke;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Circle;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.SVGPath;
import javafx.scene.shape.Shape;
import javafx.scene.text.Text;
import javafx.scene.transform.Transform;
import org.jspecify.annotations.Nullable;

/** A drawing as SVG, with the shapes and colours that it has on screen. */
final class SvgPicture {
    private static final double MARGIN = 24;

    /** Some viewers skip the text in CDATA sections, so it is written with escapes instead. */
    private static final Pattern CDATA = Pattern.compile("(?s)<!\\[CDATA\\[(.*?)]]>");

    private SvgPicture() {}

    static Callable<Path> of(Group drawing, Paint background, Path file) {
        Bounds bounds = drawing.getLayoutBounds();
        Box box = new Box(bounds.getMinX(), bounds.getMinY(), bounds.getWidth(), bounds.getHeight()).grown(MARGIN);
        Element svg = Element.named("svg")
                .with("xmlns", "http://www.w3.org/2000/svg")
                .with("viewBox", numbers(box.x(), box.y(), box.width(), box.height()))
                .with("stroke", "none")
                .with("stroke-linecap", "round")
                .with("stroke-linejoin", "round")
                .plus(rectangle(box, 0).with("fill", colour(background)))
                .plus(Element.named("g").withContent(children(drawing)));
        return () -> Files.writeString(
                file,
                CDATA.matcher(GraphWriter.write(svg))
                        .replaceAll(text -> Matcher.quoteReplacement(text.group(1)
                                .replace("&", "&amp;")
                                .replace("<", "&lt;")
                                .replace(">", "&gt;"))));
    }

    private static List<Element> children(Parent parent) {
        return parent.getChildrenUnmodifiable().stream()
                .filter(Node::isVisible)
                .map(SvgPicture::of)
                .toList();
    }

    private static Element of(Node node) {
        Element element = node instanceof Shape shape ? painted(outline(shape), shape) : Element.named("g");
        if (node instanceof Region region) {
            element = element.withContent(backdrop(region));
        }
        for (Element child : node instanceof Parent parent ? children(parent) : List.<Element>of()) {
            element = element.plus(child);
        }
        Transform to = node.getLocalToParentTransform();
        return element.with(
                        "transform",
                        to.isIdentity()
                                ? null
                                : "matrix(" + numbers(to.getMxx(), 0, 0, to.getMyy(), to.getTx(), to.getTy()) + ")")
                .with("opacity", node.getOpacity() < 1 ? numbers(node.getOpacity()) : null);
    }

    private static List<Element> backdrop(Region region) {
        List<Element> parts = new ArrayList<>();
        Box box = new Box(0, 0, region.getWidth(), region.getHeight());
        for (BackgroundFill fill : region.getBackground() == null
                ? List.<BackgroundFill>of()
                : region.getBackground().getFills()) {
            parts.add(rectangle(
                            box.grown(-fill.getInsets().getTop()),
                            fill.getRadii().getTopLeftHorizontalRadius())
                    .with("fill", colour(fill.getFill())));
        }
        for (BorderStroke stroke : region.getBorder() == null
                ? List.<BorderStroke>of()
                : region.getBorder().getStrokes()) {
            parts.add(rectangle(box, stroke.getRadii().getTopLeftHorizontalRadius())
                    .with("fill", "none")
                    .with("stroke", colour(stroke.getTopStroke())));
        }
        return parts;
    }

    private static Element outline(Shape shape) {
        if (shape instanceof Text text) {
            return text(text);
        }
        if (shape instanceof Circle circle) {
            return Element.named("circle")
                    .with("cx", numbers(circle.getCenterX()))
                    .with("cy", numbers(circle.getCenterY()))
                    .with("r", numbers(circle.getRadius()));
        }
        return shape instanceof SVGPath path ? Element.named("path").with("d", path.getContent()) : Element.named("g");
    }

    /** SVG does not wrap, so each line is placed where the screen has it. */
    private static Element text(Text text) {
        String content = text.getText();
        List<Element> lines = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= content.length(); end++) {
            MoveTo caret = (MoveTo) text.caretShape(start, true)[0];
            if (end == content.length() || ((MoveTo) text.caretShape(end, true)[0]).getY() != caret.getY()) {
                lines.add(Element.named("text")
                        .with("x", numbers(caret.getX()))
                        .with("y", numbers(caret.getY() + text.getBaselineOffset()))
                        .withText(content.substring(start, end).strip()));
                start = end;
            }
        }
        return Element.named("g")
                .with("font-family", text.getFont().getFamily() + ", sans-serif")
                .with("font-size", numbers(text.getFont().getSize()))
                .with("font-weight", text.getFont().getStyle().contains("Bold") ? "bold" : null)
                .withContent(lines);
    }

    private static Element painted(Element element, Shape shape) {
        return element.with("fill", colour(shape.getFill()))
                .with("stroke", colour(shape.getStroke()))
                .with("stroke-width", numbers(shape.getStrokeWidth()));
    }

    private static Element rectangle(Box box, double radius) {
        return Element.named("rect")
                .with("x", numbers(box.x()))
                .with("y", numbers(box.y()))
                .with("width", numbers(box.width()))
                .with("height", numbers(box.height()))
                .with("rx", numbers(radius));
    }

    private static String colour(@Nullable Paint paint) {
        return paint instanceof Color c && c.getOpacity() > 0
                ? String.format(
                        Locale.ROOT,
                        "rgba(%.0f,%.0f,%.0f,%.2f)",
                        c.getRed() * 255,
                        c.getGreen() * 255,
                        c.getBlue() * 255,
                        c.getOpacity())
                : "none";
    }

    private static String numbers(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> String.format(Locale.ROOT, "%.2f", value))
                .collect(Collectors.joining(" "));
    }
}
