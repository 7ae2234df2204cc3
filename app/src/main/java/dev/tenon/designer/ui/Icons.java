package dev.tenon.designer.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.component.Catalog;
import dev.tenon.component.Declaration;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.SVGPath;
import org.jspecify.annotations.Nullable;

/** Draws the SVG icons of the components as shapes that CSS colours. */
public final class Icons {
    private static final Pattern PATH = Pattern.compile("<path\\b[^>]*?\\sd=[\"']([^\"']+)[\"'][^>]*>");
    private static final Pattern FILLED = Pattern.compile("\\sfill=[\"'](?!none)");
    private static final String FOLDER = "/dev/tenon/designer/icons/";
    private static final double GRID = 24;
    private static final Map<String, List<Stroke>> LOADED = new ConcurrentHashMap<>();

    private record Stroke(String path, boolean filled, boolean faint) {}

    private Icons() {}

    /** Reads every icon, so that drawing one later opens no file. */
    public static void preload() {
        Catalog.installed().declarations().forEach(Icons::strokes);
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
        return LOADED.computeIfAbsent(declaration == null ? "unknown" : declaration.type(), type -> read(locate(type)));
    }

    /** The icon of UPPER_CASE is upper-case.svg, among Tenon's own or beside the component's class; else a general one. */
    private static URL locate(String type) {
        String name = type.toLowerCase(Locale.ROOT).replace('_', '-') + ".svg";
        return Optional.ofNullable(Icons.class.getResource(FOLDER + name))
                .or(() -> Catalog.installed()
                        .find(type)
                        .map(component -> component.getClass().getResource(name)))
                .orElseGet(() -> requireNonNull(Icons.class.getResource(FOLDER + "component.svg")));
    }

    private static List<Stroke> read(URL file) {
        try (InputStream svg = file.openStream()) {
            return PATH.matcher(new String(svg.readAllBytes(), UTF_8))
                    .results()
                    .map(path -> new Stroke(
                            path.group(1),
                            FILLED.matcher(path.group()).find(),
                            path.group().contains("opacity=")))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
