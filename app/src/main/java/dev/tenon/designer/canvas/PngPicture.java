package dev.tenon.designer.canvas;

import java.awt.image.BufferedImage;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import javafx.geometry.Bounds;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.paint.Paint;
import javafx.scene.transform.Scale;
import javax.imageio.ImageIO;

/** A drawing as pixels, at twice its size where that stays within what a graphics card takes. */
final class PngPicture {
    private static final double MARGIN = 24;
    private static final double LONGEST_SIDE = 4096;

    private PngPicture() {}

    static Callable<Path> of(Group drawing, Paint background, Path file) {
        Bounds bounds = drawing.getBoundsInParent();
        double scale = Math.min(
                2 / drawing.getLocalToParentTransform().getMxx(),
                LONGEST_SIDE / Math.max(bounds.getWidth(), bounds.getHeight()));
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setFill(background);
        parameters.setTransform(new Scale(scale, scale));
        parameters.setViewport(new Rectangle2D(
                bounds.getMinX() * scale - MARGIN,
                bounds.getMinY() * scale - MARGIN,
                bounds.getWidth() * scale + 2 * MARGIN,
                bounds.getHeight() * scale + 2 * MARGIN));
        Image image = drawing.snapshot(parameters, null);
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        return () -> {
            BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
            picture.setRGB(0, 0, width, height, pixels, 0, width);
            try (OutputStream out = Files.newOutputStream(file)) {
                ImageIO.write(picture, "png", out);
            }
            return file;
        };
    }
}
