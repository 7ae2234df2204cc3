package dev.tenon.builtin.spreadsheet;

import dev.tenon.builtin.spreadsheet.SheetRows.Line;
import dev.tenon.builtin.spreadsheet.StoredWorkbook.Range;
import dev.tenon.data.TenonException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives every cell of a merged range the value of its first cell, as the rows of a sheet pass. */
final class MergedCells {
    private static final int MOST_RANGES = 2_000_000;
    private static final long MOST_CELLS = 100_000_000;

    private record Filling(Range range, Object value) {}

    private final String place;
    private final Queue<Range> below = new PriorityQueue<>(Comparator.comparingLong(Range::firstRow));
    private final List<Filling> reached = new ArrayList<>();
    private long cells;
    private long row;
    private @Nullable Line waiting;

    /** @param place the file and the sheet, for messages */
    MergedCells(String place) {
        this.place = place;
    }

    void add(Range range) {
        below.add(range);
        cells += (range.lastRow() - range.firstRow() + 1) * (range.lastColumn() - range.firstColumn() + 1);
        if (below.size() > MOST_RANGES || cells > MOST_CELLS) {
            throw new TenonException(place + " has more than " + MOST_RANGES + " merged ranges or " + MOST_CELLS
                    + " merged cells, the limit for fillMerged");
        }
    }

    /** The next stored row, or one that the file leaves out although a range reaches into it. Null after the last. */
    @Nullable
    Line next(Supplier<@Nullable Line> stored) {
        Line line = waiting == null ? stored.get() : waiting;
        waiting = null;
        if (cells == 0) {
            return line;
        }
        reached.removeIf(filling -> filling.range.lastRow() <= row);
        if (!reached.isEmpty() && (line == null || line.number() > row + 1)) {
            waiting = line;
            line = new Line(row + 1, new ArrayList<>());
        }
        if (line != null) {
            fill(line);
        }
        return line;
    }

    private void fill(Line line) {
        if (line.number() <= row) {
            throw new TenonException(place + " is damaged: row " + line.number() + " comes after row " + row);
        }
        row = line.number();
        while (!below.isEmpty() && below.element().firstRow() <= row) {
            Range range = below.remove();
            Object value = range.firstRow() == row
                            && range.firstColumn() < line.cells().size()
                    ? line.cells().get(range.firstColumn())
                    : null;
            if (value != null) {
                reached.add(new Filling(range, value));
            }
        }
        for (Filling filling : reached) {
            for (int column = filling.range.firstColumn(); column <= filling.range.lastColumn(); column++) {
                SheetRows.put(line.cells(), column, filling.value);
            }
        }
    }
}
