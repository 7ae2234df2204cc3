package dev.tenon.designer.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.SVGPath;
import org.jspecify.annotations.Nullable;

/** Draws the SVG icons of the components as shapes that CSS colours. */
public final class Icons {
    private static final Pattern PATH = Pattern.compile("<path d=\"([^\"]+)\"([^>]*)>");
    private static final double GRID = 24;
    private static final Map<String, List<Stroke>> LOADED = new ConcurrentHashMap<>();

    private record Stroke(String path, boolean filled, boolean faint) {}

    private Icons() {}

    /** Reads every icon, so that drawing one later opens no file. */
    public static void preload() {
        Catalog.installed().components().forEach(component -> strokes(component.declaration()));
    }

    /** The icon on a tile in its group's colour; a question mark for a component that Tenon does not know. */
    public static StackPane tile(@Nullable Declaration declaration, double size) {
        Pane drawing = new Pane();
        for (Stroke stroke : strokes(declaration)) {
            SVGPath path = new SVGPath();
            path.setContent(stroke.path());
            path.getStyleClass().add(stroke.faint() ? "icon-tint" : stroke.filled() ? "icon-fill" : "icon-line");
            drawing.getChildren().add(path);
        }
        drawing.setMinSize(GRID, GRID);
        drawing.setMaxSize(GRID, GRID);
        drawing.setScaleX(size * 0.68 / GRID);
        drawing.setScaleY(size * 0.68 / GRID);
        StackPane tile = Widgets.styled(new StackPane(drawing), "icon-tile", styleOf(declaration));
        tile.setMinSize(size, size);
        tile.setMaxSize(size, size);
        return tile;
    }

    /** The style class that sets a group's colours. */
    public static String styleOf(@Nullable Declaration declaration) {
        return "group-"
                + (declaration == null ? "unknown" : declaration.group().name().toLowerCase(Locale.ROOT));
    }

    private static List<Stroke> strokes(@Nullable Declaration declaration) {
        String type = declaration == null ? "unknown" : declaration.type();
        return LOADED.computeIfAbsent(type.toLowerCase(Locale.ROOT).replace('_', '-'), Icons::read);
    }

    private static List<Stroke> read(String name) {
        try (InputStream svg = Icons.class.getResourceAsStream("/dev/tenon/designer/icons/" + name + ".svg")) {
            if (svg == null) {
                return name.equals("component") ? List.of() : read("component");
            }
            return PATH.matcher(new String(svg.readAllBytes(), UTF_8))
                    .results()
                    .map(path -> new Stroke(
                            path.group(1),
                            path.group(2).contains("fill="),
                            path.group(2).contains("opacity=")))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
