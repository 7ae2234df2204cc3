package dev.tenon.builtin.spreadsheet;

import dev.tenon.builtin.spreadsheet.StoredWorkbook.Cell;
import dev.tenon.builtin.spreadsheet.StoredWorkbook.Row;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.BitSet;

/**
 * Facts about a whole sheet that decide how single cells are read: whether its formulas were ever calculated, and which
 * columns hold durations.
 */
final class SheetSurvey {
    private final BitSet columnsInDays = new BitSet();
    private boolean calculated;

    SheetSurvey(StoredWorkbook workbook, StoredWorkbook.Sheet sheet) throws IOException {
        try (StoredWorkbook.Rows rows = workbook.rows(sheet)) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                row.cells().forEach(this::note);
            }
        }
    }

    /** Programs that cannot calculate save 0 or an empty text as the value of every formula. */
    static boolean mayBePlaceholder(Cell cell) {
        return cell.formula()
                && (cell.value() instanceof BigDecimal number ? number.signum() == 0 : "".equals(cell.value()));
    }

    /** Whether some formula has a value that cannot be a placeholder. */
    boolean hasCalculatedFormula() {
        return calculated;
    }

    /** Whether the column has a duration that no time of day can hold. All its times are then numbers of days. */
    boolean countsDays(int column) {
        return columnsInDays.get(column);
    }

    private void note(Cell cell) {
        calculated |= cell.formula() && cell.value() != null && !mayBePlaceholder(cell);
        if (cell.format().kind() == CellFormat.Kind.TIME
                && cell.value() instanceof BigDecimal days
                && !CellValues.isTimeOfDay(days)) {
            columnsInDays.set(cell.column());
        }
    }
}
