package dev.tenon.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of UTF-8 texts that lie in one array, which has {@link Bytes#SLACK} spare bytes at its end. A cell runs from
 * {@code bounds[at]} to {@code bounds[at + 1] - gap}, where {@code at} is {@link #first} plus {@code stride} for each row.
 *
 * @param gap 1 if one separator lies between neighbours, so that a start also tells the end before it; 0 if each cell has two bounds
 */
public record Cells(byte[] bytes, int[] bounds, int rows, int width, int stride, int gap) {
    /** @param bounds the start and the end of each cell */
    public Cells(byte[] bytes, int[] bounds, int rows, int width) {
        this(bytes, bounds, rows, width, 2 * width, 0);
    }

    /** @param starts the start of each cell, and of what follows the last */
    public static Cells separated(byte[] bytes, int[] starts, int rows, int width, int stride) {
        return new Cells(bytes, starts, rows, width, stride, 1);
    }

    /** One column of texts; a null is an empty cell. */
    public static Cells of(List<@Nullable String> texts) {
        BytesColumnBuilder builder = new BytesColumnBuilder(texts.size(), 0);
        texts.forEach(text -> builder.add(requireNonNullElse(text, "")));
        BytesColumn column = builder.build();
        int[] bounds = new int[2 * texts.size()];
        for (int row = 0; row < texts.size(); row++) {
            bounds[2 * row] = column.start(row);
            bounds[2 * row + 1] = column.end(row);
        }
        return new Cells(column.bytes(), bounds, texts.size(), 1);
    }

    /** The place in {@link #bounds} of a column's first cell. */
    public int first(int column) {
        return (2 - gap) * column;
    }

    public int start(int row, int column) {
        return bounds[row * stride + first(column)];
    }

    public int end(int row, int column) {
        return bounds[row * stride + first(column) + 1] - gap;
    }

    /** The same cells with two bounds each, so that one can be changed without its neighbour. */
    Cells paired() {
        if (gap == 0) {
            return this;
        }
        int[] pairs = new int[2 * rows * width];
        for (int row = 0, at = 0; row < rows; row++) {
            for (int column = 0; column < width; column++) {
                pairs[at++] = start(row, column);
                pairs[at++] = end(row, column);
            }
        }
        return new Cells(bytes, pairs, rows, width);
    }

    public String text(int row, int column) {
        return new String(bytes, start(row, column), end(row, column) - start(row, column), UTF_8);
    }
}
