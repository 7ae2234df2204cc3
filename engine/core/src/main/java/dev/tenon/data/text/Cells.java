package dev.tenon.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.data.BytesColumn;
import dev.tenon.data.BytesColumnBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of UTF-8 texts that lie in one array, which has {@link Bytes#SLACK} spare bytes at its end. */
public record Cells(byte[] bytes, int[] bounds, int rows, int width) {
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

    public int start(int row, int column) {
        return bounds[2 * (row * width + column)];
    }

    public int end(int row, int column) {
        return bounds[2 * (row * width + column) + 1];
    }

    public String text(int row, int column) {
        return new String(bytes, start(row, column), end(row, column) - start(row, column), UTF_8);
    }
}
